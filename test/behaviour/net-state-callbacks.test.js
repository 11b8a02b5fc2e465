import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, World } from 'entity-wasm';
import { grid, vec2 } from 'entity-wasm/kernel';
import { exportState, importState } from 'entity-wasm/net';
import { Cargo, Health, Position, refuses, refusesUnchanged } from '../support/helpers.js';

/** A state with three sprites and a sprite resource, and a world to import it into. The factory calls `hooks.make`. */
function setUp() {
  const hooks = { make: () => null };
  const Sprite = defineComponent('Sprite', { label: '', mesh: () => hooks.make() });
  const [source, world] = [new World(), new World()];
  for (const x of [1, 2, 3]) source.spawn(Position.with({ x }), Sprite.with({ label: `at ${x}` }));
  source.setResource(Sprite);
  source.setResource(Health.with({ hp: 1 }));
  world.spawn(Position.with({ x: 50 }));
  world.setResource(Health.with({ hp: 9 }));
  const state = exportState(source);
  return { hooks, Sprite, source, world, run: () => importState(world, state, { components: [Sprite] }) };
}

test('factories see the whole old world during importState, and what they do to it leaves no trace', () => {
  const { hooks, Sprite, source, world, run } = setUp();
  const crowd = grid(world.query(Position), { cell: 4 }, (p) => ({ at: vec2(p) }));
  crowd.update();
  hooks.make = () => {
    const nearest = crowd.nearest({ x: 0, y: 0 });
    crowd.update();
    world.spawn(Cargo);
    return [world.getResource(Health).hp, world.get(nearest, Position).x];
  };
  run();
  const meshes = [...[1, 2, 3].map((id) => world.get(id, Sprite)), world.getResource(Sprite)].map(({ mesh }) => mesh);
  assert.deepEqual(meshes, Array(4).fill([9, 50]));
  assert.deepEqual([new Set(meshes).size, world.checksum()], [4, source.checksum()]);
});

test('a factory that throws during importState leaves the world as it was', () => {
  const { hooks, world, run } = setUp();
  const fields = world.get(1, Position);
  hooks.make = () => assert.fail('no mesh');
  assert.throws(run, /no mesh/);
  assert.deepEqual([world.count, fields.x], [1, 50]);
});

test('importState refuses an objects.load that is async', () => {
  const world = new World();
  world.spawnObject('ship', {});
  const objects = { load: async (data) => data };
  refusesUnchanged(world, 'INVALID_ARGUMENT', () => importState(world, exportState(world), { objects }), /promise/);
});

test('an argument after the options of a state is refused', () => {
  const world = new World();
  world.spawn();
  refuses('INVALID_ARGUMENT', () => exportState(world, {}, {}), /^exportState:/);
  refusesUnchanged(
    world,
    'INVALID_ARGUMENT',
    () => importState(world, exportState(new World()), {}, {}),
    /^importState:/,
  );
});
