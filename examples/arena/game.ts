// The rules, which run only on the server. Nothing here knows of the network.
import { defineComponent, f32, World } from 'entity-wasm';
import { entityId, grid, kernel } from 'entity-wasm/systems';
import { BLOB_RADIUS, Blob, EDGE, Gem, INTEREST, LastRound, Position, Standings, TICK_MS } from './shared.js';

const GEMS = 900;
const GEM_RADIUS = 8;
const BOTS = 30;
/** In units a tick. */
const TOP_SPEED = 0.28 * TICK_MS;
const BOUNCE_SPEED = 1.5 * TOP_SPEED;
/** To come out of a collision unharmed, a blob must drive into the other this many times as fast. */
const RAMMING_LEAD = 1.25;
const DAZED_TICKS = 1500 / TICK_MS;
const ROUND_TICKS = 90_000 / TICK_MS;

// These are not replicated, so no page learns of them.
const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });
const Steering = defineComponent('Steering', { x: f32(0), y: f32(0) });
const Bot = defineComponent('Bot', {});

export const world = new World();
export const placed = world.query(Position);
const gems = world.query(Position, Gem);
const blobs = world.query(Position, Blob);
const bots = world.query(Position, Bot);
const movers = world.query(Position, Velocity, Steering, Blob);

const placedGrid = grid(placed, { cell: INTEREST }, (p) => {
  'use kernel';
  return { at: p };
});
const gemGrid = grid(gems, { cell: 100 }, (p) => {
  'use kernel';
  return { at: p, radius: GEM_RADIUS };
});
const blobGrid = grid(blobs, { cell: 100 }, (p) => {
  'use kernel';
  return { at: p, radius: BLOB_RADIUS };
});

/** Both kernels and ordinary code call this. */
function inField(value: number): number {
  'use kernel';
  return Math.min(Math.max(value, BLOB_RADIUS - EDGE), EDGE - BLOB_RADIUS);
}

const upTo = (reach: number): number => (2 * Math.random() - 1) * reach;
const around = (x: number, y: number, reach: number) =>
  Position.with({ x: inField(x + upTo(reach)), y: inField(y + upTo(reach)) });

let joined = 0;
let roundsPlayed = 0;
let ticksLeft = ROUND_TICKS;

/** Players begin near the centre, so that they meet. */
export function spawnPlayer(): number {
  joined++;
  const blob = Blob.with({ name: `Player ${joined}`, hue: (joined * 137 + 200) % 360 });
  return world.spawn(around(0, 0, 100), Velocity, Steering, blob);
}

/** No direction is faster than another. */
export function steer(id: number, x: number, y: number): void {
  const length = Math.max(Math.hypot(x, y), 1);
  world.set(id, Steering, { x: x / length, y: y / length });
}

/** The entities that a player is told of. */
export function interestOf(id: number): Uint32Array {
  const { x, y } = world.getOrAdd(id, Position);
  return placedGrid.inBox({ x: x - INTEREST, y: y - INTEREST }, { x: x + INTEREST, y: y + INTEREST });
}

function steerBots(): void {
  bots.each((id, p) => {
    const gem = world.get(gemGrid.nearest(p), Position);
    if (!gem) return;
    const effort = 0.3 / (Math.hypot(gem.x - p.x, gem.y - p.y) || 1);
    steer(id, (gem.x - p.x) * effort, (gem.y - p.y) * effort);
  });
}

const move = kernel(movers, {}, (_, p, v, steering, blob) => {
  'use kernel';
  v.x += (steering.x * TOP_SPEED - v.x) * 0.3;
  v.y += (steering.y * TOP_SPEED - v.y) * 0.3;
  // A wall takes away speed, so a blob that pushes against one is standing still.
  v.x = inField(p.x + v.x) - p.x;
  v.y = inField(p.y + v.y) - p.y;
  p.x += v.x;
  p.y += v.y;
  if (blob.dazed > 0) blob.dazed--;
});

/** A gem goes to the nearest blob that touches it and is not dazed. */
const collect = kernel(gems, {}, (_, p) => {
  'use kernel';
  const nearest = blobGrid.nearest(p, GEM_RADIUS, (_id, _p, blob) => blob.dazed === 0);
  const finder = world.get(nearest, Blob);
  if (!finder) return;
  finder.score++;
  world.destroy(entityId());
});

/** Halves a blob's score, and scatters some of what it lost. */
function spill(id: number): void {
  const [blob, { x, y }] = [world.getOrAdd(id, Blob), world.getOrAdd(id, Position)];
  if (blob.dazed > 0) return;
  const lost = Math.floor(blob.score / 2);
  blob.score -= lost;
  blob.dazed = DAZED_TICKS;
  for (let i = 0; i < Math.min(lost, 25); i++) world.spawn(around(x, y, 120), Gem.with({ hue: blob.hue }));
}

/** The direction from `a` to `b` before this tick's move, and how fast each of them moved towards the other. */
function contactOf(a: number, b: number) {
  const [p, q] = [world.getOrAdd(a, Position), world.getOrAdd(b, Position)];
  const [v, w] = [world.getOrAdd(a, Velocity), world.getOrAdd(b, Velocity)];
  const angle = Math.atan2(q.y - w.y - (p.y - v.y), q.x - w.x - (p.x - v.x));
  const [x, y] = [Math.cos(angle), Math.sin(angle)];
  return { a, b, x, y, speedOfA: v.x * x + v.y * y, speedOfB: -(w.x * x + w.y * y) };
}

/** Blobs that touch bounce. The one that was rammed spills, and head-on both do. */
function collide(): void {
  const touching = blobGrid.pairs();
  // All are measured first, so that one bounce does not decide the next collision.
  const contacts = [];
  for (let i = 0; i < touching.length; i += 2) contacts.push(contactOf(touching[i], touching[i + 1]));
  for (const { a, b, x, y, speedOfA, speedOfB } of contacts) {
    const areClosing = speedOfA + speedOfB > 0;
    if (areClosing && speedOfA < RAMMING_LEAD * speedOfB) spill(a);
    if (areClosing && speedOfB < RAMMING_LEAD * speedOfA) spill(b);
    world.set(a, Velocity, { x: -x * BOUNCE_SPEED, y: -y * BOUNCE_SPEED });
    world.set(b, Velocity, { x: x * BOUNCE_SPEED, y: y * BOUNCE_SPEED });
  }
}

/** The highest score comes first. */
const ranking = () => [...blobs].map((id) => world.getOrAdd(id, Blob)).sort((a, b) => b.score - a.score);

function endRound(): void {
  const ranked = ranking();
  const winningScore = ranked[0].score;
  const winners = ranked.filter(({ score }) => score === winningScore).map(({ name }) => name);
  world.setResource(LastRound.with({ number: ++roundsPlayed, winners, winningScore }));
  for (const blob of ranked) blob.score = 0;
  ticksLeft = ROUND_TICKS;
}

function updateStandings(): void {
  const ranked = ranking();
  const leaders = ranked.slice(0, 3).map(({ name, score }) => `${name}: ${score}`);
  const seconds = Math.ceil((ticksLeft * TICK_MS) / 1000);
  world.setResource(Standings.with({ leaders, seconds, entities: placed.count }));
}

export function tick(): void {
  if (--ticksLeft === 0) endRound();
  for (let i = gems.count; i < GEMS; i++) world.spawn(around(0, 0, EDGE), Gem.with({ hue: 175 + upTo(35) }));
  gemGrid.update();
  steerBots();
  move();
  blobGrid.update();
  collect();
  collide();
  updateStandings();
  placedGrid.update();
}

for (let i = 1; i <= BOTS; i++) {
  world.spawn(around(0, 0, EDGE), Velocity, Steering, Bot, Blob.with({ name: `Bot ${i}`, hue: 250 + upTo(25) }));
}
