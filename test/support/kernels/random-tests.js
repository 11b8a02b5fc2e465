// Runs each trial twice: as a kernel or a pack, and in the model. SEED and RUNS choose other trials.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seedsOf } from '../dice.js';
import { storageOrder } from '../lists.js';
import { predict, Sum, stateOf } from './model.js';
import { perform, UNWRITTEN, withHooks } from './perform.js';
import { mapValues } from './scalars.js';
import { trialsFor } from './trials.js';
import { OneOf } from './writes.js';

const MOST_LINES = 100;

/** Says where `got` first departs from `wanted`. Numbers compare by their bits, and all NaNs are alike. */
function difference(got, wanted) {
  if (wanted instanceof Sum || wanted instanceof OneOf)
    return wanted.allows(got) ? undefined : ` is ${got}, not ${wanted}`;
  if (!(got instanceof Object && wanted instanceof Object)) {
    const show = (value) => (Object.is(value, -0) ? '-0' : value);
    return Object.is(got, wanted) ? undefined : ` is ${show(got)}, not ${show(wanted)}`;
  }
  if (got.constructor !== wanted.constructor) return ` is a ${got.constructor.name}`;
  const keys = Object.keys(wanted);
  for (const key of keys) {
    const found = difference(got[key], wanted[key]);
    if (found) return `.${key}${found}`;
  }
  return Object.keys(got).length === keys.length ? undefined : ' has too many members';
}

/** Predicted values, with null for each ref whose target has died since. */
function withLiveRefs(world, kinds, values) {
  if (typeof kinds === 'object') return mapValues(kinds, (kind, key) => withLiveRefs(world, kind, values[key]));
  if (kinds !== 'ref') return values;
  const live = (id) => (world.isAlive(id) ? id : null);
  return values instanceof OneOf ? new OneOf(values.values?.map(live)) : live(values);
}

/** Makes the commands as ordinary calls. Returns what the hooks saw, and the state with the predicted values in it. */
function afterCommands(trial, { state, commands }) {
  const { world, components, added } = trial;
  const events = withHooks(trial, () => {
    for (const { call, target, rest } of commands) {
      if (call === 'spawn') world.spawn(...rest);
      else if (world.isAlive(target)) world[call](target, ...rest);
    }
  });
  const entities = stateOf(world, components);
  for (const [id, values] of entities) {
    for (const [i, component] of components.entries()) {
      const isPredicted = values[i] && state.has(id) && !added.includes(component);
      if (isPredicted) values[i] = withLiveRefs(world, component.fields, state.get(id)[i]);
    }
  }
  return { events, entities };
}

function differenceIn(api, trial) {
  const { world, components, program } = trial;
  const prediction = predict(trial);
  const snapshot = prediction.commands.length > 0 && world.snapshot();
  const got = { ...perform(api, trial), entities: Object.fromEntries(stateOf(world, components)) };
  const { result, arrays, trace, state } = prediction;
  const wanted = { result, arrays, trace, events: [], entities: Object.fromEntries(state) };
  wanted.lines = prediction.lines.slice(0, MOST_LINES);
  // One more line counts the rest.
  if (prediction.lines.length > MOST_LINES) wanted.lines.push(new OneOf());
  if (snapshot) {
    got.order = storageOrder(world);
    world.restore(snapshot);
    const { events, entities } = afterCommands(trial, prediction);
    Object.assign(wanted, { events, entities: Object.fromEntries(entities), order: storageOrder(world) });
  }
  if (program.packs) {
    wanted.result = { count: result.count, out: new trial.Output(got.result.out.length).fill(UNWRITTEN) };
    wanted.result.out.set(result.numbers);
  }
  return difference(got, wanted);
}

export function checkTrials(api, trialOf, runs) {
  for (const seed of seedsOf(runs)) {
    const trial = trialOf(seed);
    const report = (what) => `SEED=${seed} RUNS=1: ${what}\n${trial.program.source}`;
    let found;
    try {
      found = differenceIn(api, trial);
    } catch (cause) {
      throw new Error(report(cause.message), { cause });
    }
    assert.ok(!found, report(found));
  }
}

export function testKernelsAgainstModel(api, runs) {
  test('random kernels and packs, with all that a body can do, give what a model gives entity by entity', () => {
    checkTrials(api, trialsFor(api), runs);
  });
}
