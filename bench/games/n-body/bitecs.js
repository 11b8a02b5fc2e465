import { createWorld, query } from 'bitecs';
import { floats, spawnAll } from '../bitecs-tools.js';
import { tableOf, valuesIn } from '../tables.js';
import { SOFTENING } from './rules.js';

export function nBody({ start }) {
  const softening = SOFTENING;
  const world = createWorld();
  const first = start();
  const capacity = first.length + 1;
  const all = [floats(capacity, 'x', 'y', 'z'), floats(capacity, 'x', 'y', 'z'), floats(capacity, 'mass')];
  const [{ x, y, z }, { x: vx, y: vy, z: vz }, { mass }] = all;
  const entities = spawnAll(world, all, { x, y, z, vx, vy, vz, mass }, first);

  // Packed copies in f64 spare the inner loop the query's list and every conversion.
  const [atX, atY, atZ, masses, pullX, pullY, pullZ] = Array.from({ length: 7 }, () => new Float64Array(capacity));

  /** Each pair is met once, from its earlier body. As a function of its own, this is optimised sooner. */
  function attract(body, i, count) {
    const ownX = atX[i];
    const ownY = atY[i];
    const ownZ = atZ[i];
    const ownMass = masses[i];
    let sumX = pullX[i];
    let sumY = pullY[i];
    let sumZ = pullZ[i];
    for (let j = i + 1; j < count; j++) {
      const dx = atX[j] - ownX;
      const dy = atY[j] - ownY;
      const dz = atZ[j] - ownZ;
      const squared = dx * dx + dy * dy + dz * dz + softening;
      const strength = 1 / (squared * Math.sqrt(squared));
      const onOwn = masses[j] * strength;
      const onOther = ownMass * strength;
      sumX += dx * onOwn;
      sumY += dy * onOwn;
      sumZ += dz * onOwn;
      pullX[j] -= dx * onOther;
      pullY[j] -= dy * onOther;
      pullZ[j] -= dz * onOther;
    }
    vx[body] += sumX;
    vy[body] += sumY;
    vz[body] += sumZ;
  }

  function gravity() {
    const list = query(world, all);
    const count = list.length;
    for (let i = 0; i < count; i++) {
      const body = list[i];
      atX[i] = x[body];
      atY[i] = y[body];
      atZ[i] = z[body];
      masses[i] = mass[body];
      pullX[i] = pullY[i] = pullZ[i] = 0;
    }
    for (let i = 0; i < count; i++) attract(list[i], i, count);
  }

  function move() {
    const list = query(world, all);
    for (let k = 0; k < list.length; k++) {
      const body = list[k];
      x[body] += vx[body];
      y[body] += vy[body];
      z[body] += vz[body];
    }
  }

  const keyOf = (body) => body - entities[0];
  return {
    systems: { gravity, move },
    look: () => ({ tables: { bodies: tableOf(entities, keyOf, valuesIn(x, y, z, vx, vy, vz)) } }),
  };
}
