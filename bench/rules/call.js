// Our entry for the cost of one call, which the suite "threads" also runs.
import { defineComponent, f32, World } from 'entity-wasm';
import { kernel, vec2 } from 'entity-wasm/kernel';
import { columnTools } from '../kernels/columns.js';
import { signAt } from './workloads.js';

const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });

export function call(workload) {
  const world = new World();
  const { spawnRows, look } = columnTools(world);
  const { x, y, vx, vy } = workload.start();
  const ids = spawnRows([Position, { x, y }], [Velocity, { x: vx, y: vy }]);
  const move = kernel(world.query(Position, Velocity), { dt: 0 }, ({ dt }, p, v) => {
    vec2(p).addAssign(vec2(v).mul(dt));
  });
  let steps = 0;
  return { step: () => move({ dt: signAt(++steps) }), digest: () => look(ids, Position, 'x', 'y') };
}
