import { defineComponent, f32, World } from 'entity-wasm';
import { grid, kernel, vec3 } from 'entity-wasm/kernel';
import { Position, spawnMover, Velocity } from '../movers.js';
import { fieldsIn, tableOf } from '../tables.js';
import { SOFTENING } from './rules.js';

const Body = defineComponent('Body', { mass: f32(1) });

export function nBody({ start }) {
  const world = new World();
  const ids = start().map((body) => spawnMover(world, body, Body.with({ mass: body.mass })));
  const movers = world.query(Position, Velocity);
  // A cell is about the usual reach, which here is the whole cloud.
  const cloud = grid(world.query(Position, Body), { cell: 1000 }, (p) => ({ at: vec3(p) }));

  const attract = kernel(movers, {}, (_, p, v) => {
    const pull = vec3(0).toVar();
    cloud.near(vec3(p), Infinity, (_id, theirPosition, { mass }) => {
      const to = vec3(theirPosition).sub(vec3(p));
      const squared = to.lengthSq().add(SOFTENING);
      pull.addAssign(to.mul(mass.div(squared.mul(squared.sqrt()))));
    });
    vec3(v).addAssign(pull);
  });

  const move = kernel(movers, {}, (_, p, v) => {
    vec3(p).addAssign(vec3(v));
  });

  return {
    systems: {
      gravity() {
        cloud.update();
        attract();
      },
      move: () => move(),
    },
    look: () => ({ tables: { bodies: tableOf(ids, (id) => id - ids[0], fieldsIn(world, Position, Velocity)) } }),
  };
}
