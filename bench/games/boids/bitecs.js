import { createWorld, query } from 'bitecs';
import { accumulate, floats, spawnAll } from '../bitecs-tools.js';
import { instanceIn, tableOf, valuesIn } from '../tables.js';
import { FLOCK, MATRIX_FLOATS } from './rules.js';

/** What a boid gathers from its neighbours: the push, their offsets, their velocities, and their number. */
const SUMS = 10;

export function boids({ start }) {
  const { side, reach, softening, separation, cohesion, alignment, slowest, fastest } = FLOCK;
  const world = createWorld();
  const first = start();
  const capacity = first.length + 1;
  const [Position, Velocity] = [floats(capacity, 'x', 'y', 'z'), floats(capacity, 'x', 'y', 'z')];
  const [{ x, y, z }, { x: vx, y: vy, z: vz }] = [Position, Velocity];
  const all = [Position, Velocity];
  const entities = spawnAll(world, all, { x, y, z, vx, vy, vz }, first);
  const matrices = new Float32Array(MATRIX_FLOATS * first.length);

  // As planeGrid, with a third axis. No boid leaves the cube, so nothing is clamped.
  const width = Math.floor(side / reach) + 3;
  const layer = width * width;
  const scale = 1 / reach;
  const starts = new Int32Array(width * layer + 1);
  const [cells, sortedCell, sortedEntity] = [0, 0, 0].map(() => new Int32Array(capacity));
  const { sx, sy, sz, svx, svy, svz } = floats(capacity, 'sx', 'sy', 'sz', 'svx', 'svy', 'svz');
  const sums = new Float64Array(SUMS * capacity);
  /** The middles of the rows of three cells that come after a cell in the sort, starting with its own. */
  const rows = Int32Array.of(0, width, layer - width, layer, layer + width);
  const found = new Int32Array(capacity);

  function grid() {
    const list = query(world, all);
    starts.fill(0);
    for (let k = 0; k < list.length; k++) {
      const boid = list[k];
      const inner = ((z[boid] * scale) | 0) * layer + ((y[boid] * scale) | 0) * width + ((x[boid] * scale) | 0);
      const cell = inner + layer + width + 1;
      cells[k] = cell;
      starts[cell]++;
    }
    accumulate(starts);
    for (let k = 0; k < list.length; k++) {
      const boid = list[k];
      const at = --starts[cells[k]];
      sortedEntity[at] = boid;
      sortedCell[at] = cells[k];
      sx[at] = x[boid];
      sy[at] = y[boid];
      sz[at] = z[boid];
      svx[at] = vx[boid];
      svy[at] = vy[boid];
      svz[at] = vz[boid];
    }
  }

  /** Lists the later boids within reach in `found`. It has no branch on distance, which would often be mispredicted. */
  function findLater(i) {
    const ownX = sx[i];
    const ownY = sy[i];
    const ownZ = sz[i];
    let count = 0;
    for (let row = 0; row < rows.length; row++) {
      const middle = sortedCell[i] + rows[row];
      for (let j = row === 0 ? i + 1 : starts[middle - 1], end = starts[middle + 2]; j < end; j++) {
        const dx = ownX - sx[j];
        const dy = ownY - sy[j];
        const dz = ownZ - sz[j];
        found[count] = j;
        count += (dx * dx + dy * dy + dz * dz <= reach * reach) | 0;
      }
    }
    return count;
  }

  /** Each pair is met once, from its earlier boid, so a boid's sums are whole when its own turn ends. */
  function steer() {
    sums.fill(0);
    for (let i = 0, total = starts[starts.length - 1]; i < total; i++) {
      const own = SUMS * i;
      let pushX = sums[own];
      let pushY = sums[own + 1];
      let pushZ = sums[own + 2];
      let offsetX = sums[own + 3];
      let offsetY = sums[own + 4];
      let offsetZ = sums[own + 5];
      let flowX = sums[own + 6];
      let flowY = sums[own + 7];
      let flowZ = sums[own + 8];
      const ownX = sx[i];
      const ownY = sy[i];
      const ownZ = sz[i];
      const u = svx[i];
      const v = svy[i];
      const w = svz[i];
      const later = findLater(i);
      for (let k = 0; k < later; k++) {
        const j = found[k];
        const dx = ownX - sx[j];
        const dy = ownY - sy[j];
        const dz = ownZ - sz[j];
        const strength = 1 / (dx * dx + dy * dy + dz * dz + softening);
        pushX += dx * strength;
        pushY += dy * strength;
        pushZ += dz * strength;
        offsetX += dx;
        offsetY += dy;
        offsetZ += dz;
        flowX += svx[j];
        flowY += svy[j];
        flowZ += svz[j];
        const other = SUMS * j;
        sums[other] -= dx * strength;
        sums[other + 1] -= dy * strength;
        sums[other + 2] -= dz * strength;
        sums[other + 3] -= dx;
        sums[other + 4] -= dy;
        sums[other + 5] -= dz;
        sums[other + 6] += u;
        sums[other + 7] += v;
        sums[other + 8] += w;
        sums[other + 9]++;
      }
      const count = sums[own + 9] + later;
      if (count === 0) continue;
      const share = 1 / count;
      const boid = sortedEntity[i];
      vx[boid] = u + pushX * separation - offsetX * share * cohesion + (flowX * share - u) * alignment;
      vy[boid] = v + pushY * separation - offsetY * share * cohesion + (flowY * share - v) * alignment;
      vz[boid] = w + pushZ * separation - offsetZ * share * cohesion + (flowZ * share - w) * alignment;
    }
  }

  const wrapped = (value) => (value < 0 ? value + side : value >= side ? value - side : value);

  function move() {
    const list = query(world, all);
    for (let k = 0; k < list.length; k++) {
      const boid = list[k];
      const speed = Math.sqrt(vx[boid] * vx[boid] + vy[boid] * vy[boid] + vz[boid] * vz[boid]);
      const share = Math.min(fastest, Math.max(slowest, speed)) / speed;
      vx[boid] *= share;
      vy[boid] *= share;
      vz[boid] *= share;
      x[boid] = wrapped(x[boid] + vx[boid]);
      y[boid] = wrapped(y[boid] + vy[boid]);
      z[boid] = wrapped(z[boid] + vz[boid]);
    }
  }

  function fillMatrices() {
    const list = query(world, all);
    for (let k = 0, at = 0; k < list.length; k++, at += 16) {
      const boid = list[k];
      const u = vx[boid];
      const v = vy[boid];
      const w = vz[boid];
      const perSpeed = 1 / Math.sqrt(u * u + v * v + w * w);
      const perLevelSpeed = 1 / Math.sqrt(u * u + w * w);
      const forwardX = u * perSpeed;
      const forwardY = v * perSpeed;
      const forwardZ = w * perSpeed;
      const rightX = w * perLevelSpeed;
      const rightZ = -u * perLevelSpeed;
      matrices[at] = rightX;
      matrices[at + 1] = 0;
      matrices[at + 2] = rightZ;
      matrices[at + 3] = 0;
      matrices[at + 4] = forwardY * rightZ;
      matrices[at + 5] = forwardZ * rightX - forwardX * rightZ;
      matrices[at + 6] = -forwardY * rightX;
      matrices[at + 7] = 0;
      matrices[at + 8] = forwardX;
      matrices[at + 9] = forwardY;
      matrices[at + 10] = forwardZ;
      matrices[at + 11] = 0;
      matrices[at + 12] = x[boid];
      matrices[at + 13] = y[boid];
      matrices[at + 14] = z[boid];
      matrices[at + 15] = 1;
    }
  }

  const keyOf = (boid) => boid - entities[0];
  return {
    systems: { grid, steer, move, matrices: fillMatrices },
    look: () => ({
      tables: {
        boids: tableOf(entities, keyOf, valuesIn(x, y, z, vx, vy, vz)),
        matrices: tableOf(query(world, all), keyOf, instanceIn(matrices, MATRIX_FLOATS)),
      },
    }),
  };
}
