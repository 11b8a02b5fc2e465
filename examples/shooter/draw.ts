import { pack } from 'entity-wasm/systems';
import { type BulletStore, SHIELD_RADIUS } from './bullets.js';
import { HEIGHT, Hull, Life, Position, Shape, Sprite, Turret, WIDTH, world } from './components.js';
import type { Renderer } from './renderer.js';
import { ships } from './ship.js';
import { stage } from './stage.js';

// A paused game is disabled, and must still be drawn.
const effects = world.query(Position, Sprite, Life).includeDisabled();
const hulls = world.query(Position, Sprite, Hull).includeDisabled();
const turrets = world.query(Position, Sprite, Turret).includeDisabled();

const packEffects = pack(effects, {}, (_, { x, y }, { size, angle, shape, hue }, life) => {
  'use kernel';
  return [x, y, size, angle, shape, hue, Math.min(life.left * 3, 1)];
});
const packHulls = pack(hulls, {}, (_, { x, y }, { size, angle, shape, hue }, hull) => {
  'use kernel';
  return [x, y, size, angle, shape, hue, hull.left * 2];
});
const packTurrets = pack(turrets, {}, (_, { x, y }, { size, angle, shape, hue }) => {
  'use kernel';
  return [x, y, size, angle, shape, hue, 1];
});

export function draw(renderer: Renderer, store: BulletStore): void {
  renderer.add(WIDTH / 2, HEIGHT / 2, WIDTH / 2, 0, Shape.SKY, 0, stage().time % 3600);

  // Smaller and dimmer as they get more, or they would add up to white.
  const density = Math.max(1, store.count / 6000);
  store.draw(renderer, 7 / density ** 0.25, 1 / density ** 0.3);

  packEffects(renderer.reserve(effects.count));
  packHulls(renderer.reserve(hulls.count));
  packTurrets(renderer.reserve(turrets.count));
  ships.each((_, { x, y }, { left }) => {
    renderer.add(x, y + 24, 20, 0, Shape.GLOW, 0.08, 1);
    renderer.add(x, y, SHIELD_RADIUS / 0.82, 0, Shape.RING, 0.52 * left, 0.55);
  });
  renderer.flush(WIDTH / HEIGHT);
}
