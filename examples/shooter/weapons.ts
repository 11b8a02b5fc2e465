// The ship's shots and missiles, and the sparks that they make.
import { ofType } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { Guns, Homing, Hull, Life, Position, Shape, Sprite, Velocity, Weapon, world } from './components.js';
import { random, spawnOnStage, stage } from './stage.js';

interface Point {
  x: number;
  y: number;
}

const enemies = world.query(ofType('enemy'), Position, Hull, Sprite);
const missiles = world.query(Homing, Position, Velocity, Sprite);
const weapons = world.query(Weapon, Position);

const fly = kernel(world.query(Position, Velocity, Life, Sprite), { dt: 0 }, ({ dt }, p, v, life, sprite) => {
  p.x.addAssign(v.x.mul(dt));
  p.y.addAssign(v.y.mul(dt));
  sprite.size.addAssign(sprite.shape.equal(Shape.RING).select(dt.mul(420), 0));
  life.left.subAssign(dt);
  return life.left.lessThanEqual(0);
});

function sparks(at: Point, count: number, speed: number, hue: number): void {
  for (let i = 0; i < count; i++) {
    const [angle, pace] = [random() * 2 * Math.PI, speed * random()];
    const velocity = Velocity.with({ x: pace * Math.cos(angle), y: pace * Math.sin(angle) });
    spawnOnStage(
      Position.with(at),
      velocity,
      Life.with({ left: 0.25 + random() * 0.4 }),
      Sprite.with({ size: 10, hue }),
    );
  }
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
  missiles.each((_, homing, position, velocity, sprite) => {
    // When an enemy dies, every missile's reference to it reads null, with no bookkeeping here.
    homing.target ??= targets[Math.floor(random() * targets.length)] ?? null;
    const target = world.get(homing.target, Position);
    if (target) {
      const bearing = Math.atan2(target.y - position.y, target.x - position.x);
      velocity.x += (640 * Math.cos(bearing) - velocity.x) * 2.6 * dt;
      velocity.y += (640 * Math.sin(bearing) - velocity.y) * 2.6 * dt;
    }
    sprite.angle = Math.atan2(velocity.y, velocity.x);
    sparks(position, 1, 30, 0.08);
  });
}

export function moveWeapons(dt: number): void {
  home(dt);
  world.destroyMany(fly({ dt }));
  enemies.each((enemy, at, hull, { hue }) => {
    weapons.each((id, { damage }, position) => {
      if (Math.hypot(position.x - at.x, position.y - at.y) > 44) return;
      hull.left -= damage;
      sparks(position, 4, 260, 0.12);
      world.destroy(id);
    });
    if (hull.left > 0) return;
    explode(at, hue);
    stage().score += 250;
    world.destroyTree(enemy);
  });
}
