// Siege. Two armies follow flow fields towards each other's towers, over a map of tiles with walls. A unit keeps apart
// from its own team, and goes for the nearest enemy that no wall hides. Swordsmen strike, and the others lob shots that
// hurt every enemy near where they land. Towers replace the dead, and each team sees only what is near its units.
//
// An army that is pushed back is nearer to its towers, so the front stays in the middle until a player gathers a
// force and breaks through to the other's camp.
// Distances are in tiles, and times are in frames.
import { tileOf, wallsOf } from './map.js';
import { chance, seeded } from './random.js';

export const [RED, BLUE] = [0, 1];
const [SWORDSMAN, ARCHER] = [0, 1];
export const [CATAPULT, TOWER] = [2, 3];
const [LEATHER, MAIL, WOOD, STONE] = [0, 1, 2, 3];

/** A kind with a `splash` shoots, and one without strikes. */
export const KINDS = [
  { hp: 60, armour: MAIL, speed: 0.1, range: 1.2, reload: 20, splash: 0 },
  { hp: 30, armour: LEATHER, speed: 0.1, range: 5, reload: 30, splash: 0.7 },
  { hp: 50, armour: WOOD, speed: 0.08, range: 7, reload: 60, splash: 1.5 },
  { hp: 2000, armour: STONE, speed: 0, range: 7, reload: 30, splash: 0.7 },
];

/** By the attacker's kind, and then by the victim's armour. */
const DAMAGE = [
  [12, 8, 14, 4],
  [7, 3, 2, 1],
  [6, 6, 10, 40],
  [7, 3, 2, 1],
].flat();

/**
 * @param {number} kind
 * @param {number} armour
 */
export function damageOf(kind, armour) {
  'use kernel';
  return DAMAGE[4 * kind + armour];
}

export const SIGHT = 8;
/** A shot lands after this long, which is less than any reload. */
export const FLIGHT = 16;
/** `hurry` is the most that a unit moves along an axis, as a multiple of its speed. */
export const CROWD = { reach: 1.5, softening: 0.001, stiffness: 0.5, hurry: 2 };
/** The time between a tower's recruits, while its army is short of units. */
export const TRAINING = 3;
/** A team wins when it has this many `units` in the other's camp. */
export const CAMP = { radius: 8, units: 150 };

/** A unit's image is its kind. */
export const SHOT_IMAGE = KINDS.length;

/**
 * What the unit with this serial number is, and how far from its tower it appears.
 * @param {number} serial
 */
export function recruitOf(serial) {
  'use kernel';
  const roll = chance(serial, 0);
  const kind = roll < 0.4 ? SWORDSMAN : roll < 0.9 ? ARCHER : CATAPULT;
  return { kind, x: 3 * chance(serial, 1) - 1.5, y: 3 * chance(serial, 2) - 1.5 };
}

/** The share of an army that starts at the front. The rest are spread evenly. */
const FRONT_SHARE = 0.15;

/** @type {(size: number, team: number, x: number) => number} */
const mirrored = (size, team, x) => (team === RED ? x : size - x);

/**
 * A row of towers along each team's edge of the map.
 * @param {number} size
 */
function towersOf(size) {
  const rows = Array.from({ length: size / 4 - 1 }, (_, n) => 4 * (n + 1));
  return [RED, BLUE].flatMap((team) => rows.map((y) => ({ team, kind: TOWER, x: mirrored(size, team, 3.5), y })));
}

/**
 * The armies have already met, and those at the front are hurt.
 * @param {number} size
 * @param {Uint8Array} walls
 * @param {number} team
 * @param {number} count
 */
function soldiersOf(size, walls, team, count) {
  const below = seeded(24 + team);
  /** @type {(low: number, high: number) => number} */
  const random = (low, high) => low + ((high - low) * below(2 ** 20)) / 2 ** 20;
  const soldiers = [];
  while (soldiers.length < count) {
    const depth = random(0, 1) < FRONT_SHARE ? random(0.5, SIGHT) : random(0.5, size / 2 - 3);
    const [x, y] = [mirrored(size, team, size / 2 - depth), random(1, size - 1)].map(Math.fround);
    if (walls[tileOf(size, { x, y })]) continue;
    const { kind } = recruitOf(random(0, 2 ** 20));
    const { hp, reload } = KINDS[kind];
    const health = depth < SIGHT ? random(0, 1) : 1;
    soldiers.push({ team, kind, x, y, hp: Math.ceil(health * hp), wait: Math.floor(random(0, reload)) });
  }
  return soldiers;
}

/**
 * The start of a game on a square map whose `size` is a multiple of 16. `armySize` is how many units a team's towers
 * keep it at, themselves included. A tower's recruits take every `towers.length`-th serial number from `nextSerial`.
 * @param {number} size
 */
export function battlefield(size) {
  if (!(size >= 32 && size % 16 === 0)) throw new RangeError(`the size is ${size}; use a multiple of 16 from 32 up`);
  const walls = wallsOf(size);
  const armySize = Math.round(5000 * (size / 128) ** 2);
  const towers = towersOf(size).map((tower, serial) => ({
    ...tower,
    hp: KINDS[TOWER].hp,
    wait: 0,
    serial,
    training: 1 + (serial % TRAINING),
    nextSerial: 2 * armySize + serial,
  }));
  const soldiers = [RED, BLUE]
    .flatMap((team) => soldiersOf(size, walls, team, armySize - towers.length / 2))
    .map((soldier, n) => ({ ...soldier, serial: towers.length + n }));
  const camps = [RED, BLUE].map((team) => ({ x: mirrored(size, team, (5 / 16) * size), y: size / 2 }));
  return { walls, armySize, towers, soldiers, camps };
}
