// Bullets as entities.
import { kernel, pack, random, vec2 } from 'entity-wasm/kernel';
import { Bullet, Life, Position, Shape, Velocity, world } from './components.js';
import { ARMS, BULLET_SECONDS, type BulletValues, SHIELD_RADIUS, type Storm, type Volley } from './storm.js';

const bullets = world.query(Position, Velocity, Life, Bullet);
export const everyBullet = bullets.includeDisabled();

const VOLLEY: Volley = { x: 0, y: 0, bearing: 0, curl: 0, hue: 0, layers: 1, seed: 0 };

const aim = kernel(bullets, VOLLEY, ({ x, y, bearing, curl, hue, layers, seed }, p, v, life, bullet) => {
  const arm = random(seed).mul(ARMS).floor();
  const layer = random(seed).mul(layers).floor().div(layers);
  const heading = bearing.add(arm.mul((2 * Math.PI) / ARMS)).add(layer.mul(0.4));
  vec2(p).assign(vec2(x, y));
  vec2(v).assign(vec2(layer.mul(70).add(120), 0).rotate(heading));
  life.left.assign(BULLET_SECONDS);
  bullet.curl.assign(curl);
  bullet.hue.assign(hue.add(layer.mul(0.12)));
});

const move = kernel(bullets, { dt: 0, x: 0, y: 0 }, ({ dt, x, y }, p, v, life, bullet) => {
  const turn = bullet.curl.mul(dt);
  v.x.subAssign(v.y.mul(turn));
  v.y.addAssign(v.x.mul(turn));
  vec2(p).addAssign(vec2(v).mul(dt));
  life.left.subAssign(dt);
  return { expired: life.left.lessThanEqual(0), atShield: vec2(p).distance(vec2(x, y)).lessThan(SHIELD_RADIUS) };
});

const packSprites = pack(everyBullet, { radius: 0, glow: 0 }, ({ radius, glow }, p, _, { left }, { hue }) => {
  const brightness = left.mul(0.6).min(1).mul(glow);
  return [vec2(p), radius, 0, Shape.GLOW, hue, brightness];
});

export const worldStorm: Storm = {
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
