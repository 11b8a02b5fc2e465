import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, World } from 'entity-wasm';
import { refusesUnchanged } from '../support/helpers.js';

test('children keep the order attached, in any number', () => {
  const world = new World();
  const parent = world.spawn();
  const children = world.spawnMany(10_000).reverse();
  for (const child of [...children, children[0]]) world.setParent(child, parent);
  assert.deepEqual(world.childrenOf(parent), children);
  world.setParent(children[0], null);
  world.destroy(children[1]);
  assert.deepEqual(world.childrenOf(parent), children.subarray(2));
  world.destroy(parent);
  assert.deepEqual([world.parentOf(children[5]), world.count], [null, 9999]);
});

test('a cycle is refused', () => {
  const world = new World();
  const [a, b, c] = world.spawnMany(3);
  world.setParent(b, a);
  world.setParent(c, b);
  for (const parent of [a, b, c])
    refusesUnchanged(world, 'HIERARCHY_CYCLE', () => world.setParent(a, parent), /detach/);
});

// In quadratic time this would run for minutes.
test('a chain 100,000 deep builds from either end, disables and dies', () => {
  for (const fromTheRoot of [true, false]) {
    const world = new World();
    const ids = world.spawnMany(100_000);
    for (let i = 1; i < ids.length; i++) {
      const at = fromTheRoot ? i : ids.length - i;
      world.setParent(ids[at], ids[at - 1]);
    }
    refusesUnchanged(world, 'HIERARCHY_CYCLE', () => world.setParent(ids[0], ids.at(-1)));
    world.disable(ids[0]);
    assert.ok(ids.every((id) => world.isDisabled(id)));
    world.query().includeDisabled().addAll(Disabled);
    world.query(Disabled).removeAll(Disabled);
    assert.equal(world.query().count, ids.length);
    const order = [];
    if (fromTheRoot) world.onDestroy((id) => order.push(id));
    assert.equal(world.destroyTree(ids[0]), ids.length);
    assert.deepEqual([world.count, order], [0, fromTheRoot ? [...ids].reverse() : []]);
  }
});

test('enabling a ship leaves its disabled turret disabled', () => {
  const world = new World();
  const [ship, turret, hull] = world.spawnMany(3);
  world.setParent(turret, ship);
  world.setParent(hull, ship);
  world.disable(turret);
  world.disable(ship);
  assert.deepEqual([world.isDisabled(hull), world.has(hull, Disabled)], [true, false]);
  assert.deepEqual(
    [[...world.query()], [...world.query(Disabled)], world.query().includeDisabled().count],
    [[], [ship, turret], 3],
  );
  world.enable(ship);
  assert.deepEqual([...world.query()], [ship, hull]);
});
