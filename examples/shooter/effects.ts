// Sparks and explosions, and the flight of whatever has a sprite and a short life.
import { kernel, random, vec2 } from 'entity-wasm/systems';
import { Hull, Life, Position, Shape, Sprite, Velocity, world } from './components.js';

interface Burst {
  count: number;
  speed: number;
  hue: number;
}

const hulls = world.query(Position, Hull, Sprite);
const effects = world.query(Position, Velocity, Life, Sprite);

export function spawnSparks({ x, y }: { x: number; y: number }, seed: number, { count, speed, hue }: Burst): void {
  'use kernel';
  for (let i = 0; i < count; i++) {
    const velocity = vec2(random(seed) * speed, 0).rotate(random(seed) * 2 * Math.PI);
    world.spawn(
      Position.with({ x, y }),
      Velocity.with({ x: velocity.x, y: velocity.y }),
      Life.with({ left: 0.25 + random(seed) * 0.4 }),
      Sprite.with({ size: 10, hue }),
    );
  }
}

/** Returns those whose life has ended. */
export const moveEffects = kernel(effects, { dt: 0 }, ({ dt }, p, v, life, sprite) => {
  'use kernel';
  p.x += v.x * dt;
  p.y += v.y * dt;
  if (sprite.shape === Shape.RING) sprite.size += 420 * dt;
  life.left -= dt;
  return life.left <= 0;
});

/** Makes an explosion for each entity that has no hull left, and returns those. */
export const explodeWrecks = kernel(hulls, { seed: 0 }, ({ seed }, { x, y }, hull, { hue }) => {
  'use kernel';
  if (hull.left > 0) return false;
  spawnSparks({ x, y }, seed, { count: 70, speed: 520, hue });
  const ring = Sprite.with({ shape: Shape.RING, size: 30, hue });
  world.spawn(Position.with({ x, y }), Velocity, Life.with({ left: 0.5 }), ring);
  return true;
});
