// The world that is rolled back here, and saved and loaded in the suites net and worlds.
import { defineComponent, f32 } from 'entity-wasm';
import { markedPlaces, startX } from './workloads.js';

export const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
export const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });
export const components = [Position, Velocity];

export const marked = (list) => markedPlaces(list.length).map((place) => list[place]);

/** The query for a world's movers, and what the entries do with them. */
export function moversIn(world) {
  const movers = world.query(Position, Velocity);

  function populate(size) {
    const ids = world.spawnMany(size, Position, Velocity);
    movers.each((id, position, velocity) => {
      position.x = startX(id);
      position.y = id / 7;
      velocity.x = id % 5;
    });
    return ids;
  }

  function shift(ids, by) {
    for (const id of ids) world.get(id, Position).x += by;
  }

  function sumOfX() {
    let sum = 0;
    movers.chunks(({ rows }, { x }) => {
      for (let k = 0; k < rows.length; k++) sum += x[rows[k]];
    });
    return sum;
  }

  return { movers, populate, shift, sumOfX };
}
