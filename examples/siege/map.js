// Siege's map: its walls, flow fields and fog. These are arrays with a number for each tile or square, row by row.
import { seeded } from './random.js';

/** @typedef {{ x: number, y: number }} Point */

/** The fog is made of squares that are this many tiles wide. */
export const FOG_SQUARE = 4;
/** A unit clears the fog for this many squares each way, which is at least as far as it can aim. */
const FOG_REACH = 2;
/** The columns at each side that are kept free for the towers. */
const YARD = 8;

/**
 * @param {number} size
 * @param {Point} point
 */
export function tileOf(size, { x, y }) {
  'use kernel';
  return Math.floor(y) * size + Math.floor(x);
}

/**
 * The edge is a wall, and short walls are scattered over both halves alike.
 * @param {number} size
 */
export function wallsOf(size) {
  const random = seeded(26);
  const walls = new Uint8Array(size * size).fill(1);
  for (let y = 1; y < size - 1; y++) walls.fill(0, y * size + 1, (y + 1) * size - 1);
  // One wall in each block, clear of the block's rim, so that no tile is shut in.
  for (let top = 0; top < size; top += 8) {
    for (let left = YARD; left < size / 2; left += 8) {
      const [isUpright, across, length] = [random(3) > 0, 1 + random(6), 2 + random(4)];
      for (let along = 2; along < 2 + length; along++) {
        const [x, y] = isUpright ? [left + across, top + along] : [left + along, top + across];
        walls[y * size + x] = walls[y * size + size - 1 - x] = 1;
      }
    }
  }
  return walls;
}

/**
 * For each tile, the way to the nearest of some tiles, as a vector of length 1. It is 0 where there is no way.
 * @param {number} size
 * @param {Uint8Array} walls
 * @param {number[]} goals
 */
export function flowField(size, walls, goals) {
  const steps = new Float32Array(size * size).fill(Infinity);
  const queue = [...goals];
  for (const tile of queue) steps[tile] = 0;
  for (const tile of queue) {
    for (const next of [tile - 1, tile + 1, tile - size, tile + size]) {
      if (walls[next] !== 0 || steps[next] !== Infinity) continue;
      steps[next] = steps[tile] + 1;
      queue.push(next);
    }
  }

  const [x, y] = [new Float32Array(size * size), new Float32Array(size * size)];
  /** @type {(tile: number, stride: number) => number} */
  const downhill = (tile, stride) => (steps[tile - stride] < steps[tile] ? -1 : +(steps[tile + stride] < steps[tile]));
  for (const tile of queue) {
    const [dx, dy] = [downhill(tile, 1), downhill(tile, size)];
    const length = dx && dy ? Math.SQRT2 : 1;
    x[tile] = dx / length;
    y[tile] = dy / length;
  }
  return { x, y };
}

/**
 * Set a team's bit in `occupied` for each square that has one of its units, and call `spread`. `seen` then has that bit
 * in each square that the team sees, and `occupied` is empty again.
 * @param {number} size
 */
export function fogOf(size) {
  const width = size / FOG_SQUARE;
  const [occupied, across, seen] = [0, 0, 0].map(() => new Uint8Array(width * width));

  /**
   * It writes columns as rows, so doing it twice widens both ways.
   * @param {Uint8Array} from
   * @param {Uint8Array} to
   */
  function widenRows(from, to) {
    for (let row = 0; row < width; row++) {
      // Each byte of `recent` is a square, for the last four. The fifth is the one that comes in.
      for (let column = 0, recent = 0; column < width + FOG_REACH; column++) {
        const bits = column < width ? from[row * width + column] : 0;
        const all = bits | recent | (recent >>> 8) | (recent >>> 16) | (recent >>> 24);
        if (column >= FOG_REACH) to[(column - FOG_REACH) * width + row] = all;
        recent = (recent << 8) | bits;
      }
    }
  }

  function spread() {
    widenRows(occupied, across);
    widenRows(across, seen);
    occupied.fill(0);
  }

  return { width, occupied, seen, spread };
}
