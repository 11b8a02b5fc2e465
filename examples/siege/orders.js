// Orders. Units that are sent somewhere share a flag, which is an entity, and follow a flow field to it.
import { ref } from 'entity-wasm';
import { count, kernel, vec2 } from 'entity-wasm/systems';
import { Flag, Order, Position, Unit, Velocity } from './components.js';
import { flowField, tileOf } from './map.js';

/** @import { World } from 'entity-wasm' */
/** @import { Point } from './map.js' */

/** The share of its speed at which a unit closes up, once it is within its flag's radius. */
const SETTLING = 0.5;
/** @type {(units: number) => number} */
const radiusFor = (units) => 1 + Math.sqrt(units) / 3;

/**
 * @param {World} world
 * @param {number} size
 * @param {Uint8Array} walls
 */
export function ordersIn(world, size, walls) {
  const flags = world.query(Position, Flag);
  /** By the tile that each leads to. They follow from the flags, so a load or a rollback need not bring them. */
  let flows = new Map();

  const uniforms = { flag: ref(), flowX: new Float32Array(0), flowY: new Float32Array(0) };
  const follow = kernel(world.query(Position, Velocity, Unit, Order), uniforms, (u, p, v, unit, { flag }) => {
    'use kernel';
    const [goal, ground] = [world.get(flag, Position), world.get(flag, Flag)];
    if (flag !== u.flag || !goal || !ground) return;
    const line = vec2(goal).sub(p);
    const isFar = line.length() > ground.radius;
    // On its way a unit attacks what is in range, but chases nothing.
    const enemy = world.get(unit.target, Position);
    if (enemy && !isFar) return count(true);
    if (enemy && vec2(p).distance(enemy) > unit.range) unit.target = null;
    // A flow field has only eight directions, which would draw a crowd into single file. So a unit heads straight for
    // the flag wherever the field leads that way along both axes.
    const flow = vec2(u.flowX[tileOf(size, p)], u.flowY[tileOf(size, p)]);
    const way = flow.x * line.x > 0 && flow.y * line.y > 0 ? line.normalize() : flow;
    const pace = isFar ? 1 : SETTLING;
    way.mul(pace).add(v).copyTo(v);
    return count(true);
  });

  function dropIdleFlags() {
    for (const flag of flags.ids()) if (world.referrers(flag, Order).length === 0) world.destroy(flag);
  }

  return {
    /** Steers the units that have an order, and takes down the flags that none follows. */
    obey() {
      const known = flows;
      flows = new Map();
      flags.each((flag, p, ground) => {
        const tile = tileOf(size, p);
        const flow = known.get(tile) ?? flowField(size, walls, [tile]);
        flows.set(tile, flow);
        const followers = follow({ flag, flowX: flow.x, flowY: flow.y });
        ground.radius = radiusFor(followers);
        if (followers === 0) world.destroy(flag);
      });
    },

    /**
     * Sends units to a point, or with `null` against the enemy's towers. Gives false if no unit can stand there.
     * @param {Iterable<number>} ids
     * @param {Point | null} point
     */
    order(ids, point) {
      const units = [...ids].filter((id) => world.has(id, Unit));
      if (point === null) {
        for (const id of units) world.remove(id, Order);
        dropIdleFlags();
        return true;
      }
      // It is tested as it will be stored, or rounding could put the flag in a wall.
      const at = { x: Math.fround(point.x), y: Math.fround(point.y) };
      if (!(at.x >= 0 && at.x < size && walls[tileOf(size, at)] === 0)) return false;
      const flag = world.spawn(Position.with(at), Flag.with({ radius: radiusFor(units.length) }));
      for (const id of units) world.getOrAdd(id, Order).flag = flag;
      dropIdleFlags();
      return true;
    },
  };
}
