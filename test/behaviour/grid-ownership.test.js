// A grid's memory goes when the grid does, and stays while something refers to it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { not, World } from 'entity-wasm';
import { float, grid, kernel, vec2 } from 'entity-wasm/kernel';
import { collect, Frozen, Position, refuses, Velocity } from '../support/helpers.js';

function rowOf(count, config) {
  const world = new World(config);
  for (let x = 0; x < count; x++) world.spawn(Position.with({ x }), Velocity);
  return world;
}

function updatedGrid(world) {
  const made = grid(world.query(Position), { cell: 2 }, (p) => ({ at: vec2(p) }));
  made.update();
  return made;
}

test('a new grid in each frame of one synchronous loop does not fill the world', () => {
  const world = rowOf(2000, { maxMemory: 2 ** 22 });
  for (let frame = 0; frame < 200; frame++) assert.equal(updatedGrid(world).nearest({ x: frame, y: 0 }), frame + 1);
});

test('grids that are kept, if only by a kernel, answer as before while others come and go', async () => {
  const world = rowOf(2000, { maxMemory: 2 ** 22 });
  const [first, second] = [updatedGrid(world), updatedGrid(world)];
  const counterOver = (...grids) =>
    kernel(world.query(Position), {}, (_, p) => {
      const met = float(0).toVar();
      for (const each of grids) each.near(vec2(p), 1, () => met.addAssign(1));
      return met.sum();
    });
  const countNeighbours = counterOver(updatedGrid(world), updatedGrid(world));
  const questions = [countNeighbours, () => first.pairsWith(second, 1), () => first.within({ x: 9, y: 0 }, 2)];
  const answers = questions.map((ask) => ask());
  assert.equal(answers[0], 4 * 1999);
  await collect();
  for (const [i, ask] of questions.entries()) {
    for (let frame = 0; frame < 40; frame++) updatedGrid(world);
    assert.deepEqual(ask(), answers[i]);
  }
  second.update();
  assert.deepEqual(questions[1](), answers[1]);
});

test('the error for a stale grid gives its name, or else its query', () => {
  const world = rowOf(1);
  const sphere = (p) => ({ at: vec2(p) });
  const fresh = updatedGrid(world);
  const named = grid(world.query(Position), { cell: 1, name: 'walls' }, sphere);
  const unnamed = grid(world.query(Position, not(Frozen)), { cell: 1 }, sphere);
  refuses('GRID_STALE', () => fresh.pairsWith(named), /"walls"/);
  refuses('GRID_STALE', () => unnamed.pairsWith(fresh), /Position, not\(Frozen\)/);
  const search = kernel(world.query(Position), {}, (_, p) => fresh.nearest(vec2(p)).equal(named.nearest(vec2(p))));
  refuses('GRID_STALE', search, /"walls"/);
  refuses('INVALID_ARGUMENT', () => grid(world.query(Position), { cell: 1, name: 1 }, sphere), /name/);
});

test('inBox takes any two opposite corners', () => {
  const row = updatedGrid(rowOf(10));
  for (const [x, y] of [
    [2, -1],
    [4, -1],
    [2, 1],
    [4, 1],
  ]) {
    assert.deepEqual([...row.inBox({ x, y }, { x: 6 - x, y: -y })], [3, 4, 5]);
  }
});
