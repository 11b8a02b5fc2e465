import { defineComponent, f32, World } from 'entity-wasm';
import { float, grid, kernel, pack, vec2 } from 'entity-wasm/kernel';
import { hostAt, MOST_RADIUS, NEAR_REACH, PROBE, pairSet } from './rules.js';

const Circle = defineComponent('Circle', { x: f32(0), y: f32(0), radius: f32(0) });
const Crowding = defineComponent('Crowding', { x: f32(0), y: f32(0), count: f32(0) });

/** `update()` moves the probe and updates the grid. */
function field({ start }, reach, ...parts) {
  const world = new World();
  const { x, y, radius } = start();
  const ids = Array.from(x, (_, n) => world.spawn(Circle.with({ x: x[n], y: y[n], radius: radius[n] }), ...parts));
  const cell = reach + 2 * MOST_RADIUS;
  const circles = grid(world.query(Circle), { cell }, (circle) => ({ at: vec2(circle), radius: circle.radius }));
  let steps = 0;
  function update() {
    const host = hostAt(++steps, ids.length);
    world.set(ids[PROBE], Circle, { x: x[host], y: y[host] });
    circles.update();
  }
  return { world, ids, circles, update };
}

export function pairs(workload) {
  const { ids, circles, update } = field(workload, 0);
  let found = new Uint32Array();
  function step() {
    update();
    found = circles.pairs();
  }
  return { step, digest: () => pairSet(found, ids[0]) };
}

export function near(workload) {
  const { world, ids, circles, update } = field(workload, NEAR_REACH, Crowding);
  const gather = kernel(world.query(Circle, Crowding), {}, (_, circle, crowding) => {
    const [offsets, count] = [vec2(0).toVar(), float(0).toVar()];
    circles.near(vec2(circle), circle.radius.add(NEAR_REACH), (_id, other) => {
      offsets.addAssign(vec2(circle).sub(vec2(other)));
      count.addAssign(1);
    });
    vec2(crowding).assign(offsets);
    crowding.count.assign(count);
  });
  const copySums = pack(world.query(Crowding), {}, (_, crowding) => [vec2(crowding), crowding.count]);
  function step() {
    update();
    gather();
  }
  function digest() {
    const sums = new Float32Array(3 * ids.length);
    copySums(sums, {}, ids);
    return sums;
  }
  return { step, digest };
}
