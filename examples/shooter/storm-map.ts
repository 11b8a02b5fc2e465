// The same bullets as plain objects in a Map, for comparison. They are outside the world, so no rewind or save has them.
import { Shape } from './components.js';
import { ARMS, BULLET_SECONDS, type BulletValues, SHIELD_RADIUS, type Storm } from './storm.js';

const bullets = new Map<number, BulletValues>();
let nextId = 1;

export const mapStorm: Storm = {
  get count() {
    return bullets.size;
  },

  launch(count, { x, y, bearing, curl, hue, layers }) {
    for (let i = 0; i < count; i++) {
      const layer = Math.floor(Math.random() * layers) / layers;
      const heading = bearing + (Math.floor(Math.random() * ARMS) * 2 * Math.PI) / ARMS + layer * 0.4;
      const speed = 120 + 70 * layer;
      const [vx, vy] = [speed * Math.cos(heading), speed * Math.sin(heading)];
      bullets.set(nextId++, { x, y, vx, vy, left: BULLET_SECONDS, curl, hue: hue + layer * 0.12 });
    }
  },

  advance(dt, x, y) {
    const reach = SHIELD_RADIUS ** 2;
    let hits = 0;
    bullets.forEach((bullet, id) => {
      const turn = bullet.curl * dt;
      bullet.vx -= bullet.vy * turn;
      bullet.vy += bullet.vx * turn;
      bullet.x += bullet.vx * dt;
      bullet.y += bullet.vy * dt;
      bullet.left -= dt;
      const [dx, dy] = [bullet.x - x, bullet.y - y];
      const hit = bullet.left > 0 && dx * dx + dy * dy < reach;
      if (hit) hits++;
      if (hit || bullet.left <= 0) bullets.delete(id);
    });
    return hits;
  },

  draw(renderer, radius, glow) {
    for (const { x, y, hue, left } of bullets.values()) {
      renderer.add(x, y, radius, 0, Shape.GLOW, hue, glow * Math.min(1, left * 0.6));
    }
  },

  drain() {
    const drained = [...bullets.values()];
    bullets.clear();
    return drained;
  },

  adopt(drained) {
    for (const bullet of drained) bullets.set(nextId++, bullet);
  },
};
