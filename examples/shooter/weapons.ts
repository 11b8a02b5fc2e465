// The ship's shots and missiles, and the sparks that they make.
import { ofType } from 'entity-wasm';
import { grid, If, kernel, random, vec2 } from 'entity-wasm/kernel';
import { Guns, Homing, Hull, Life, Position, Shape, Sprite, Velocity, Weapon, world } from './components.js';
import { roll, spawnOnStage, stage, stageId } from './stage.js';

interface Point {
  x: number;
  y: number;
}

const enemies = world.query(ofType('enemy'), Position, Hull, Sprite);
const effects = world.query(Position, Velocity, Life, Sprite);
const missiles = world.query(Homing, Position, Velocity, Sprite);
const weapons = world.query(Weapon, Position);

const ENEMY_RADIUS = 44;
const enemyGrid = grid(enemies, { cell: 2 * ENEMY_RADIUS }, (p) => ({ at: vec2(p), radius: ENEMY_RADIUS }));
const weaponGrid = grid(weapons, { cell: 2 * ENEMY_RADIUS }, (_, p) => ({ at: vec2(p) }));

const fly = kernel(effects, { dt: 0 }, ({ dt }, p, v, life, sprite) => {
  vec2(p).addAssign(vec2(v).mul(dt));
  sprite.size.addAssign(sprite.shape.equal(Shape.RING).select(dt.mul(420), 0));
  life.left.subAssign(dt);
  return life.left.lessThanEqual(0);
});

const scatter = kernel(effects, { speed: 0, seed: 0 }, ({ speed, seed }, _, v, life) => {
  vec2(v).assign(vec2(random(seed).mul(speed), 0).rotate(random(seed).mul(2 * Math.PI)));
  life.left.assign(random(seed).mul(0.4).add(0.25));
});

/** Returns the missiles that have no target. When an enemy dies, every ref to it is empty, with no bookkeeping here. */
const chase = kernel(missiles, { dt: 0 }, ({ dt }, { target }, p, v, sprite) => {
  If(target.exists(), () => {
    const wanted = vec2(target.get(Position)).sub(vec2(p)).normalize().mul(640);
    vec2(v).assign(vec2(v).lerp(wanted, dt.mul(2.6)));
  });
  sprite.angle.assign(v.y.atan(v.x));
  return target.exists().not();
});

function sparks(at: Point, count: number, speed: number, hue: number): void {
  const ids = world.spawnMany(count, Position.with(at), Velocity, Life, Sprite.with({ size: 10, hue }));
  scatter({ speed, seed: roll() }, ids);
  for (const id of ids) world.setParent(id, stageId());
}

export function explode(at: Point, hue: number): void {
  sparks(at, 70, 520, hue);
  spawnOnStage(
    Position.with(at),
    Velocity,
    Life.with({ left: 0.5 }),
    Sprite.with({ shape: Shape.RING, size: 30, hue }),
  );
}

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

function home(dt: number): void {
  const targets = enemies.ids();
  for (const id of chase({ dt })) {
    world.set(id, Homing, { target: targets[Math.floor(roll() * targets.length)] ?? null });
  }
  missiles.each((_id, _homing, position) => sparks(position, 1, 30, 0.08));
}

function strike(): void {
  // A grid is not state. Updating it just before its use also brings it back after a rewind or a load.
  enemyGrid.update();
  weaponGrid.update();
  const hits = enemyGrid.pairsWith(weaponGrid);
  for (let i = 0; i < hits.length; i += 2) {
    const [enemy, weapon] = [hits[i], hits[i + 1]];
    // A weapon that touches two enemies is spent on the first.
    if (!world.isAlive(weapon)) continue;
    world.getOrAdd(enemy, Hull).left -= world.getOrAdd(weapon, Weapon).damage;
    sparks(world.getOrAdd(weapon, Position), 4, 260, 0.12);
    world.destroy(weapon);
  }
}

export function moveWeapons(dt: number): void {
  home(dt);
  world.destroyMany(fly({ dt }));
  strike();
  enemies.each((enemy, at, hull, { hue }) => {
    if (hull.left > 0) return;
    explode(at, hue);
    stage().score += 250;
    world.destroyTree(enemy);
  });
}
