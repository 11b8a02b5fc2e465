import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32 } from 'entity-wasm';
import { Break, Continue, float, grid, If, kernel, Loop, random, vec2, While } from 'entity-wasm/kernel';
import { refuses, smallWorld } from '../support/helpers.js';

const Cell = defineComponent('Cell', { n: 0, x: f32(), y: f32(), result: 0 });

/** The results of a body for entities with these values of n and x. It also gets a grid of them. */
function resultsOf(numbers, body, pick = (ids) => ids) {
  const world = smallWorld();
  const ids = numbers.map((n) => world.spawn(Cell.with({ n, x: n })));
  const query = world.query(Cell);
  const crowd = grid(query, { cell: 1 }, (cell) => ({ at: vec2(cell) }));
  crowd.update();
  kernel(query, {}, (_, cell) => body(cell, crowd))({}, pick(ids));
  return ids.map((id) => world.get(id, Cell).result);
}

test("Loop has a round for each whole number from 0 that is below each entity's own count", () => {
  const results = resultsOf([0, 1, 3, 2.5, -1, NaN, 100], ({ n, result }) =>
    Loop(n, ({ i }) => result.addAssign(i.add(1))),
  );
  assert.deepEqual(results, [0, 1, 6, 6, 0, 0, 5050]);
});

test('Loop reads its count once', () => {
  const body = ({ n, result }) =>
    Loop(n, () => {
      n.addAssign(1);
      result.addAssign(1);
    });
  assert.deepEqual(resultsOf([2, 5], body), [2, 5]);
});

test('While goes on for each entity until its own condition fails', () => {
  const collatz = ({ n, result }) =>
    While(
      () => n.greaterThan(1),
      () => {
        n.assign(n.mod(2).equal(0).select(n.div(2), n.mul(3).add(1)));
        result.addAssign(1);
      },
    );
  assert.deepEqual(resultsOf([1, 2, 6, 27, 7], collatz), [0, 1, 8, 111, 16]);
});

test('an entity that does not run cannot keep a loop going', () => {
  const countDown = ({ n, result }) =>
    While(
      () => n.notEqual(0),
      () => {
        n.subAssign(1);
        result.addAssign(1);
      },
    );
  assert.deepEqual(
    resultsOf([3, 0.5, NaN, 2, -1], countDown, (ids) => [ids[0], ids[3]]),
    [3, 0, 0, 2, 0],
  );
});

test('Break and Continue are for the innermost loop, and skip the rest of their round', () => {
  const wanted = (n) => {
    let sum = 0;
    for (let row = 0; row < 5; row++) {
      if (row === n) continue;
      for (let i = 0; i < 9; i++) {
        if (i > row + n) break;
        sum += 10 * row + i;
      }
      if (row > 2 * n) break;
      sum += 1000;
    }
    return sum;
  };
  const body = ({ n, result }) =>
    Loop(5, ({ i: row }) => {
      If(row.equal(n), Continue);
      Loop(9, ({ i }) => {
        If(i.greaterThan(row.add(n)), Break);
        result.addAssign(row.mul(10).add(i));
      });
      If(row.greaterThan(n.mul(2)), Break);
      result.addAssign(1000);
    });
  const numbers = [0, 1, 2, 3, 4, 7];
  assert.deepEqual(resultsOf(numbers, body), numbers.map(wanted));
});

test('a loop may be inside near and around it, and Break ends a near', () => {
  const inside = (cell, crowd) =>
    crowd.near(vec2(cell), 1, (_id, other) => Loop(other.n, () => cell.result.addAssign(1)));
  assert.deepEqual(resultsOf([1, 2, 3, 9], inside), [2, 4, 2, 0]);
  const around = (cell, crowd) => Loop(cell.n, ({ i }) => crowd.near(vec2(cell), i, () => cell.result.addAssign(1)));
  assert.deepEqual(resultsOf([1, 2, 3, 9], around), [0, 2, 3, 6]);
  const upToTwo = (cell, crowd) =>
    crowd.near(vec2(cell), 3, () => {
      cell.result.addAssign(1);
      If(cell.result.equal(2), Break);
    });
  assert.deepEqual(resultsOf([1, 2, 3, 4, 7, 20], upToTwo), [2, 2, 2, 2, 1, 0]);
});

test('a loop in near has no rounds for the entity itself', () => {
  const body = (cell, crowd) =>
    crowd.near(vec2(cell), 9, (_id, other) => {
      const gap = other.n.sub(cell.n).abs().toVar();
      While(
        () => gap.lessThan(8),
        () => {
          gap.mulAssign(2);
          cell.result.addAssign(1);
        },
      );
    });
  assert.deepEqual(resultsOf([0, 1, 4], body), [4, 5, 3]);
});

test('random draws another number in each round', () => {
  const body = ({ n, result }) =>
    Loop(3, ({ i: row }) => Loop(3, ({ i }) => If(row.mul(3).add(i).equal(n), () => result.assign(random(1)))));
  const draws = Array.from({ length: 9 }, (_, n) => resultsOf([n], body)[0]);
  assert.equal(new Set(draws).size, 9);
});

test('misuse of a loop is refused when the kernel is made, with the remedy', () => {
  const refused = (body, pattern) => refuses('INVALID_ARGUMENT', () => resultsOf([1], body), pattern);
  refused(({ n }) => While(n.lessThan(3), () => n.addAssign(1)), /While\(\(\) =>/);
  refused(
    ({ n }) =>
      While(
        () => n,
        () => n.addAssign(1),
      ),
    /While.*condition/,
  );
  refused(({ n }) => Loop(3, ({ index }) => n.addAssign(index)), /Loop: .*\{ i \}/);
  refused(({ n }) => Loop(3, () => n.add(1)), /Loop: .*not used/);
  refused(({ n }) => If(n.equal(1), Break), /Break: .*Loop/);
  refused(() => Continue(), /Continue: .*Loop/);
  refused((cell, crowd) => Loop(2, () => void crowd.nearest(vec2(cell), 1, () => Break())), /Break: /);
  refused(({ n }) => {
    let last = float(0);
    Loop(3, ({ i }) => {
      last = i;
    });
    n.assign(last);
  }, /toVar/);
});
