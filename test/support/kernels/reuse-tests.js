// A kernel may keep what it learnt of the hierarchy. These calls come between edits that make that wrong.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Dice, seedsOf } from '../dice.js';

export function testReusedKernels(api, runs) {
  const { defineComponent, kernel, not, parentId, random, World } = api;
  const Cell = defineComponent('Cell', { depth: 0 });
  const Skipped = defineComponent('Skipped', {});

  // The sum's rounding shows the order in which the entities ran.
  const measurer = (query) =>
    kernel(query, {}, (_, { depth }) => {
      depth.assign(parentId.get(Cell).depth.add(1));
      return random(1).sub(0.5).mul(40).exp().div(depth).sum();
    });

  /** Most of these leave the number of entities that run as it was. */
  function editsOf(world, dice) {
    const any = () => dice.pick(world.entities());
    const isUnder = (id, ancestor) => id !== null && (id === ancestor || isUnder(world.parentOf(id), ancestor));
    const adopt = (child, parent = any()) => world.setParent(child, isUnder(parent, child) ? null : parent);
    const handOver = (tag) => {
      world.remove(dice.pick(world.query(tag).includeDisabled().ids()), tag);
      world.add(any(), tag);
    };
    let snapshot = world.snapshot();
    return [
      () => {},
      () => adopt(any()),
      () => adopt(any()),
      () => world.setParent(any(), null),
      () => handOver(Skipped),
      () => handOver(api.Disabled),
      () => world.destroy(any()) && adopt(world.spawn(Cell)),
      () => world.destroy(any()) && world.spawn(Cell),
      () => [world.remove(any(), Cell), world.add(any(), Cell)],
      () => (snapshot = world.snapshot()),
      () => world.restore(snapshot),
    ];
  }

  test('a kernel that has run before puts parents first as a new one does, whatever has changed since', () => {
    for (const seed of seedsOf(runs)) {
      const [dice, world] = [new Dice(seed), new World({ initialMemory: 2 ** 18 })];
      const ids = dice.shuffled(world.spawnMany(dice.pick([4, 12, 70, 150]), Cell));
      for (const [i, id] of ids.entries()) if (i > 0 && !dice.oneIn(4)) world.setParent(id, ids[dice.below(i)]);
      const query = world.query(Cell, not(Skipped));
      const [reused, edits, lists] = [measurer(query), editsOf(world, dice), dice.oneIn(3)];
      const blank = kernel(world.query(Cell).includeDisabled(), {}, (_, { depth }) => depth.assign(0));
      for (let round = 0; round < 40; round++) {
        const list = lists ? dice.shuffled(world.entities()).slice(2) : undefined;
        const running = new Set(query.ids().filter((id) => list?.includes(id) ?? true));
        const depthOf = (id) => (running.has(id) ? 1 + depthOf(world.parentOf(id)) : 0);
        blank();
        const sum = reused({}, list);
        const wrong = [...running].filter((id) => world.get(id, Cell).depth !== depthOf(id));
        assert.deepEqual([wrong, sum], [[], measurer(query)({}, list)], `seed ${seed}, round ${round}`);
        dice.pick(edits)();
      }
    }
  });
}
