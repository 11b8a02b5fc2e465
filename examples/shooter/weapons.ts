// The ship's shots and missiles.
import { ofType } from 'entity-wasm';
import { entityId, grid, kernel, random, vec2 } from 'entity-wasm/systems';
import {
  Guns,
  HEIGHT,
  Homing,
  Hull,
  Life,
  Position,
  Shape,
  Sprite,
  Velocity,
  Weapon,
  WIDTH,
  world,
} from './components.js';
import { explodeWrecks, moveEffects, spawnSparks } from './effects.js';
import { roll, spawnOnStage, stage } from './stage.js';

const enemies = world.query(ofType('enemy'), Position, Hull, Sprite);
const missiles = world.query(Homing, Position, Velocity, Sprite);
const weapons = world.query(Weapon, Position);

const ENEMY_RADIUS = 44;
const enemyGrid = grid(enemies, { cell: 2 * ENEMY_RADIUS }, (p) => {
  'use kernel';
  return { at: p, radius: ENEMY_RADIUS };
});

/** When an enemy dies, every ref to it is empty, with no bookkeeping here. */
const chase = kernel(missiles, { dt: 0, seed: 0 }, ({ dt, seed }, homing, p, v, sprite) => {
  'use kernel';
  const goal = world.get(homing.target, Position);
  if (goal) {
    const wanted = vec2(goal).sub(p).normalize().mul(640);
    const velocity = vec2(v).lerp(wanted, 2.6 * dt);
    velocity.copyTo(v);
  } else {
    // Looking from anywhere on the field spreads the missiles over the enemies.
    homing.target = enemyGrid.nearest({ x: random(seed) * WIDTH, y: random(seed) * HEIGHT });
  }
  sprite.angle = Math.atan2(v.y, v.x);
  spawnSparks(p, seed, { count: 1, speed: 30, hue: 0.08 });
});

const strike = kernel(weapons, { seed: 0 }, ({ seed }, { damage }, p) => {
  'use kernel';
  const hull = world.get(enemyGrid.nearest(p, 0), Hull);
  if (!hull) return;
  hull.left -= damage;
  spawnSparks(p, seed, { count: 4, speed: 260, hue: 0.12 });
  world.destroy(entityId());
});

export function fire(ship: number, withMissiles: boolean, dt: number): void {
  const [guns, { x, y }] = [world.getOrAdd(ship, Guns), world.getOrAdd(ship, Position)];
  const dart = { shape: Shape.DART, size: 22, angle: -Math.PI / 2 };
  guns.shotIn -= dt;
  guns.missileIn -= dt;
  for (const side of [-1, 1]) {
    const start = Position.with({ x: x + side * 20, y });
    if (guns.shotIn <= 0) {
      const sprite = Sprite.with({ ...dart, hue: 0.5 });
      spawnOnStage(
        start,
        Velocity.with({ y: -1200 }),
        Life.with({ left: 0.9 }),
        Weapon.with({ damage: 0.025 }),
        sprite,
      );
    }
    if (guns.missileIn <= 0 && withMissiles) {
      const sprite = Sprite.with({ ...dart, size: 28, hue: 0.12 });
      spawnOnStage(
        start,
        Velocity.with({ x: side * 520 }),
        Life.with({ left: 4 }),
        Weapon.with({ damage: 0.16 }),
        Homing,
        sprite,
      );
    }
  }
  if (guns.shotIn <= 0) guns.shotIn = 0.11;
  if (guns.missileIn <= 0 && withMissiles) guns.missileIn = 0.7;
}

export function moveWeapons(dt: number): void {
  // A grid is not state. Updating it just before its use also brings it back after a rewind or a load.
  enemyGrid.update();
  chase({ dt, seed: roll() });
  world.destroyMany(moveEffects({ dt }));
  strike({ seed: roll() });
  for (const enemy of explodeWrecks({ seed: roll() }, enemies.ids())) {
    stage().score += 250;
    world.destroyTree(enemy);
  }
}
