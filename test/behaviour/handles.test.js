// Objects, data and type strings are kept in tables that shrink as entities go, and that must not mix them up.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, ofType, World } from 'entity-wasm';
import { seeded } from '../../bench/random.js';
import { Cargo, Position } from '../support/helpers.js';

const Drawn = defineComponent('Drawn', { mesh: () => null });
const Doomed = defineComponent('Doomed', {});

/** Returns what the new entity should hold from now on. */
function spawnOne(world, serial, random) {
  const wanted = { type: `type ${serial >> 1}`, object: null, name: undefined, mesh: undefined };
  const parts = [Position];
  if (random(2)) wanted.object = {};
  if (random(2)) wanted.name = `name ${serial}`;
  if (random(4) === 0) wanted.mesh = {};
  if (wanted.name) parts.push(Cargo.with({ name: wanted.name }));
  if (wanted.mesh) parts.push(Drawn.with({ mesh: wanted.mesh }));
  return [wanted.object ? world.spawnObject(wanted.type, wanted.object, ...parts) : world.spawn(...parts), wanted];
}

function check(world, entities) {
  assert.equal(world.count, entities.size);
  for (const [id, { type, object, name, mesh }] of entities) {
    assert.equal(world.object(id), object);
    assert.equal(world.get(id, Cargo)?.name, name);
    assert.equal(world.get(id, Drawn)?.mesh, mesh);
    if (id % 16 === 0 || entities.size < 500) assert.equal(world.query(ofType(type)).ids().includes(id), !!object);
  }
}

const WAYS_TO_DESTROY = {
  destroyMany: (world, ids) => world.destroyMany(ids),
  destroy: (world, ids) => ids.map((id) => world.destroy(id)),
  'destroyMany with a hook': (world, ids) => {
    const stop = world.onDestroy((id) => assert.equal(world.object(id)?.eid ?? id, id));
    world.destroyMany(ids);
    stop();
  },
  'removeAll and destroyMany': (world, ids) => {
    for (const id of ids) world.add(id, Doomed);
    for (const component of [Cargo, Drawn]) world.query(Doomed).removeAll(component);
    world.destroyMany(ids);
  },
};

for (const [way, destroy] of Object.entries(WAYS_TO_DESTROY)) {
  test(`objects, data and types stay with their entities through ${way}, snapshots and restores`, () => {
    const [world, random] = [new World(), seeded(7)];
    const kept = [];
    let entities = new Map();
    let serial = 0;
    const keep = () => kept.push([world.snapshot(), new Map(entities), world.checksum()]);
    const restore = ([snapshot, then, checksum]) => {
      world.restore(snapshot);
      entities = new Map(then);
      check(world, entities);
      assert.equal(world.checksum(), checksum);
    };
    for (let round = 0; round < 5; round++) {
      for (let i = 0; i < 4000; i++) entities.set(...spawnOne(world, serial++, random));
      if (round === 1) keep();
      const doomed = [...entities.keys()].filter(() => random(50) > 0);
      destroy(world, doomed);
      for (const id of doomed) entities.delete(id);
      check(world, entities);
      keep();
      if (round % 2) restore(kept[random(kept.length)]);
    }
    kept.forEach(restore);
  });
}

test('a snapshot that is overwritten holds the new state alone, whether that is smaller or larger', () => {
  const [world, random] = [new World(), seeded(7)];
  const snapshot = world.snapshot();
  for (const count of [3000, 10, 3000]) {
    world.destroyAll();
    const entities = new Map(Array.from({ length: count }, (_, i) => spawnOne(world, count + i, random)));
    world.snapshot(snapshot);
    world.clear();
    world.restore(snapshot);
    check(world, entities);
  }
});

test('a resource keeps its data while the entities that hold some come and go', () => {
  const world = new World();
  world.setResource(Cargo.with({ name: 'resource' }));
  const ids = world.spawnMany(5000, Cargo.with({ name: 'entity' }));
  world.destroyMany(ids.subarray(0, -1));
  assert.deepEqual([world.getResource(Cargo).name, world.get(5000, Cargo).name], ['resource', 'entity']);
});
