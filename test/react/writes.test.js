// The calls that the hooks hear of with no frame, and that it is safe to make them anywhere.
import assert from 'node:assert/strict';
import { childOf, defineComponent, Entity, pointingAt, ref, World } from 'entity-wasm';
import { Destroy, entityId, If, kernel, Spawn } from 'entity-wasm/kernel';
import { refresh, useComponent, useQuery, useResource } from 'entity-wasm/react';
import { Frozen, Health, Position, refuses, Target } from '../support/helpers.js';
import { pageTest, React } from '../support/react/page.js';

const { act, createElement, useEffect, useState } = React;

pageTest('each call that writes is heard inside act(), with no frame', (page) => {
  const world = new World();
  const healthy = world.query(Health);
  const hook = page.mount(() => [
    useQuery(healthy),
    useComponent(world, 1, Health, ({ hp }) => hp),
    useResource(world, Health, ({ hp }) => hp),
  ]);
  for (const [change, ...shown] of [
    [() => world.spawn(Health), [1], 100, null],
    [() => world.set(1, Health, { hp: 1 }), [1], 1, null],
    [() => world.add(1, Health.with({ hp: 2 })), [1], 2, null],
    [() => world.query(Health).addAll(Health.with({ hp: 3 })), [1], 3, null],
    [() => world.remove(1, Health), [], null, null],
    [() => world.getOrAdd(1, Health), [1], 100, null],
    [() => world.remove(1, Frozen, Health), [], null, null],
    [() => world.query().addAll(Health), [1], 100, null],
    [() => healthy.removeAll(Health), [], null, null],
    [() => world.setResource(Health), [], null, 100],
    [() => world.setResource(Health.with({ hp: 4 })), [], null, 4],
    [() => world.removeResource(Health), [], null, null],
    [() => world.spawnMany(4, Health), [2, 3, 4, 5], null, null],
    [() => world.spawnObject('ship', {}, Health), [2, 3, 4, 5, 6], null, null],
    [() => world.destroy(2), [3, 4, 5, 6], null, null],
    [() => world.destroyMany([3]), [4, 5, 6], null, null],
    [() => world.destroyTree(4), [5, 6], null, null],
    [() => world.destroyAll(), [], null, null],
  ]) {
    page.assertHears(hook, change, shown);
  }
});

pageTest("Entity's calls are heard", (page) => {
  Entity.clear();
  const hook = page.mount(useQuery, Entity.world.query());
  page.assertHears(hook, () => Entity.create('ship', {}), [1]);
  page.assertHears(hook, () => Entity.create('ship', {}), [1, 2]);
  page.assertHears(hook, () => Entity.remove(1), [2]);
  page.assertHears(hook, () => Entity.clear(), []);
});

pageTest("a cascade's effect on another entity is heard", (page) => {
  const Owned = defineComponent('Owned', { by: ref({ onDead: 'destroy' }) });
  const world = new World();
  const owner = world.spawn();
  const hook = page.mount(useComponent, world, world.spawn(Health, Owned.with({ by: owner })), Health);
  page.assertHears(hook, () => world.destroy(owner), null);
});

pageTest('a write that changes a link is heard by a query that follows it', (page) => {
  const world = new World();
  const [hero, item] = [world.spawn(), world.spawn(Target)];
  const hook = page.mount(() => [
    useQuery(world.query(pointingAt(hero, Target))),
    useQuery(world.query(childOf(hero))),
  ]);
  page.assertHears(hook, () => world.set(item, Target, { id: hero }), [[item], []]);
  page.assertHears(hook, () => world.setParent(item, hero), [[item], [item]]);
});

pageTest('a write is still heard after another hook on the same entity has left', (page) => {
  const world = new World();
  const id = world.spawn(Health, Position);
  const hook = page.mount(useComponent, world, id, Health);
  for (const component of [Health, Position]) page.mount(useComponent, world, id, component).unmount();
  page.assertHears(hook, () => world.set(id, Health, { hp: 1 }), { hp: 1 });
});

pageTest('the last of any number of writes in one act() is shown, by one render', (page) => {
  const world = new World();
  const [busy, last] = world.spawnMany(2, Health);
  page.mount(useComponent, world, busy, Health, ({ hp }) => hp > 0);
  const hook = page.mount(useComponent, world, last, Health);
  const once = hook.renders;
  for (let count = 1; count < 40; count++) {
    const write = () => {
      for (let hp = 1; hp < count; hp++) world.set(busy, Health, { hp });
      world.set(last, Health, { hp: count });
    };
    page.assertHears(hook, write, { hp: count });
    assert.equal(hook.renders, (count + 1) * once);
  }
});

pageTest('a hook that has not changed keeps its result through many writes', (page) => {
  const world = new World();
  const id = world.spawn(Health);
  const hook = page.mount(() => [useQuery(world.query(Health)), useComponent(world, id, Health)]);
  const { value } = hook;
  act(() => {
    for (let i = 0; i < 100; i++) world.spawn(Position);
  });
  assert.equal(hook.value, value);
});

pageTest('refresh() finds the other writes with no frame', (page) => {
  const world = new World();
  const id = world.spawn(Health);
  const hook = page.mount(useComponent, world, id, Health);
  kernel(world.query(Health), {}, (_, { hp }) => hp.assign(1))();
  page.assertHears(hook, refresh, { hp: 1 });
  page.assertStill(hook, refresh);
  hook.unmount();
  refresh();
  assert.equal(page.requests.size, 0);
  refuses('INVALID_ARGUMENT', () => refresh(world), /refresh.*World/);
});

pageTest("a write is heard although a hook of the world throws, and the caller gets that hook's error", (page) => {
  const world = new World();
  const fail = () => {
    throw new Error('from a hook');
  };
  world.onAdd(Health, fail);
  world.onDestroy(fail);
  world.onReset(fail);
  const hook = page.mount(useQuery, world.query(Health));
  for (const [change, ids] of [
    [() => world.spawnMany(2, Health), [1, 2]],
    [() => world.destroy(1), [2]],
    [() => world.clear(), []],
  ]) {
    page.assertHears(hook, () => assert.throws(change, /from a hook/), ids);
  }
});

pageTest('a selector that writes does not start a look inside a look', (page) => {
  const world = new World();
  const [shown, copy] = world.spawnMany(2, Health);
  const copyOver = (health) => world.set(copy, Health, health);
  page.mount(useComponent, world, shown, Health, copyOver);
  const hook = page.mount(useComponent, world, copy, Health);
  act(() => world.set(shown, Health, { hp: 1 }));
  page.assertShows(hook, { hp: 1 });
});

pageTest("writes in loops, in the world's hooks and in a kernel's commands leave those to finish", (page) => {
  const play = (world) => {
    world.onAdd(Position, () => world.setResource(Health.with({ hp: world.count })));
    world.onRemove(Health, (id) => world.spawn(Position.with({ x: world.read(id, Health).hp })));
    world.query(Health).each((id) => world.set(id, Health, { hp: id }));
    world.query(Health).chunks(({ ids, rows }) => world.add(ids[rows[0]], Frozen));
    kernel(world.query(Health), {}, (_, { hp }) => {
      If(hp.greaterThan(10), () => {
        Destroy(entityId);
        Spawn(Position);
      });
    })();
  };
  const [world, unwatched] = [new World(), new World()];
  for (const each of [world, unwatched]) each.spawnMany(40, Health);
  const hook = page.mount(() => [useQuery(world.query(Position)), useResource(world, Health)]);
  play(unwatched);
  act(() => play(world));
  page.frame();
  assert.equal(world.checksum(), unwatched.checksum());
  assert.deepEqual(hook.value, [[...unwatched.query(Position)], { hp: 70 }]);
});

pageTest('a write during a render, and one in an effect, reach the hooks of other components', (page) => {
  const world = new World();
  const hook = page.mount(() => [useQuery(world.query(Health)), useResource(world, Health)]);
  function Spawner() {
    useState(() => world.spawn(Health));
    useEffect(() => world.setResource(Health), []);
    return null;
  }
  page.render(createElement(Spawner));
  assert.deepEqual(hook.value, [[...world.entities()], { hp: 100 }]);
  // React warns of the first, as it does for any store.
  for (const call of console.error.mock.calls) assert.match(call.arguments[0], /while rendering/);
  console.error.mock.resetCalls();
});
