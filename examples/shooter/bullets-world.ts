// Bullets as entities.
import { kernel, pack, random, vec2 } from 'entity-wasm/systems';
import { ARMS, BULLET_SECONDS, type BulletStore, type BulletValues, SHIELD_RADIUS, type Volley } from './bullets.js';
import { Bullet, Life, Position, Shape, Velocity, world } from './components.js';

const bullets = world.query(Position, Velocity, Life, Bullet);
export const everyBullet = bullets.includeDisabled();

const VOLLEY: Volley = { x: 0, y: 0, bearing: 0, curl: 0, hue: 0, layers: 1, seed: 0 };

const aim = kernel(bullets, VOLLEY, ({ x, y, bearing, curl, hue, layers, seed }, p, v, life, bullet) => {
  'use kernel';
  const arm = Math.floor(random(seed) * ARMS);
  const layer = Math.floor(random(seed) * layers) / layers;
  const heading = bearing + (arm * 2 * Math.PI) / ARMS + layer * 0.4;
  const speed = 120 + 70 * layer;
  p.x = x;
  p.y = y;
  v.x = speed * Math.cos(heading);
  v.y = speed * Math.sin(heading);
  life.left = BULLET_SECONDS;
  bullet.curl = curl;
  bullet.hue = hue + layer * 0.12;
});

const move = kernel(bullets, { dt: 0, x: 0, y: 0 }, ({ dt, x, y }, p, v, life, bullet) => {
  'use kernel';
  const turn = bullet.curl * dt;
  v.x -= v.y * turn;
  v.y += v.x * turn;
  p.x += v.x * dt;
  p.y += v.y * dt;
  life.left -= dt;
  return { expired: life.left <= 0, atShield: vec2(p).distance({ x, y }) < SHIELD_RADIUS };
});

const packSprites = pack(everyBullet, { radius: 0, glow: 0 }, ({ radius, glow }, { x, y }, _, { left }, { hue }) => {
  'use kernel';
  return [x, y, radius, 0, Shape.GLOW, hue, glow * Math.min(1, left * 0.6)];
});

export const worldStore: BulletStore = {
  get count() {
    return everyBullet.count;
  },

  launch(count, volley) {
    aim(volley, world.spawnMany(count, Position, Velocity, Life, Bullet));
  },

  advance(dt, x, y) {
    const { expired, atShield } = move({ dt, x, y });
    world.destroyMany(expired);
    return world.destroyMany(atShield);
  },

  draw(renderer, radius, glow) {
    packSprites(renderer.reserve(everyBullet.count), { radius, glow });
  },

  drain() {
    const drained: BulletValues[] = [];
    everyBullet.each((_, { x, y }, { x: vx, y: vy }, { left }, { curl, hue }) =>
      drained.push({ x, y, vx, vy, left, curl, hue }),
    );
    world.destroyMany(everyBullet.ids());
    return drained;
  },

  adopt(drained) {
    world.spawnMany(drained.length, Position, Velocity, Life, Bullet);
    let next = 0;
    everyBullet.each((_, p, v, life, bullet) => {
      const { x, y, vx, vy, left, curl, hue } = drained[next++];
      [p.x, p.y, v.x, v.y, life.left, bullet.curl, bullet.hue] = [x, y, vx, vy, left, curl, hue];
    });
  },
};
