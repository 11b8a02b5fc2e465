import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, ref, u8 } from 'entity-wasm';
import { entityId, float, If, kernel, vec2 } from 'entity-wasm/kernel';
import { smallWorld } from '../support/helpers.js';

const Cell = defineComponent('Cell', { n: u8(), x: f32(), y: f32(), wide: 0, on: true, to: ref() });

/** Runs a body on four entities, whose `n` is 0 to 3, and gives what one field then holds. */
function after(field, body) {
  const world = smallWorld();
  const ids = [0, 1, 2, 3].map((n) => world.spawn(Cell.with({ n })));
  kernel(world.query(Cell), {}, (_, cell) => void body(cell))();
  return ids.map((id) => world.get(id, Cell)[field]);
}

test('only the first branch whose condition holds has an effect', () => {
  const body = ({ n, x }) =>
    If(n.lessThan(1), () => x.addAssign(1))
      .ElseIf(n.lessThan(2), () => x.addAssign(20))
      .ElseIf(n.lessThan(3), () => x.addAssign(300))
      .Else(() => x.addAssign(4000));
  assert.deepEqual(after('x', body), [1, 20, 300, 4000]);
});

test('an inner If and its Else apply only where the outer one does', () => {
  const body = ({ n, x }) => {
    If(n.greaterThan(1), () => {
      If(n.mod(2).equal(0), () => x.assign(1)).Else(() => x.assign(2));
      x.addAssign(10);
    });
    x.addAssign(100);
  };
  assert.deepEqual(after('x', body), [100, 100, 111, 112]);
});

test('a condition is read once, even if its branch assigns to it', () => {
  const body = ({ on, x }) =>
    If(on, () => {
      on.assign(false);
      x.addAssign(1);
    }).Else(() => x.addAssign(20));
  assert.deepEqual(after('x', body), [1, 1, 1, 1]);
});

test('If guards assignments to conditions, vectors, ids and variables', () => {
  const body = (cell) => {
    const variable = float(5).toVar();
    If(cell.n.equal(2), () => {
      cell.on.assign(false);
      vec2(cell).assign(vec2(7, 8));
      cell.to.assign(entityId);
      variable.mulAssign(2);
    });
    cell.wide.assign(variable);
  };
  assert.deepEqual(
    ['on', 'y', 'to', 'wide'].map((field) => after(field, body)),
    [
      [true, true, false, true],
      [0, 0, 8, 0],
      [null, null, 3, null],
      [5, 5, 10, 5],
    ],
  );
});

test('an assignment under If gives a variable the type that select would', () => {
  const body = ({ n, x, wide }) => {
    const variable = float(0.1).toVar();
    If(n.equal(0), () => variable.assign(x));
    wide.assign(variable);
  };
  assert.deepEqual(after('wide', body), [0, ...new Array(3).fill(Math.fround(0.1))]);
});

test('a body that throws inside If leaves no condition on the next kernel', () => {
  assert.throws(() => after('x', ({ n }) => If(n.equal(0), () => assert.fail('mine'))), /mine/);
  assert.deepEqual(
    after('x', ({ x }) => x.assign(1)),
    [1, 1, 1, 1],
  );
});
