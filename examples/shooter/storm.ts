// The enemies' bullets: what both ways of storing them must do, and the pattern that they are fired in.
import { Position, Sprite, Turret, world } from './components.js';
import { stage } from './stage.js';

const BULLET_SECONDS = 5;
export const SHIELD_RADIUS = 46;

export interface BulletValues {
  x: number;
  y: number;
  vx: number;
  vy: number;
  left: number;
  curl: number;
  hue: number;
}

/** Fills in the next bullet's values. */
export type Launcher = (bullet: BulletValues) => void;
export type BulletVisitor = (x: number, y: number, hue: number, left: number) => void;

export interface Storm {
  readonly count: number;
  spawn(count: number, launch: Launcher): void;
  /** Moves the bullets, and removes those that expire or reach the shield. Returns how many reached it. */
  advance(dt: number, shieldX: number, shieldY: number): number;
  each(visit: BulletVisitor): void;
  /** Removes all the bullets and returns them. */
  drain(): BulletValues[];
}

export const blankBullet = (): BulletValues => ({ x: 0.5, y: 0.5, vx: 0.5, vy: 0.5, left: 0.5, curl: 0.5, hue: 0.5 });

const ARMS = 5;
const turrets = world.query(Turret, Position, Sprite);

/** Fires from the turrets in turn, at the rate that keeps `wanted` bullets alive. */
export function sustain(storm: Storm, wanted: number, dt: number): void {
  const muzzles: { x: number; y: number; angle: number; spin: number; hue: number }[] = [];
  turrets.each((_, { bearing, spin }, { x, y }, { hue }) => muzzles.push({ x, y, angle: bearing, spin, hue }));
  const count = Math.min(wanted - storm.count, Math.ceil((1.05 * wanted * dt) / BULLET_SECONDS));
  if (muzzles.length === 0 || count <= 0) return;
  const state = stage();
  // A denser storm gets more layers of speed, and so keeps its shape.
  const layers = Math.ceil(wanted / 9000);
  let { fired } = state;
  storm.spawn(count, (bullet) => {
    const { x, y, angle, spin, hue } = muzzles[fired % muzzles.length];
    const turn = Math.floor(fired++ / muzzles.length);
    const layer = (Math.floor(turn / ARMS) % layers) / layers;
    const heading = angle + ((turn % ARMS) * 2 * Math.PI) / ARMS + layer * 0.4;
    const speed = 120 + 70 * layer;
    bullet.x = x;
    bullet.y = y;
    bullet.vx = speed * Math.cos(heading);
    bullet.vy = speed * Math.sin(heading);
    bullet.left = BULLET_SECONDS;
    bullet.curl = spin * -0.25;
    bullet.hue = hue + layer * 0.12;
  });
  state.fired = fired;
}
