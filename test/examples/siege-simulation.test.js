// Siege's simulation as a game uses it: at any size, with orders, and saved or rolled back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anyOf, load, not, save } from 'entity-wasm';
import { components, Flag, Order, Position, Score, Shot, TEAMS, Tower, Unit } from '../../examples/siege/components.js';
import { BLUE, CAMP, RED } from '../../examples/siege/rules.js';
import { createSiege } from '../../examples/siege/simulation.js';

const SIZE = 32;
const RALLY = { x: 5.5, y: 5.5 };

function play(game, frames) {
  for (let frame = 0; frame < frames; frame++) game.step();
  return game.world.checksum();
}

const soldiersOf = ({ world }, team) => [...world.query(Unit, anyOf(TEAMS[team]), not(Tower))];
const placesOf = (game, team) => soldiersOf(game, team).map((id) => game.world.read(id, Position));
const flagsOf = ({ world }) => [...world.query(Flag)].map((id) => world.read(id, Position));

test('a rollback undoes an order, and the game then goes as it did', () => {
  const game = createSiege(SIZE);
  play(game, 20);
  const snapshot = game.world.snapshot();
  const plain = play(game, 40);
  game.world.restore(snapshot);
  game.order(soldiersOf(game, RED), RALLY);
  assert.notEqual(play(game, 40), plain);
  game.world.restore(snapshot);
  assert.equal(play(game, 40), plain);
});

test('a new game that loads the save of another, with its orders, goes on as that does', () => {
  const [first, second] = [createSiege(SIZE), createSiege(SIZE)];
  first.order(soldiersOf(first, BLUE), RALLY);
  play(first, 30);
  load(second.world, save(first.world), { components });
  assert.equal(play(second, 60), play(first, 60));
  assert.ok(second.world.getResource(Score).kills > 0);
});

test('two groups gather where each is sent, and attack again when told to', () => {
  const game = createSiege(SIZE);
  const { world } = game;
  const rear = soldiersOf(game, RED).filter((id) => world.get(id, Position).x < 8);
  const groups = [RALLY, { x: 5.5, y: 26.5 }].map((goal, n) => ({ goal, ids: rear.slice(15 * n, 15 * n + 15) }));
  const isNear = (at, goal) => at !== null && Math.hypot(at.x - goal.x, at.y - goal.y) < 4;
  const gathered = ({ goal, ids }) => ids.filter((id) => isNear(world.get(id, Position), goal)).length;
  for (const { goal, ids } of groups) assert.equal(game.order(ids, goal), true);
  assert.equal(world.query(Order).count, 30);
  play(game, 350);
  for (const group of groups) assert.ok(gathered(group) >= 12, `${gathered(group)} gathered`);
  game.order(groups[0].ids, null);
  play(game, 100);
  assert.ok(gathered(groups[0]) < 3 && gathered(groups[1]) >= 12);
});

test('a flag goes when its units have another order, or are dead', () => {
  const game = createSiege(SIZE);
  const ids = soldiersOf(game, RED).slice(0, 5);
  game.order(ids, { x: 3, y: 3 });
  game.order(ids, RALLY);
  assert.deepEqual(flagsOf(game), [RALLY]);
  game.world.destroyMany(ids);
  play(game, 1);
  assert.deepEqual(flagsOf(game), []);
});

test('an order to a wall or off the map is turned down, and changes nothing', () => {
  const game = createSiege(SIZE);
  const before = game.world.checksum();
  const points = [
    [0, 5],
    [-3, 5],
    [SIZE + 3, 5],
    [5, -3],
    [5, SIZE + 3],
    [NaN, 5],
    [SIZE - 1 - 1e-9, 5],
  ];
  for (const [x, y] of points) assert.equal(game.order(soldiersOf(game, RED), { x, y }), false);
  assert.equal(game.world.checksum(), before);
});

test('no unit gets into a wall', () => {
  const game = createSiege(SIZE);
  game.order(soldiersOf(game, BLUE), RALLY);
  play(game, 200);
  const places = [RED, BLUE].flatMap((team) => placesOf(game, team));
  assert.ok(places.length > 0);
  assert.ok(places.every(({ x, y }) => game.walls[Math.floor(y) * SIZE + Math.floor(x)] === 0));
});

test('a team sees all of its own units and only some of the enemy, also straight after a rollback', () => {
  const game = createSiege(2 * SIZE);
  const seen = (team) => placesOf(game, team).filter((place) => game.isSeenBy(BLUE, place)).length;
  const [snapshot, before] = [game.world.snapshot(), seen(RED)];
  assert.equal(seen(BLUE), placesOf(game, BLUE).length);
  assert.ok(before > 0 && before < placesOf(game, RED).length);
  game.world.destroyMany(soldiersOf(game, BLUE));
  play(game, 1);
  assert.equal(seen(RED), 0);
  game.world.restore(snapshot);
  assert.equal(seen(RED), before);
});

test('Blue takes the camp if Red leaves the way open', () => {
  const game = createSiege(128);
  game.order(soldiersOf(game, RED), { x: 24, y: 8 });
  for (let frame = 0; frame < 1000 && game.raiders()[BLUE] < CAMP.units; frame++) game.step();
  assert.ok(game.raiders()[BLUE] >= CAMP.units);
  assert.equal(game.raiders()[RED], 0);
});

test('the game goes on after senseless edits, such as the inspector allows', () => {
  const game = createSiege(SIZE);
  const { world } = game;
  const [lost, strange, ...rest] = soldiersOf(game, RED);
  game.order([lost, strange], RALLY);
  game.order(rest.slice(0, 5), { x: 3, y: 3 });
  game.order(rest.slice(5, 10), { x: 3, y: 9 });
  play(game, 10);
  const [, moved, destroyed] = world.query(Flag).ids();
  world.set(moved, Position, { x: NaN });
  world.destroy(destroyed);
  world.set(lost, Position, { x: -500 });
  world.set(strange, Unit, { kind: 99 });
  world.set(world.query(Shot).ids()[0], Shot, { kind: 99 });
  const targets = soldiersOf(game, RED).map((id) => world.get(id, Unit).target);
  world.set(targets.find(Boolean), Position, { x: Infinity });
  play(game, 60);
  assert.ok(placesOf(game, RED).filter(({ x, y }) => Number.isNaN(x + y)).length <= 1);
});

test('a size that the map cannot have is refused', () => {
  for (const size of [16, 40, NaN]) assert.throws(() => createSiege(size), RangeError);
});
