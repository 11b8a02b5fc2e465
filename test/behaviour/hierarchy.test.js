import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, World } from 'entity-wasm';
import { refuses, refusesUnchanged } from '../support/helpers.js';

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

test('ancestors go from the parent up, and descendants depth first', () => {
  const world = new World();
  const [root, a, b, a1, a2] = world.spawnMany(5);
  for (const [child, parent] of [
    [a, root],
    [b, root],
    [a1, a],
    [a2, a],
  ])
    world.setParent(child, parent);
  world.disable(a);
  assert.deepEqual(world.ancestorsOf(a2), Uint32Array.of(a, root));
  assert.deepEqual(world.descendantsOf(root), Uint32Array.of(a, a1, a2, b));
  assert.deepEqual(world.descendantsOf(a), Uint32Array.of(a1, a2));
  for (const id of [null, 99, '1']) assert.deepEqual([...world.ancestorsOf(id), ...world.descendantsOf(id)], []);
  assert.deepEqual([...world.ancestorsOf(root), ...world.descendantsOf(b)], []);
});

test('the lists of a chain of 10,000 are whole', () => {
  const world = new World();
  const ids = world.spawnMany(10_000);
  for (const id of ids.subarray(1)) world.setParent(id, id - 1);
  assert.deepEqual(world.descendantsOf(ids[0]), ids.slice(1));
  assert.deepEqual(world.ancestorsOf(ids.at(-1)), ids.slice(0, -1).reverse());
});

test('an index is the place that the child ends up in, and is clamped', () => {
  const world = new World();
  const [a, b, c, parent] = world.spawnMany(4);
  const after = (child, index) => {
    world.setParent(child, parent, index);
    return [...world.childrenOf(parent)];
  };
  assert.deepEqual([after(a, 5), after(b, 0), after(c, 1)], [[a], [b, a], [b, c, a]]);
  assert.deepEqual(
    [after(b, 1), after(a, -3), after(c, Infinity), after(a)],
    [
      [c, b, a],
      [a, c, b],
      [a, b, c],
      [a, b, c],
    ],
  );
  for (const index of [0.5, Number.NaN, '0', null]) refuses('INVALID_ARGUMENT', () => after(c, index), /index/);
  [parent].forEach(world.setParent.bind(world, c));
  assert.deepEqual([...world.childrenOf(parent)], [a, b, c]);
  world.setParent(b, null, 0);
  assert.deepEqual([...world.childrenOf(parent)], [a, c]);
});
