// The shooter's rules need no browser, so these place things exactly and take steps of no time.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { bundleWithBuildStep } from '../../scripts/lib/browser.js';

const source = await bundleWithBuildStep(`
  export * from './examples/shooter/components.ts';
  export { Game } from './examples/shooter/game.ts';
  export { repair } from './examples/shooter/repair.ts';
  export { isPlayable } from './examples/shooter/playable.ts';
  export { Enemy } from './examples/shooter/enemies.ts';
  export * from './examples/shooter/stage.ts';
  export * from './examples/shooter/storage.ts';
  export { mapStore } from './examples/shooter/bullets-map.ts';
  export { worldStore } from './examples/shooter/bullets-world.ts';`);
const shooter = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const { createOnStage, Enemy, Homing, Hull, Life, Position, Sprite, Velocity, Weapon, world } = shooter;

const game = new shooter.Game();
game.step(0);
const opening = world.snapshot();
beforeEach(() => {
  world.restore(opening);
});

// An enemy sways about its home, and at time 0 with no phase it is there.
const enemyAt = (x) => createOnStage('enemy', new Enemy(x, 400, 0), Position.with({ x, y: 400 }), Hull, Sprite);
function weaponAt(x, damage = 0.25) {
  const id = world.spawn(
    Position.with({ x, y: 400 }),
    Velocity,
    Life.with({ left: 1 }),
    Sprite,
    Weapon.with({ damage }),
  );
  world.setParent(id, shooter.stageId());
  return id;
}
const hullOf = (id) => world.get(id, Hull).left;

test('a weapon that touches an enemy hurts it and is spent, and one just outside flies on', () => {
  const enemy = enemyAt(500);
  const weapons = [457, 543, 545].map((x) => weaponAt(x));
  game.step(0);
  assert.deepEqual([hullOf(enemy), weapons.map((id) => world.isAlive(id))], [0.5, [false, false, true]]);
});

test('a weapon that touches two enemies hurts one', () => {
  const enemies = [enemyAt(500), enemyAt(540)];
  weaponAt(520);
  game.step(0);
  assert.deepEqual(enemies.map(hullOf).sort(), [0.75, 1]);
});

test('a hit makes four sparks where the weapon was, each with a velocity of its own', () => {
  enemyAt(500);
  weaponAt(510);
  game.step(0);
  const sparks = [...world.query(Life)].filter((id) => world.get(id, Position).x === 510);
  assert.deepEqual([sparks.length, new Set(sparks.map((id) => world.get(id, Velocity).x)).size], [4, 4]);
});

test('a missile takes an enemy for its target, and another when that one dies', () => {
  enemyAt(500);
  enemyAt(900);
  const missile = weaponAt(100);
  world.add(missile, Homing);
  for (let kills = 0; kills < 2; kills++) {
    game.step(0);
    const { target } = world.get(missile, Homing);
    assert.ok(world.has(target, Hull) && !world.has(target, shooter.Guns));
    world.destroyTree(target);
  }
});

test('a weapon kills and scores again after a rewind and after a load', () => {
  const saves = new Map();
  globalThis.localStorage = { getItem: (key) => saves.get(key), setItem: (key, text) => saves.set(key, text) };
  const enemy = enemyAt(500);
  weaponAt(500, 1);
  const before = world.snapshot();
  shooter.saveGame(game);
  for (const goBack of [() => world.restore(before), () => assert.ok(shooter.loadGame(game).done)]) {
    goBack();
    assert.deepEqual([world.isAlive(enemy), shooter.stage().score], [true, 0]);
    game.step(0);
    assert.deepEqual([world.isAlive(enemy), shooter.stage().score], [false, 250]);
  }
});

test("every state of a game passes a load's check, through kills and the loss of the ship", (t) => {
  t.after(() => Object.assign(game, { wantedBullets: 0 }));
  game.wantedBullets = 100;
  const ships = world.query(shooter.Guns);
  const first = ships.first();
  for (let frame = 0; frame < 200; frame++) {
    if (frame === 100) world.set(first, Hull, { left: -1 });
    game.step(1 / 20);
    assert.ok(shooter.isPlayable(), `frame ${frame}`);
  }
  assert.ok(shooter.stage().score > 0 && ships.first() !== first);
});

test('the game goes on after an enemy, the ship or the stage is destroyed from outside', () => {
  const [turrets, ships] = [world.query(shooter.Turret), world.query(shooter.Guns)];
  for (const victim of [() => world.parentOf(turrets.first()), () => ships.first(), shooter.stageId]) {
    game.step(0.7);
    assert.ok(world.destroy(victim()) && !shooter.isPlayable());
    shooter.repair();
    game.step(0.05);
    assert.ok(shooter.isPlayable());
  }
});

test('bullets fly on while the ship is disabled', () => {
  shooter.worldStore.adopt([{ x: 0, y: 0, vx: 20, vy: 0, left: 1, curl: 0, hue: 0 }]);
  world.disable(world.query(shooter.Guns).first());
  game.step(0.5);
  assert.equal(shooter.worldStore.drain()[0].x, 10);
});

test('a game that would not load is not saved over one that would', () => {
  globalThis.localStorage = { setItem: () => assert.fail('it was stored') };
  world.set(world.query(shooter.Guns).first(), Position, { x: Number.NaN });
  assert.match(shooter.saveGame(game).message, /^Not saved: an edit/);
});

for (const name of ['worldStore', 'mapStore']) {
  test(`in ${name}, the live bullets that reach the shield are counted and removed`, () => {
    const store = shooter[name];
    const bullet = (x, left) => ({ x, y: 700, vx: 0, vy: 0, left, curl: 0, hue: 0 });
    store.adopt([bullet(755, 1), bullet(845, 1), bullet(847, 1), bullet(800, 0)]);
    assert.deepEqual([store.advance(0, 800, 700), store.drain()], [2, [bullet(847, 1)]]);
  });
}
