// The same bullets as plain objects in a Map, for comparison. They are outside the world, so a rewind needs
// its own copy of them.

import { ARMS, BULLET_SECONDS, type BulletStore, type BulletValues, SHIELD_RADIUS } from './bullets.js';
import { Shape } from './components.js';

/** Each bullet knows its id, because a loop over `values()` is much faster than `forEach` or one over the entries. */
const bullets = new Map<number, BulletValues & { id: number }>();
let nextId = 1;

const FLOATS_PER_BULLET = 7;

/** Bullets are made only here, so that all have one shape, which the engine is fastest with. */
function add(x: number, y: number, vx: number, vy: number, left: number, curl: number, hue: number): void {
  const id = nextId++;
  bullets.set(id, { id, x, y, vx, vy, left, curl, hue });
}

export const mapStore: BulletStore = {
  get count() {
    return bullets.size;
  },

  launch(count, { x, y, bearing, curl, hue, layers }) {
    for (let i = 0; i < count; i++) {
      const layer = Math.floor(Math.random() * layers) / layers;
      const heading = bearing + (Math.floor(Math.random() * ARMS) * 2 * Math.PI) / ARMS + layer * 0.4;
      const speed = 120 + 70 * layer;
      add(x, y, speed * Math.cos(heading), speed * Math.sin(heading), BULLET_SECONDS, curl, hue + layer * 0.12);
    }
  },

  advance(dt, x, y) {
    const reach = SHIELD_RADIUS ** 2;
    let hits = 0;
    for (const bullet of bullets.values()) {
      const turn = bullet.curl * dt;
      bullet.vx -= bullet.vy * turn;
      bullet.vy += bullet.vx * turn;
      bullet.x += bullet.vx * dt;
      bullet.y += bullet.vy * dt;
      bullet.left -= dt;
      const dx = bullet.x - x;
      const dy = bullet.y - y;
      const hit = bullet.left > 0 && dx * dx + dy * dy < reach;
      if (hit) hits++;
      if (hit || bullet.left <= 0) bullets.delete(bullet.id);
    }
    return hits;
  },

  draw(renderer, radius, glow) {
    const out = renderer.reserve(bullets.size);
    let at = 0;
    for (const { x, y, hue, left } of bullets.values()) {
      out[at++] = x;
      out[at++] = y;
      out[at++] = radius;
      out[at++] = 0;
      out[at++] = Shape.GLOW;
      out[at++] = hue;
      out[at++] = glow * Math.min(1, left * 0.6);
    }
  },

  drain() {
    const drained = Array.from(bullets.values(), ({ id: _, ...values }) => values);
    bullets.clear();
    return drained;
  },

  adopt(drained) {
    for (const { x, y, vx, vy, left, curl, hue } of drained) add(x, y, vx, vy, left, curl, hue);
  },
};

/** Numbers in a reused array, since cloning the objects would be slower and make the comparison unfair. */
export function copyMap(reuse?: Float32Array): Float32Array {
  const length = bullets.size * FLOATS_PER_BULLET;
  const bytes = length * Float32Array.BYTES_PER_ELEMENT;
  const fits = reuse && reuse.buffer.byteLength >= bytes && reuse.buffer.byteLength <= 2 * bytes;
  const out = new Float32Array(fits ? reuse.buffer : new ArrayBuffer(Math.ceil(1.1 * bytes)), 0, length);
  let at = 0;
  for (const { x, y, vx, vy, left, curl, hue } of bullets.values()) {
    out[at++] = x;
    out[at++] = y;
    out[at++] = vx;
    out[at++] = vy;
    out[at++] = left;
    out[at++] = curl;
    out[at++] = hue;
  }
  return out;
}

export function restoreMap(copy: Float32Array): void {
  bullets.clear();
  for (let at = 0; at < copy.length; at += FLOATS_PER_BULLET) {
    add(copy[at], copy[at + 1], copy[at + 2], copy[at + 3], copy[at + 4], copy[at + 5], copy[at + 6]);
  }
}
