// The floor for `move`: it reads four f32 an entity and writes two, which is the traffic of copying three.
import { MOVERS } from './workloads.js';

export default {
  move(workload) {
    const [from, to] = [new Float32Array(3 * MOVERS).fill(1), new Float32Array(3 * MOVERS)];
    let steps = 0;
    const step = () => {
      from[0] = from[from.length - 1] = ++steps;
      to.set(from);
    };
    // It moves no entities, so the digest is that of the step whose number arrived in a whole copy.
    return { step, digest: () => to.every((value, i) => value === from[i]) && workload.expected(to[0]) };
  },
};
