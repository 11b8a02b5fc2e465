import { ofType } from 'entity-wasm';
import { HEIGHT, Hull, Life, Position, Shape, Sprite, Turret, WIDTH, world } from './components.js';
import type { Renderer } from './renderer.js';
import { stage } from './stage.js';
import { SHIELD_RADIUS, type Storm } from './storm.js';

// A paused game is disabled, and must still be drawn.
const effects = world.query(Position, Sprite, Life).includeDisabled();
const hulls = world.query(Position, Sprite, Hull).includeDisabled();
const turrets = world.query(Position, Sprite, Turret).includeDisabled();
export const ships = world.query(ofType('ship'), Position, Hull).includeDisabled();

export function draw(renderer: Renderer, storm: Storm): void {
  renderer.add(WIDTH / 2, HEIGHT / 2, WIDTH / 2, 0, Shape.SKY, 0, stage().time % 3600);

  // Smaller and dimmer as they get more, or a dense storm would add up to white.
  const density = Math.max(1, storm.count / 6000);
  const [radius, glow] = [7 / density ** 0.25, 1 / density ** 0.3];
  storm.each((x, y, hue, left) => renderer.add(x, y, radius, 0, Shape.GLOW, hue, glow * Math.min(1, left * 0.6)));

  effects.chunks(({ rows }, { x, y }, { size, angle, shape, hue }, { left }) => {
    for (const i of rows) renderer.add(x[i], y[i], size[i], angle[i], shape[i], hue[i], Math.min(1, left[i] * 3));
  });
  hulls.each((_, { x, y }, { size, angle, shape, hue }, { left }) =>
    renderer.add(x, y, size, angle, shape, hue, 2 * left),
  );
  turrets.each((_, { x, y }, { size, angle, shape, hue }) => renderer.add(x, y, size, angle, shape, hue, 1));
  ships.each((_, { x, y }, { left }) => {
    renderer.add(x, y + 24, 20, 0, Shape.GLOW, 0.08, 1);
    renderer.add(x, y, SHIELD_RADIUS / 0.82, 0, Shape.RING, 0.52 * left, 0.55);
  });
  renderer.flush(WIDTH / HEIGHT);
}
