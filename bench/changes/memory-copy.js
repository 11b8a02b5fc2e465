// The yardstick for a poll that finds nothing: one copy of the watched columns, x and y.
import { digestOf } from '../race/workloads.js';
import { POSITIONS, writtenBy } from './workloads.js';

export default {
  idle({ polls, placeOf }) {
    // Memory that was never written may all be one page of zeros, which would be read from the nearest cache.
    const [from, to] = [new Float32Array(2 * POSITIONS).fill(1), new Float32Array(2 * POSITIONS).fill(1)];
    let steps = 0;
    const step = () => {
      from[POSITIONS + placeOf(++steps)] = writtenBy(steps);
      for (let i = 0; i < polls; i++) to.set(from);
    };
    const arrived = () => [...Array(POSITIONS).keys()].filter((place) => to[POSITIONS + place] !== 1);
    return { step, digest: () => digestOf(arrived(), (place) => [place]) };
  },
};
