// The enemies' bullets: what both ways of storing them must do, and the pattern that they are fired in.
import { Position, Sprite, Turret, world } from './components.js';
import type { Renderer } from './renderer.js';
import { roll } from './stage.js';

export const BULLET_SECONDS = 5;
export const SHIELD_RADIUS = 46;
export const ARMS = 5;

export interface BulletValues {
  x: number;
  y: number;
  vx: number;
  vy: number;
  left: number;
  curl: number;
  hue: number;
}

/** What one turret fires. Each bullet takes one of the arms and one of the layers of speed, at random. */
export interface Volley {
  x: number;
  y: number;
  bearing: number;
  curl: number;
  hue: number;
  layers: number;
  seed: number;
}

export interface BulletStore {
  readonly count: number;
  launch(count: number, volley: Volley): void;
  /** Moves the bullets, and removes those that expire or reach the shield. Returns how many reached it. */
  advance(dt: number, shieldX: number, shieldY: number): number;
  draw(renderer: Renderer, radius: number, glow: number): void;
  /** Removes all the bullets and returns them. */
  drain(): BulletValues[];
  /** Takes over the bullets of another store. This one must be empty. */
  adopt(drained: BulletValues[]): void;
}

const turrets = world.query(Turret, Position, Sprite);

/** Fires from every turret, at the rate that keeps `wanted` bullets alive. */
export function fireTurrets(store: BulletStore, wanted: number, dt: number): void {
  // The fire goes on when there are too many, or nothing would take their place as they expire.
  // When there are too few, a little more makes up for those that the shield took.
  const perSecond = (store.count < wanted ? 1.05 : 1) * (wanted / BULLET_SECONDS);
  const share = (perSecond * dt) / turrets.count;
  // More bullets get more layers of speed, so the pattern keeps its shape.
  const layers = Math.ceil(wanted / 9000);
  turrets.each((_, { bearing, spin }, { x, y }, { hue }) => {
    // Rounding at random keeps the rate right when a turret's share is less than a bullet.
    const count = Math.floor(share + roll());
    if (count > 0) store.launch(count, { x, y, bearing, curl: spin * -0.25, hue, layers, seed: roll() });
  });
}
