import assert from 'node:assert/strict';
import { defineComponent, load, not, ofType, ref, save, World } from 'entity-wasm';
import { useQuery } from 'entity-wasm/react';
import { Frozen, Health, Position } from '../support/helpers.js';
import { pageTest } from '../support/react/page.js';

pageTest('useQuery gives a frozen array of the matching ids, in id order', (page) => {
  const world = new World();
  world.spawnMany(3, Health);
  world.spawn(Position);
  world.destroy(1);
  world.spawn(Health);
  const { value } = page.mount(useQuery, world.query(Health));
  assert.deepEqual(value, [2, 3, 5]);
  assert.ok(Object.isFrozen(value));
});

pageTest('useQuery renders when an entity begins or stops matching', (page) => {
  const world = new World();
  const hook = page.mount(useQuery, world.query(Health, not(Frozen)));
  for (const [change, ids] of [
    [() => world.spawn(Health), [1]],
    [() => world.spawnMany(2, Health), [1, 2, 3]],
    [() => world.add(2, Frozen), [1, 3]],
    [() => world.remove(2, Frozen), [1, 2, 3]],
    [() => world.remove(3, Health), [1, 2]],
    [() => world.add(3, Health), [1, 2, 3]],
    [() => world.disable(1), [2, 3]],
    [() => world.setParent(2, 1), [3]],
    [() => world.enable(1), [1, 2, 3]],
    [() => world.destroy(3), [1, 2]],
    [() => world.query(Health).addAll(Frozen), []],
  ]) {
    page.assertHears(hook, change, ids);
  }
});

pageTest('useQuery follows a type that the world has not seen yet', (page) => {
  const world = new World();
  const hook = page.mount(useQuery, world.query(ofType('ship')));
  page.assertHears(hook, () => world.spawnObject('ship', {}), [1]);
});

pageTest("useQuery renders when a ref's onDead takes an entity away", (page) => {
  const Owned = defineComponent('Owned', { by: ref({ onDead: 'remove' }) });
  const world = new World();
  const owner = world.spawn();
  world.spawn(Owned.with({ by: owner }));
  const hook = page.mount(useQuery, world.query(Owned));
  page.assertHears(hook, () => world.destroy(owner), []);
});

pageTest('useQuery renders after a restore, a load and a clear', (page) => {
  const world = new World();
  world.spawnMany(2, Health);
  const [both, saved] = [world.snapshot(), save(world)];
  world.remove(1, Health);
  const one = world.snapshot();
  const hook = page.mount(useQuery, world.query(Health));
  // The first three leave the id counter where it is.
  for (const [reset, ids] of [
    [() => world.restore(both), [1, 2]],
    [() => world.restore(one), [2]],
    [() => load(world, saved), [1, 2]],
    [() => world.clear(), []],
  ]) {
    page.assertHears(hook, reset, ids);
  }
});

pageTest('useQuery does not render while the same ids match', (page) => {
  const world = new World();
  const id = world.spawn(Health);
  const snapshot = world.snapshot();
  const hook = page.mount(useQuery, world.query(Health));
  for (const change of [
    () => world.set(id, Health, { hp: 1 }),
    () => world.spawn(Position),
    () => world.add(id, Position),
    () => world.restore(snapshot),
  ]) {
    page.assertStill(hook, change);
  }
});

pageTest('a query that is made in the render gives the same array each time', (page) => {
  const world = new World();
  world.spawn(Health);
  const hook = page.mount(() => useQuery(world.query(Health, not(Frozen))));
  const { value } = hook;
  hook.rerender();
  assert.equal(hook.value, value);
});

pageTest('useQuery turns at once to another query, of any world, and leaves the first', (page) => {
  const [world, other] = [new World(), new World()];
  world.spawn(Health);
  world.spawn(Position);
  const hook = page.mount(useQuery, world.query(Health));
  hook.rerender(world.query(Position));
  assert.deepEqual(hook.value, [2]);
  hook.rerender(other.query(Position));
  assert.deepEqual(hook.value, []);
  world.spawn(Health, Position);
  page.assertStill(hook);
  page.assertHears(hook, () => other.spawn(Position), [1]);
});
