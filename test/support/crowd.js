// Worlds with many kinds of entity, where the choice of a page shows in loop order and in memory.
import { defineComponent, f32 } from 'entity-wasm';
import { seeded } from '../../bench/random.js';
import { Position, tags } from './helpers.js';
import { loopOrder } from './lists.js';

export const KINDS = Array.from({ length: 40 }, (_, i) => defineComponent(`Kind${i}`, { n: f32(i) }));
export const MARKS = tags(3);

/** The ids of all entities in storage order, a list for each page. */
export function pagesOf(world) {
  const pages = [];
  const all = world.query().includeDisabled();
  all.chunks(({ rows, ids }) => pages.push(Array.from(rows, (row) => ids[row])));
  return pages;
}

/** Spawns and changes about 16,000 entities of 40 kinds in 8 frames, and returns the order that `each` then has. */
export function play(world, beforeFrame = () => {}) {
  const random = seeded(1);
  for (let frame = 0; frame < 8; frame++) {
    beforeFrame(world, frame);
    for (let i = 0; i < 2000; i++) {
      const kind = random(KINDS.length);
      if (kind % 2 === 0) world.spawnObject(`type ${kind}`, {}, Position);
      else world.spawn(Position, KINDS[kind]);
    }
    world.spawnMany(100, Position, KINDS[frame]);
    const some = () => Array.from({ length: 100 }, () => 1 + random(2100 * (frame + 1)));
    for (const id of some()) if (world.isAlive(id)) world.add(id, MARKS[id % MARKS.length]);
    for (const id of some()) world.remove(id, KINDS[id % KINDS.length]);
    world.destroyMany(some());
    world.query(KINDS[frame]).addAll(MARKS[0]);
    world.query(KINDS[frame + 1]).removeAll(MARKS[1]);
  }
  return loopOrder(world.query(Position));
}
