// Makes a trial's call on the package.

import { linesLoggedBy } from '../console.js';
import { mapValues } from './scalars.js';

/** What a pack's array holds beforehand. */
export const UNWRITTEN = 77;

/** Runs an action with the trial's hooks, and returns what they saw. Those that meddle change the world too. */
export function withHooks({ world, named, hooks = 'none' }, action) {
  const events = [];
  const stops = [];
  if (hooks !== 'none') {
    const { Rare, Skipped, Minion, Fan } = named;
    stops.push(world.onDestroy((id) => events.push(`destroy ${id}`)));
    for (const component of [Rare, Skipped, Minion, Fan]) {
      const note = (what) => (id) =>
        events.push(`${what} ${id} ${component.name} ${JSON.stringify(world.read(id, component))}`);
      stops.push(world.onAdd(component, note('add')), world.onRemove(component, note('remove')));
    }
  }
  if (hooks === 'meddling') {
    stops.push(world.onAdd(named.Rare, (id) => id % 3 === 0 && world.destroy(id - 1)));
    stops.push(world.onRemove(named.Minion, () => world.spawn(named.Skipped)));
  }
  try {
    action();
  } finally {
    for (const stop of stops) stop();
  }
  return events;
}

/** The defaults that a kernel is made with. None is the value that the call gives. */
function defaultsFor(api, uniforms) {
  return mapValues(uniforms, (value, name) => {
    if (name === 'rally') return api.ref();
    if (name === 'stored') return value;
    if (value instanceof Object) return value.slice(0, 0);
    return typeof value === 'boolean' ? !value : 0;
  });
}

/** Gives the call's result, the arrays that it leaves, its trace, what the hooks saw and what it logs. */
export function perform(api, trial) {
  const { world, query, ids, traced, Output, program, grids } = trial;
  const uniforms = mapValues(trial.uniforms, (value, name) => {
    if (name === 'stored') return api.table(world, value);
    return value instanceof Object ? value.slice() : value;
  });
  const make = program.packs ? api.pack : api.kernel;
  const made = make(query, defaultsFor(api, uniforms), program.bodyFor({ ...api, ...grids }));
  const trace = traced === undefined ? undefined : made.trace(traced, uniforms);
  const out = program.packs && new Output(21 * query.count + 5).fill(UNWRITTEN);
  let [result, events] = [];
  const call = () => {
    result = out ? { count: made(out, uniforms, ids), out } : made(uniforms, ids);
  };
  const lines = linesLoggedBy(() => {
    events = withHooks(trial, call);
  });
  const arrays = mapValues(uniforms, (value, name) => {
    if (name === 'stored') return Array.from(value.read());
    return value instanceof Object ? Array.from(value) : undefined;
  });
  uniforms.stored?.dispose();
  return { result, arrays, trace, events, lines };
}
