// Bullets as entities.
import { kernel } from 'entity-wasm/kernel';
import { Bullet, Fresh, Life, Position, Velocity, world } from './components.js';
import { blankBullet, SHIELD_RADIUS, type Storm } from './storm.js';

export const bullets = world.query(Position, Velocity, Life, Bullet);
const everyBullet = bullets.includeDisabled();
const fresh = world.query(Position, Velocity, Life, Bullet, Fresh);
const next = blankBullet();

const move = kernel(bullets, { dt: 0 }, ({ dt }, p, v, life, bullet) => {
  const turn = bullet.curl.mul(dt);
  v.x.subAssign(v.y.mul(turn));
  v.y.addAssign(v.x.mul(turn));
  p.x.addAssign(v.x.mul(dt));
  p.y.addAssign(v.y.mul(dt));
  life.left.subAssign(dt);
  return life.left.lessThanEqual(0);
});

const atShield = kernel(bullets, { x: 0, y: 0 }, ({ x, y }, p) => {
  const [dx, dy] = [p.x.sub(x), p.y.sub(y)];
  return dx
    .mul(dx)
    .add(dy.mul(dy))
    .lessThan(SHIELD_RADIUS ** 2);
});

export const worldStorm: Storm = {
  get count() {
    return everyBullet.count;
  },

  spawn(count, launch) {
    world.spawnMany(count, Position, Velocity, Life, Bullet, Fresh);
    fresh.chunks(({ rows }, { x, y }, { x: vx, y: vy }, { left }, { curl, hue }) => {
      for (let k = 0; k < rows.length; k++) {
        const i = rows[k];
        launch(next);
        x[i] = next.x;
        y[i] = next.y;
        vx[i] = next.vx;
        vy[i] = next.vy;
        left[i] = next.left;
        curl[i] = next.curl;
        hue[i] = next.hue;
      }
    });
    fresh.removeAll(Fresh);
  },

  advance(dt, x, y) {
    world.destroyMany(move({ dt }));
    return world.destroyMany(atShield({ x, y }));
  },

  each(visit) {
    everyBullet.chunks(({ rows }, { x, y }, _, { left }, { hue }) => {
      for (let k = 0; k < rows.length; k++) {
        const i = rows[k];
        visit(x[i], y[i], hue[i], left[i]);
      }
    });
  },

  drain() {
    const drained: (typeof next)[] = [];
    everyBullet.each((_, { x, y }, { x: vx, y: vy }, { left }, { curl, hue }) =>
      drained.push({ x, y, vx, vy, left, curl, hue }),
    );
    world.destroyMany(everyBullet.ids());
    return drained;
  },
};
