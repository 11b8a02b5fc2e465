// The rival: loops over typed arrays, with no library. Each step is the only closure of its function and its arrays
// are constants of that closure, so V8 compiles their addresses and lengths in. DT is spelled out for the same reason.
import { parentsFirst } from './forest.js';
import { goalAt, joined, markAt, marked, STEERING } from './workloads.js';

function moveListed(workload) {
  const { x, y, vx, vy } = workload.start();
  const list = workload.matching();
  const step = () => {
    for (let k = 0; k < list.length; k++) {
      const i = list[k];
      x[i] += vx[i] * (1 / 64);
      y[i] += vy[i] * (1 / 64);
    }
  };
  return { step, digest: () => joined(x, y) };
}

function countdown(workload) {
  const { left } = workload.start();
  const step = () => {
    for (let i = 0; i < left.length; i++) left[i]--;
  };
  return { step, digest: () => joined(left) };
}

export default {
  move(workload) {
    const { x, y, vx, vy } = workload.start();
    const step = () => {
      for (let i = 0; i < x.length; i++) {
        x[i] += vx[i] * (1 / 64);
        y[i] += vy[i] * (1 / 64);
      }
    };
    return { step, digest: () => joined(x, y) };
  },

  move_back(workload) {
    const { x, y, vx, vy } = workload.start();
    const step = () => {
      for (let i = 0; i < x.length; i++) {
        x[i] -= vx[i] * (1 / 64);
        y[i] -= vy[i] * (1 / 64);
      }
    };
    return { step, digest: () => joined(x, y) };
  },

  move_most: moveListed,
  move_half: moveListed,
  move_tenth: moveListed,

  steer(workload) {
    const { x, y, vx, vy } = workload.start();
    const steer = (goalX, goalY, push, limit) => {
      for (let i = 0; i < x.length; i++) {
        const dx = goalX - x[i];
        const dy = goalY - y[i];
        const distance = Math.sqrt(dx * dx + dy * dy);
        const pull = distance > 0 ? push / distance : 0;
        let u = vx[i] + dx * pull;
        let v = vy[i] + dy * pull;
        const squared = u * u + v * v;
        if (squared > limit * limit) {
          const share = limit / Math.sqrt(squared);
          u *= share;
          v *= share;
        }
        vx[i] = u;
        vy[i] = v;
        x[i] += u * (1 / 64);
        y[i] += v * (1 / 64);
      }
    };
    let steps = 0;
    const step = () => {
      const goal = goalAt(++steps);
      steer(goal.x, goal.y, STEERING.thrust / 64, STEERING.limit);
    };
    return { step, digest: () => joined(x, y, vx, vy) };
  },

  move_by_angle(workload) {
    const { x, y, angle, speed } = workload.start();
    const move = (dt) => {
      for (let i = 0; i < x.length; i++) {
        const heading = angle[i];
        const distance = speed[i] * dt;
        x[i] += Math.cos(heading) * distance;
        y[i] += Math.sin(heading) * distance;
      }
    };
    let steps = 0;
    return { step: () => move(++steps % 2 ? 1 / 64 : -1 / 64), digest: () => joined(x, y) };
  },

  countdown_i32: countdown,
  countdown_u8: countdown,

  transforms(workload) {
    const { parents, x, y, angle, scale } = workload.start();
    const order = parentsFirst(parents);
    const [worldX, worldY, worldAngle, worldScale] = [x, y, angle, scale].map(({ length }) => new Float32Array(length));
    const place = () => {
      for (let k = 0; k < order.length; k++) {
        const i = order[k];
        const parent = parents[i];
        if (parent < 0) {
          worldX[i] = x[i];
          worldY[i] = y[i];
          worldAngle[i] = angle[i];
          worldScale[i] = scale[i];
          continue;
        }
        const turn = worldAngle[parent];
        const size = worldScale[parent];
        const cos = Math.cos(turn) * size;
        const sin = Math.sin(turn) * size;
        worldX[i] = worldX[parent] + x[i] * cos - y[i] * sin;
        worldY[i] = worldY[parent] + x[i] * sin + y[i] * cos;
        worldAngle[i] = turn + angle[i];
        worldScale[i] = size * scale[i];
      }
    };
    const marks = marked(x.length);
    let steps = 0;
    const step = () => {
      steps++;
      for (const n of marks) x[n] = markAt(steps);
      place();
    };
    return { step, digest: () => joined(worldX, worldY, worldAngle, worldScale) };
  },

  matrices(workload) {
    const { x, y, z, qx, qy, qz, qw, sx, sy, sz } = workload.start();
    const out = new Float32Array(16 * x.length);
    const fill = () => {
      for (let i = 0, at = 0; i < x.length; i++, at += 16) {
        const a = qx[i];
        const b = qy[i];
        const c = qz[i];
        const w = qw[i];
        const a2 = a + a;
        const b2 = b + b;
        const c2 = c + c;
        const width = sx[i];
        const height = sy[i];
        const depth = sz[i];
        out[at] = (1 - (b * b2 + c * c2)) * width;
        out[at + 1] = (a * b2 + w * c2) * width;
        out[at + 2] = (a * c2 - w * b2) * width;
        out[at + 3] = 0;
        out[at + 4] = (a * b2 - w * c2) * height;
        out[at + 5] = (1 - (a * a2 + c * c2)) * height;
        out[at + 6] = (b * c2 + w * a2) * height;
        out[at + 7] = 0;
        out[at + 8] = (a * c2 + w * b2) * depth;
        out[at + 9] = (b * c2 - w * a2) * depth;
        out[at + 10] = (1 - (a * a2 + b * b2)) * depth;
        out[at + 11] = 0;
        out[at + 12] = x[i];
        out[at + 13] = y[i];
        out[at + 14] = z[i];
        out[at + 15] = 1;
      }
    };
    const marks = marked(x.length);
    let steps = 0;
    const step = () => {
      steps++;
      for (const n of marks) x[n] = markAt(steps);
      fill();
    };
    return { step, digest: () => joined(out) };
  },

  /** An index cannot go stale as an id can, so this does less than a ref must. */
  follow(workload) {
    const { x, y, targets } = workload.start();
    const total = new Float32Array(targets.length);
    const step = () => {
      for (let i = 0; i < targets.length; i++) {
        const target = targets[i];
        total[i] += x[target] + y[target];
      }
    };
    return { step, digest: () => joined(total) };
  },
};
