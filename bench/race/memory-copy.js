// The floor for `move`: it reads four f32 an entity and writes two, which is the traffic of copying three.
import { MOVERS } from './workloads.js';

export default {
  move(workload) {
    const [from, to] = [new Float32Array(3 * MOVERS).fill(1), new Float32Array(3 * MOVERS)];
    let steps = 0;
    const step = () => {
      to.set(from);
      steps++;
    };
    // It moves no entities, so all that can be checked is the copy.
    return { step, digest: () => to.every((value) => value === 1) && workload.expected(steps) };
  },
};
