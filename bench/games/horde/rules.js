// Horde. Enemies walk in from the rim towards a hero, and keep apart. Turrets, on arms that turn about the hero, fire
// bullets with spread. A hit does damage and starts a burn, a buff that follows its target and hurts it when it ends.
// A dead enemy takes its burns with it, drops a pickup that flies to the hero, and is replaced at the rim.
//
// The turrets can kill faster than enemies arrive, so the crowd stays a ring around a clearing as wide as their range.
// Times are in frames.
import { chance } from '../../../examples/siege/random.js';
import { between } from '../../random.js';
import { meanLength, meanNeighbours } from '../census.js';

const TURN = 2 * Math.PI;
const [ARMS, TURRETS_ON_ARM] = [8, 8];
/** About where the crowd's front settles, and how many enemies there are for each unit of distance behind it. */
const [CLEARING, ENEMIES_IN_DEPTH] = [290, 28];

export const ENEMY = { speed: 0.5, health: 3, reach: 16, softening: 0.01, stiffness: 0.05, fatalDistance: 60 };
export const TURRET = { reload: 4, pellets: 4, spread: 0.5 };
export const BULLET = { speed: 8, reach: 8, fuse: 34, damage: 1 };
export const BURN = { duration: 12, damage: 1 };
export const PICKUP = { speed: 6, reach: 20 };

/** An instance is x, y and these two. */
export const INSTANCE_FLOATS = 4;
export const SPRITES = {
  enemy: { size: 12, image: 0 },
  bullet: { size: 3, image: 1 },
  burn: { size: 8, image: 2 },
  pickup: { size: 5, image: 3 },
  mount: { size: 10, image: 4 },
};

/**
 * Ids differ between the sides, so chance depends on serial numbers. A bullet has one of its own. A burn has its
 * bullet's; a pickup and a new enemy have the dead one's.
 */
export function shotSerial(frame, turret, pellet) {
  'use kernel';
  return (frame * 128 + turret) * TURRET.pellets + pellet;
}

export function shotAngle(aim, serial) {
  'use kernel';
  return aim + TURRET.spread * (chance(serial, -1) - 0.5);
}

export function entryAngle(serial, frame) {
  'use kernel';
  return TURN * chance(serial, frame);
}

/** The hierarchy, parents first. A mount is `distance` along its parent's direction. The hero circles a pivot. */
function mounts() {
  const list = [
    { parent: -1, distance: 0, angle: 0, spin: 0.02 },
    { parent: 0, distance: 10, angle: 0, spin: 0.011 },
  ];
  for (let a = 0; a < ARMS; a++) {
    const arm = list.push({ parent: HERO, distance: 10, angle: (TURN * a) / ARMS, spin: 0.007 }) - 1;
    for (let t = 0; t < TURRETS_ON_ARM; t++) {
      const angle = (TURN * (t + a / ARMS)) / TURRETS_ON_ARM;
      list.push({ parent: arm, distance: 20 + 2 * t, angle, spin: 0.013, wait: 1 + (t % TURRET.reload) });
    }
  }
  return list.map((mount, serial) => ({ ...mount, serial }));
}

/** The hero's place among the mounts. */
export const HERO = 1;

/** The game starts in mid-fight, so that the opening frames already have hits, burns, deaths and pickups. */
function start(enemyCount, rim) {
  const random = between(21);
  function placed(nearest, furthest) {
    const [angle, distance] = [random(0, TURN), random(nearest, furthest)];
    return { x: distance * Math.cos(angle), y: distance * Math.sin(angle), angle };
  }
  const enemies = Array.from({ length: enemyCount }, (_, serial) => {
    const { x, y } = placed(CLEARING, rim);
    return { x, y, serial };
  });
  const bullets = Array.from({ length: 2000 }, (_, n) => {
    const fuse = 1 + (n % BULLET.fuse);
    const furthest = CLEARING - BULLET.speed * (fuse - 2);
    return { ...placed(furthest - BULLET.speed, furthest), serial: -1 - n, fuse };
  });
  return { mounts: mounts(), enemies, bullets };
}

/** An enemy's row is its position, velocity and health. */
function means(tables) {
  const enemies = Object.values(tables.enemies);
  return { neighbours: meanNeighbours(enemies, 2, ENEMY.reach), speed: meanLength(enemies, 2, 4) };
}

/** `neighbours` is the mean number of other enemies within an enemy's reach. A frame has about 40 hits and 13 kills. */
export function horde(enemies, neighbours) {
  const rim = CLEARING + enemies / ENEMIES_IN_DEPTH;
  return {
    rim,
    capacity: enemies + 10_000,
    start: () => start(enemies, rim),
    frames: { opening: 16, warmUp: 200, sample: 25 },
    means,
    steady: { counts: { enemies, bullets: 2000, burns: 105, pickups: 500 }, means: { neighbours } },
  };
}
