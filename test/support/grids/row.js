import { defineComponent, f32, World } from 'entity-wasm';
import { grid, vec2 } from 'entity-wasm/kernel';

export const Disc = defineComponent('Disc', { x: f32(), y: f32(), radius: f32() });
export const ORIGIN = { x: 0, y: 0 };

export const list = (...ids) => Uint32Array.from(ids);
export const discOf = (disc) => ({ at: vec2(disc), radius: disc.radius });
export const gridOf = (query, cell = 2) => grid(query, { cell }, discOf);

/** A world with a Disc of each of these values, and an updated grid of them. */
export function discs(values, parts = [], config = { initialMemory: 2 ** 18 }) {
  const world = new World(config);
  for (const each of values) world.spawn(Disc.with(each), ...parts);
  const query = world.query(Disc, ...parts);
  const crowd = gridOf(query);
  crowd.update();
  return { world, query, crowd };
}

/** As `discs`, with each entity at the x that is its id. */
export function row(count, parts, config) {
  const values = Array.from({ length: count }, (_, i) => ({ x: i + 1 }));
  return discs(values, parts, config);
}
