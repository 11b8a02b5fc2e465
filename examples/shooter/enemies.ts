// The enemies, which are objects of the legacy kind as the ship is, and the turrets that circle them.
import { Entity } from 'entity-wasm';
import { kernel, parentId, vec2 } from 'entity-wasm/systems';
import { Hull, Position, Shape, Sprite, Turret, world } from './components.js';
import { createOnStage, roll, stage } from './stage.js';

// A snapshot does not roll back what is inside a registered object, so this never changes.
export class Enemy {
  constructor(
    readonly home: number,
    readonly depth: number,
    readonly phase: number,
  ) {}
}

const ENEMIES = 4;
const ORBIT = 58;

const orbit = kernel(world.query(Turret, Position, Sprite), { dt: 0 }, ({ dt }, turret, p, sprite) => {
  'use kernel';
  turret.bearing += turret.spin * dt;
  sprite.angle = turret.bearing;
  const hub = world.get(parentId(), Position);
  if (hub) vec2(ORBIT, 0).rotate(turret.bearing).add(hub).copyTo(p);
});

function spawnEnemy(): void {
  const homes = new Set<number>();
  Entity.each<Enemy>('enemy', ({ home }) => homes.add(home));
  const free = Array.from({ length: ENEMIES }, (_, i) => 230 + i * 290).filter((home) => !homes.has(home));
  if (free.length === 0) return;
  const enemy = new Enemy(free[Math.floor(roll() * free.length)], 170 + roll() * 220, roll() * 7);
  const hue = 0.72 + roll() * 0.42;
  const start = Position.with({ x: enemy.home, y: -120 });
  const id = createOnStage('enemy', enemy, start, Hull, Sprite.with({ shape: Shape.ENEMY, size: 64, hue }));
  const spin = (roll() < 0.5 ? -1 : 1) * (0.6 + roll() * 0.6);
  for (const bearing of [0, Math.PI]) {
    const sprite = Sprite.with({ shape: Shape.TURRET, size: 26, hue: hue + bearing / 40 });
    world.setParent(world.spawn(Turret.with({ bearing, spin }), start, sprite), id);
  }
}

export function moveEnemies(dt: number): void {
  const state = stage();
  state.enemyIn -= dt;
  if (state.enemyIn <= 0) {
    state.enemyIn = 0.7;
    spawnEnemy();
  }
  Entity.each<Enemy>('enemy', ({ home, depth, phase }, id) => {
    const position = world.getOrAdd(id, Position);
    position.x = home + 70 * Math.sin(state.time * 0.35 + phase);
    position.y += (depth - position.y) * 2 * dt;
  });
  orbit({ dt });
}
