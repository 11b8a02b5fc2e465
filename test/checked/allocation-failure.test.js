// For each operation: fail the first allocation, then the second, and so on, until it gets through.
// This build validates every structure after each call, which includes finding any leaked block.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { api, runsOutOfMemory, storeOf } from '../support/checked-build.js';

const { defineComponent, Disabled, f32, load, ref, save, World } = api;
const Old = defineComponent('Old', { x: f32(1) });
const New = defineComponent('New', { n: 2, to: ref({ onDead: 'destroy' }) });
const Data = defineComponent('Data', { list: [1] });
const components = [Old, New, Data];

function populated() {
  const world = new World({ initialMemory: 2 ** 18 });
  // Every page is full, and so is the index.
  world.spawnMany(256, Old);
  world.setParent(2, 1);
  return world;
}

const text = (() => {
  const world = new World();
  for (let i = 0; i < 70; i++) world.spawnObject(`type ${i % 3}`, {}, New.with({ to: i }), Data);
  world.setParent(1, 70);
  world.disable(70);
  world.setResource(New);
  return save(world);
})();

const OPERATIONS = {
  spawn: (world) => world.spawn(Old, New, Data),
  spawnMany: (world) => world.spawnMany(100, New, Data, Disabled),
  spawnObject: (world) => world.spawnObject('ship', {}, New),
  'spawnObject with no parts': (world) => world.spawnObject('ship', {}),
  add: (world) => world.add(1, Old.with({ x: 5 }), New, Data),
  getOrAdd: (world) => world.getOrAdd(1, New),
  disable: (world) => world.disable(1),
  setParent: (world) => world.setParent(100, 200),
  setResource: (world) => world.setResource(Data),
  'add of a link': (world) => world.add(1, New.with({ to: 2 })),
  addAll: (world) => world.query(Old).addAll(Old.with({ x: 5 }), New, Disabled),
  'addAll with data': (world) => world.query(Old).addAll(Data),
  'a replacing load': (world) => load(world, text, { components }),
  'a merging load': (world) => load(world, text, { components, merge: true }),
};

for (const [name, operation] of Object.entries(OPERATIONS)) {
  test(`${name} is refused whole, whichever allocation fails`, () => {
    const wanted = populated();
    operation(wanted);
    for (let ordinal = 1; ; ordinal++) {
      const world = populated();
      const { handles } = storeOf('test', world);
      const state = () => [
        world.checksum(),
        world.components.count,
        [...handles.objects, ...handles.jsValues].filter(Boolean).length,
      ];
      const before = state();
      const refused = runsOutOfMemory(world, ordinal, () => operation(world));
      assert.ok(refused || ordinal > 1, 'it allocated nothing');
      if (refused) {
        assert.deepEqual(state(), before);
        operation(world);
      }
      assert.equal(world.checksum(), wanted.checksum());
      if (!refused) return;
    }
  });
}

test('reading, looping, removing, destroying and rolling back allocate nothing', () => {
  const world = populated();
  world.disable(1);
  const query = world.query(Old);
  const halve = api.kernel(query, {}, (_, old) => old.x.lessThan(2));
  storeOf('test', world).core.failAllocationsFrom(1);
  const [snapshot, checksum] = [world.snapshot(), world.checksum()];
  query.chunks(() => world.enable(1));
  world.setParent(2, null);
  assert.equal(JSON.parse(save(world)).entities.length, halve().length);
  query.each((id) => (id % 2 ? world.destroyTree(id) : world.remove(id, Old)));
  world.query().removeAll(Old);
  world.destroyAll();
  assert.equal(world.count, 0);
  world.restore(snapshot);
  assert.equal(world.checksum(), checksum);
});

test('a poll loses nothing, whichever allocation fails, also after a reset', () => {
  for (let ordinal = 1; ordinal <= 2; ordinal++) {
    const world = populated();

    const snapshot = world.snapshot();
    const watcher = api.watch(world.query(Old));
    watcher.poll();
    world.restore(snapshot);
    world.set(5, Old, { x: 2 });
    world.destroy(6);
    assert.ok(runsOutOfMemory(world, ordinal, () => watcher.poll()));
    assert.deepEqual(Object.values(watcher.poll()).map(String), ['', '6', '5']);
  }
});
