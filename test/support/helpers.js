import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { defineComponent, EcsError, f32, ref, World } from 'entity-wasm';

export const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
export const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });
export const Health = defineComponent('Health', { hp: 100 });
export const Target = defineComponent('Target', { id: ref() });
export const Cargo = defineComponent('Cargo', { name: '', items: [], any: null });
export const Frozen = defineComponent('Frozen', {});

/** What a Map keyed by number would miss, though each could be mistaken for entity 1. */
export const NOT_IDS = [undefined, null, Number.NaN, -1, 0, 1.5, '1', true, 1n, 2 ** 32 + 1, { id: 1 }, Symbol('1')];

export const tags = (count) => Array.from({ length: count }, (_, i) => defineComponent(`Tag${i}`, {}));
export const values = (fields) => fields.toJSON();

/** It soon has to grow. Hundreds of worlds of the default size would also keep the garbage collector busy. */
export const smallWorld = () => new World({ initialMemory: 2 ** 18 });

/** Gives each value to an entity's Cargo by assignment, which keeps the very object where `with` would copy it. */
export function holding(...list) {
  const world = smallWorld();
  for (const any of list) world.get(world.spawn(Cargo), Cargo).any = any;
  return world;
}

export const usedBytes = (world) => world.stats().usedBytes;

/** The text of a save in test/fixtures. */
export const readFixture = (name) => readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8');

export function refuses(code, action, message = /./) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof EcsError, error);
    assert.equal(error.code, `ECS.${code}`, error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** As `refuses`, and the world's state and registry must be as they were. */
export function refusesUnchanged(world, code, action, message) {
  const state = () => [world.checksum(), world.components.count];
  const before = state();
  refuses(code, action, message);
  assert.deepEqual(state(), before);
}

/** Each case is something to attempt, and a pattern for the message of the INVALID_ARGUMENT that must follow. */
export function refusesEach(attempt, cases) {
  const faults = cases.flatMap(([given, pattern]) => {
    try {
      attempt(given);
      return `${given}: it was accepted`;
    } catch ({ code, message }) {
      return code === 'ECS.INVALID_ARGUMENT' && pattern.test(message) ? [] : `${given}: ${code} ${message}`;
    }
  });
  assert.deepEqual(faults, []);
}

/** As `refusesEach`, where each case is a function to call. */
export const refusesCalls = (cases) => refusesEach((call) => call(), cases);

/** Spawns until the world is full. */
export function fill(world, ...parts) {
  refuses('OUT_OF_MEMORY', () => {
    for (;;) world.spawn(...parts);
  });
}

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

/** Collects garbage, and returns the bytes of JS heap that are still in use. */
export async function collect() {
  // A WeakRef keeps its target until the task that made it ends.
  await setImmediate();
  gc();
  return process.memoryUsage().heapUsed;
}
