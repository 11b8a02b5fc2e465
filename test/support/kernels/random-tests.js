// Runs each trial twice: as a kernel or a pack, and in the model. SEED and RUNS choose other trials.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seedsOf } from './dice.js';
import { predict, Sum, stateOf } from './model.js';
import { perform, trialsFor, UNWRITTEN } from './trials.js';

/** Says where `got` first departs from `wanted`. Numbers compare by their bits, and all NaNs are alike. */
function difference(got, wanted) {
  if (wanted instanceof Sum) return wanted.allows(got) ? undefined : ` is ${got}, not about ${wanted.value}`;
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

function differenceIn(api, trial) {
  const { state, count, result } = predict(trial, trial.program);
  const got = { result: perform(api, trial), entities: Object.fromEntries(stateOf(trial.world, trial.components)) };
  const wanted = { result, entities: Object.fromEntries(state) };
  if (trial.program.packs) {
    wanted.result = { count, out: new trial.Output(got.result.out.length).fill(UNWRITTEN) };
    wanted.result.out.set(result);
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
