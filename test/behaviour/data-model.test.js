// Random data, with sharing and cycles, through a snapshot, a save, a state, a mirror and a watcher.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { defineComponent, load, save } from 'entity-wasm';
import { exportState, importState, mirror, replicate } from 'entity-wasm/net';
import { watch } from 'entity-wasm/watch';
import fc from 'fast-check';
import { smallWorld } from '../support/helpers.js';

const Box = defineComponent('Box', { a: null, b: null });
const components = [Box];
const IDS = [1, 2, 3];
const POOL_SIZE = 8;
const KEYS = ['x', 'y', '$', '$$', '__proto__', '0'];
const SCALARS = [null, true, '', 'é😀', 0, -0, 1.5, Number.NaN, -Infinity];

const MAKERS = [
  () => [],
  () => ({}),
  () => Object.create(null),
  () => new Map(),
  () => new Set(),
  () => new Date(0),
  () => new Uint8Array(3),
  () => new Float32Array(40),
  () => new BigInt64Array(40),
];

const below = (count) => fc.nat(count - 1);
/** An object of the pool, or else a scalar. */
const item = below(POOL_SIZE + SCALARS.length);
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ into: below(POOL_SIZE), key: item, item }) },
  { weight: 2, arbitrary: fc.record({ id: fc.constantFrom(0, ...IDS), field: fc.constantFrom('a', 'b'), item }) },
  { weight: 1, arbitrary: fc.record({ renew: below(POOL_SIZE), maker: below(MAKERS.length) }) },
);
const history = fc.record({
  makers: fc.array(below(MAKERS.length), { minLength: POOL_SIZE, maxLength: POOL_SIZE }),
  rounds: fc.array(fc.array(edit, { maxLength: 16, size: 'max' }), { minLength: 1, maxLength: 6 }),
});

const boxOf = (world, id) => (id === 0 ? world.getResource(Box) : world.get(id, Box));

function apply(world, pool, edit) {
  const pick = (index) => [...pool, ...SCALARS][index];
  const target = pool[edit.into];
  if ('renew' in edit) pool[edit.renew] = MAKERS[edit.maker]();
  else if ('id' in edit) boxOf(world, edit.id)[edit.field] = pick(edit.item);
  else if (Array.isArray(target)) target.splice(edit.key % 3, 1, pick(edit.item), undefined);
  else if (target instanceof Map) target.set(pick(edit.key), pick(edit.item));
  else if (target instanceof Set) target.delete(pick(edit.item)) || target.add(pick(edit.item));
  else if (target instanceof Date) target.setTime(edit.item === 0 ? Number.NaN : edit.item * 1e11);
  else if (target instanceof BigInt64Array) target[edit.key * 2] = -(3n ** BigInt(edit.item * 2));
  else if (ArrayBuffer.isView(target)) target[edit.key * 2] = SCALARS[4 + (edit.item % 5)];
  else
    Reflect.defineProperty(target, KEYS[edit.key % KEYS.length], Object.getOwnPropertyDescriptor([pick(edit.item)], 0));
}

/** The model: a tree that is equal for two values just when their contents and their sharing are. */
function shapeOf(value, seen = new Map()) {
  if (Object(value) !== value) return value;
  if (seen.has(value)) return { again: seen.get(value) };
  seen.set(value, seen.size);
  const type = value.constructor?.name;
  if (value instanceof Date) return { type, time: value.getTime() };
  const byKey = () => Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  const items = value instanceof Map ? [...value].flat() : Symbol.iterator in value ? [...value] : byKey().flat();
  return { type, items: items.map((item) => shapeOf(item, seen)) };
}

const fieldsOf = (world, id) => [boxOf(world, id).a, boxOf(world, id).b];
const shapeOfWorld = (world) => shapeOf([0, ...IDS].map((id) => fieldsOf(world, id)));
const shapesById = (world) => IDS.map((id) => fieldsOf(world, id).map((value) => shapeOf(value)));

function play({ makers, rounds }) {
  const [world, client] = [smallWorld(), smallWorld()];
  world.spawnMany(IDS.length, Box);
  world.setResource(Box);
  const pool = makers.map((maker) => MAKERS[maker]());
  const sender = replicate(world.query(Box), { components });
  const receiver = mirror(client, { components });
  const watcher = watch(world.query(Box));
  watcher.poll();
  const past = [];

  for (const edits of rounds) {
    const before = shapesById(world);
    for (const each of edits) apply(world, pool, each);
    const changed = shapesById(world).flatMap((shape, i) => (isDeepStrictEqual(shape, before[i]) ? [] : IDS[i]));
    assert.deepEqual([...watcher.poll().changed], changed);

    const now = { shape: shapeOfWorld(world), checksum: world.checksum(), snapshot: world.snapshot() };
    for (const earlier of past) {
      assert.equal(earlier.checksum === now.checksum, isDeepStrictEqual(earlier.shape, now.shape));
    }
    past.push(now);

    const [fromSave, fromState] = [smallWorld(), smallWorld()];
    load(fromSave, save(world), { components });
    importState(fromState, exportState(world), { components });
    receiver.apply(sender.encode());
    for (const copy of [fromSave, fromState, client]) {
      assert.deepEqual(shapeOfWorld(copy), now.shape);
      assert.equal(copy.checksum(), now.checksum);
    }
  }

  for (const { shape, checksum, snapshot } of past) {
    world.restore(snapshot);
    receiver.apply(sender.encode());
    assert.deepEqual([shapeOfWorld(world), shapeOfWorld(client), world.checksum()], [shape, shape, checksum]);
  }
}

test('random data keeps its contents and its sharing through every call', () => {
  fc.assert(fc.property(history, play), { seed: 24, numRuns: 100 });
});
