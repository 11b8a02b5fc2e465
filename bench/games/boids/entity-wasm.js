import { World } from 'entity-wasm';
import { float, grid, If, kernel, pack, vec3 } from 'entity-wasm/kernel';
import { Position, spawnMover, Velocity } from '../movers.js';
import { fieldsIn, inPackOrder, instanceIn, tableOf } from '../tables.js';
import { FLOCK, MATRIX_FLOATS } from './rules.js';

const { side, reach, softening, separation, cohesion, alignment, slowest, fastest } = FLOCK;

export function boids({ start }) {
  const world = new World();
  const ids = start().map((boid) => spawnMover(world, boid));
  const matrices = new Float32Array(MATRIX_FLOATS * ids.length);
  const all = world.query(Position, Velocity);
  const flock = grid(all, { cell: reach }, (p) => ({ at: vec3(p) }));

  const steer = kernel(all, {}, (_, p, v) => {
    const [push, offsets, velocities] = [vec3(0).toVar(), vec3(0).toVar(), vec3(0).toVar()];
    const count = float(0).toVar();
    flock.near(vec3(p), reach, (_id, theirPosition, theirVelocity) => {
      const away = vec3(p).sub(vec3(theirPosition));
      push.addAssign(away.mul(float(1).div(away.lengthSq().add(softening))));
      offsets.addAssign(away);
      velocities.addAssign(vec3(theirVelocity));
      count.addAssign(1);
    });
    If(count.greaterThan(0), () => {
      const align = velocities.div(count).sub(vec3(v)).mul(alignment);
      vec3(v).addAssign(push.mul(separation).sub(offsets.div(count).mul(cohesion)).add(align));
    });
  });

  const move = kernel(all, {}, (_, p, v) => {
    const speed = vec3(v).length();
    vec3(v).mulAssign(speed.clamp(slowest, fastest).div(speed));
    vec3(p).assign(vec3(p).add(vec3(v)).mod(side));
  });

  const draw = pack(all, {}, (_, p, v) => {
    const forward = vec3(v).normalize();
    const right = vec3(v.z, 0, v.x.negate()).normalize();
    return [right, 0, forward.cross(right), 0, forward, 0, vec3(p), 1];
  });

  const keyOf = (id) => id - ids[0];
  return {
    systems: { grid: () => flock.update(), steer: () => steer(), move: () => move(), matrices: () => draw(matrices) },
    look: () => ({
      tables: {
        boids: tableOf(ids, keyOf, fieldsIn(world, Position, Velocity)),
        matrices: tableOf(inPackOrder(all), keyOf, instanceIn(matrices, MATRIX_FLOATS)),
      },
    }),
  };
}
