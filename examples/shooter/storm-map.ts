// The same bullets as plain objects in a Map, for comparison. They are outside the world, so no rewind or save has them.
import { type BulletValues, blankBullet, SHIELD_RADIUS, type Storm } from './storm.js';

const bullets = new Map<number, BulletValues>();
let nextId = 1;

export const mapStorm: Storm = {
  get count() {
    return bullets.size;
  },

  spawn(count, launch) {
    for (let i = 0; i < count; i++) {
      const bullet = blankBullet();
      launch(bullet);
      bullets.set(nextId++, bullet);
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

  each(visit) {
    for (const { x, y, hue, left } of bullets.values()) visit(x, y, hue, left);
  },

  drain() {
    const drained = [...bullets.values()];
    bullets.clear();
    return drained;
  },
};
