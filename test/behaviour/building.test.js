// Entities that are spawned empty and then built by adds, which may move them to other pages.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, load, ref, save, World } from 'entity-wasm';
import { grid, kernel, parentId, vec2 } from 'entity-wasm/kernel';
import { exportState, importState, mirror, replicate } from 'entity-wasm/net';
import { watch } from 'entity-wasm/watch';
import { seeded } from '../../bench/random.js';
import { Position, refusesUnchanged, usedBytes } from '../support/helpers.js';
import { storageOrder } from '../support/lists.js';

const kinds = Array.from({ length: 50 }, (_, i) =>
  defineComponent(`Kind${i}`, { list: Array.from({ length: 16 }, () => f32(i)) }),
);
const Named = defineComponent('Named', { name: '' });
const OwnedBy = defineComponent('OwnedBy', { owner: ref({ onDead: 'destroy' }) });
const Selected = defineComponent('Selected', { list: Array.from({ length: 60 }, () => f32()) }, { local: true });

/** A world whose first page is already as wide as it may get. */
function crowded(options) {
  const world = new World(options);
  const ids = world.spawnMany(1000, Position);
  world.add(ids[0], kinds[0]);
  world.add(ids[1], kinds[1]);
  world.add(ids[2], kinds[2]);
  return { world, ids };
}

const builders = {
  'one at a time'(world, chosen) {
    for (const kind of chosen) {
      const id = world.spawn();
      world.add(id, Position);
      world.add(id, kind);
    }
  },
  'a component at a time'(world, chosen) {
    const ids = world.spawnMany(chosen.length);
    for (const id of ids) world.add(id, Position);
    for (const [i, id] of ids.entries()) world.add(id, chosen[i]);
  },
  'inside a loop'(world, chosen) {
    world.spawn(Named);
    world.query(Named).each(() => builders['one at a time'](world, chosen));
  },
};

for (const [name, build] of Object.entries(builders)) {
  test(`entities of 50 kinds that are built ${name} take at most twice the memory of those that are spawned whole`, () => {
    const random = seeded(7);
    const chosen = Array.from({ length: 60_000 }, () => kinds[random(kinds.length)]);
    const [whole, built] = [new World(), new World()];
    for (const kind of chosen) whole.spawn(Position, kind);
    build(built, chosen);
    assert.ok(usedBytes(built) <= 2 * usedBytes(whole), `${usedBytes(built)} against ${usedBytes(whole)}`);
    assert.equal(built.query(Position, kinds[7]).count, whole.query(Position, kinds[7]).count);
  });
}

test('a mirror of entities of 50 kinds takes at most twice the memory of its source', () => {
  const [server, client] = [new World(), new World()];
  for (let i = 0; i < 60_000; i++) server.spawn(Position, kinds[i % kinds.length]);
  const components = [Position, ...kinds];
  const receiver = mirror(client, { components });
  receiver.apply(replicate(server.query(Position), { components }).encode());
  for (const id of server.entities()) {
    const kind = (id - 1) % kinds.length;
    assert.equal(client.get(receiver.localId(id), kinds[kind]).list[15], kind);
  }
  assert.ok(usedBytes(client) <= 2 * usedBytes(server), `${usedBytes(client)} against ${usedBytes(server)}`);
});

test('an entity that moves keeps its values, object, data, tree and refs, and its Fields go on working', () => {
  const world = new World();
  const objects = Array.from({ length: 1000 }, () => ({}));
  const ids = objects.map((object) => world.spawnObject('thing', object, Position, Named, OwnedBy));
  for (let i = 0; i < 3; i++) world.add(ids[i], kinds[i]);
  const [owner, before, id, after, child, owned] = ids.slice(10);
  world.set(id, Named, { name: 'moved' });
  world.set(id, OwnedBy, { owner });
  world.set(owned, OwnedBy, { owner: id });
  for (const sibling of [before, id, after]) world.setParent(sibling, owner);
  world.setParent(child, id);
  const position = world.get(id, Position);
  position.x = 5;
  const order = storageOrder(world);
  world.disable(owner);

  world.add(id, kinds[9]);
  assert.equal(world.isDisabled(id) && world.isDisabled(child), true);
  world.enable(owner);
  assert.notDeepEqual(storageOrder(world), order);
  position.x++;
  assert.equal(world.get(id, Position).x, 6);
  assert.equal(world.object(id), objects[12]);
  assert.equal(world.get(id, Named).name, 'moved');
  assert.deepEqual([...world.childrenOf(owner)], [before, id, after]);
  assert.equal(world.parentOf(child), id);
  assert.deepEqual([...world.referrers(owner, OwnedBy)], [id]);
  assert.equal(world.object(world.spawn(Position, Named)), null);
  world.destroy(owner);
  assert.equal(world.isAlive(id) || world.isAlive(owned), false);
});

for (const loop of ['each', 'chunks']) {
  test(`${loop} visits each entity once while adds would move them`, () => {
    const { world, ids } = crowded();
    const visited = [];
    const visit = (id) => {
      visited.push(id);
      world.add(ids[(id * 7) % ids.length], kinds[id % kinds.length]);
    };
    const query = world.query(Position);
    if (loop === 'each') query.each(visit);
    else query.chunks((chunk) => Array.from(chunk.rows, (row) => visit(chunk.ids[row])));
    assert.deepEqual(visited.sort(), [...ids].sort());
  });
}

test('a grid, a watcher and a kernel that runs parents first follow an entity that has moved', () => {
  const { world, ids } = crowded();
  const [parent, id, neighbour] = ids.subarray(10);
  world.setParent(id, parent);
  world.set(id, Position, { x: 100 });
  world.set(neighbour, Position, { x: 101 });
  const query = world.query(Position);
  const crowd = grid(query, { cell: 4 }, (p) => ({ at: vec2(p) }));
  const inherit = kernel(query, {}, (_, p) => void p.y.assign(parentId.get(Position).y.add(1)));
  const nearestOf = kernel(query, {}, (_, p) => crowd.nearest(vec2(p), 2).get(Position).x.equal(100));
  inherit();
  crowd.update();
  const watcher = watch(query);
  watcher.poll();

  world.add(id, kinds[9]);
  assert.deepEqual(
    Object.values(watcher.poll()).flatMap((list) => [...list]),
    [],
  );
  assert.equal(crowd.nearest({ x: 100, y: 2 }), id);
  assert.deepEqual([...nearestOf()], [neighbour]);
  world.set(id, Position, { y: 0 });
  inherit();
  assert.equal(world.get(id, Position).y, 2);
});

test('adds move entities alike after a restore, a load and an import', () => {
  const play = (world, seed) => {
    const random = seeded(seed);
    for (let step = 0; step < 6000; step++) {
      const id = random(3) === 0 ? 1 + random(world.count) : world.spawn(Position);
      if (!world.isAlive(id)) continue;
      if (random(5) === 0) world.destroy(id);
      else world.add(id, kinds[random(1 + random(kinds.length))], ...(random(9) === 0 ? [Named] : []));
    }
    return [storageOrder(world), world.checksum()];
  };
  const [world, loaded, imported] = [new World(), new World(), new World()];
  const components = [Position, Named, ...kinds];
  play(world, 1);
  const snapshot = world.snapshot();
  load(loaded, save(world), { components });
  importState(imported, exportState(world), { components });
  const future = play(world, 2);
  world.restore(snapshot);
  for (const other of [world, loaded, imported]) assert.deepEqual(play(other, 2), future);
});

test('a hook does not change where addAll leaves an entity', () => {
  const orders = [false, true].map((isHooked) => {
    const { world, ids } = crowded();
    if (isHooked) world.onAdd(kinds[9], () => {});
    world.add(ids[10], Named);
    world.query(Named).addAll(kinds[9]);
    return storageOrder(world);
  });
  assert.deepEqual(orders[1], orders[0]);
});

test('local components do not change where entities go', () => {
  const [plain, decorated] = [new World(), new World()];
  for (const world of [plain, decorated]) {
    for (let i = 0; i < 3000; i++) {
      const id = world.spawn();
      if (world === decorated && i % 3 === 0) world.add(id, Selected);
      world.add(id, kinds[(i * i) % kinds.length]);
    }
  }
  assert.deepEqual(storageOrder(decorated), storageOrder(plain));
});

test('an add that finds no memory, in any page, is refused whole', () => {
  const { world, ids } = crowded({ maxMemory: 2 ** 20 });
  const Huge = defineComponent('Huge', { list: Array.from({ length: 300 }, () => f32()) });
  const order = storageOrder(world);
  refusesUnchanged(world, 'OUT_OF_MEMORY', () => world.add(ids[9], Huge));
  assert.deepEqual(storageOrder(world), order);
});
