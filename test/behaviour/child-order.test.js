import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'entity-wasm';
import { seeded } from '../../bench/random.js';

// In quadratic time this would run for many minutes.
test('300,000 children are put in place by index, as new ones and in a new order, and at the end', () => {
  const world = new World();
  const [parent, other] = world.spawnMany(2);
  const ids = world.spawnMany(300_000);
  const shuffled = ids.map((_, i) => ids[(i * 7919) % ids.length]);
  for (const order of [ids, shuffled]) {
    for (const [index, id] of order.entries()) world.setParent(id, parent, index);
    assert.deepEqual(world.childrenOf(parent), order);
  }
  for (const id of ids) world.setParent(id, other, Infinity);
  assert.deepEqual(world.childrenOf(other), ids);
});

test('any mix of indices puts children where splicing an array would', () => {
  const world = new World();
  const random = seeded(3);
  const parents = [...world.spawnMany(2)];
  const ids = world.spawnMany(12);
  const lists = parents.map(() => []);
  for (let step = 0, index = 0; step < 20_000; step++) {
    index = random(5) === 0 ? random(2) * random(14) : index + 1;
    const id = ids[random(ids.length)];
    const chosen = random(6) === 0 ? 1 : 0;
    for (const list of lists) if (list.includes(id)) list.splice(list.indexOf(id), 1);
    lists[chosen].splice(index, 0, id);
    world.setParent(id, parents[chosen], index);
    for (const [i, parent] of parents.entries()) assert.deepEqual([...world.childrenOf(parent)], lists[i]);
  }
});
