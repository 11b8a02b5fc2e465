// What a grid should answer, found by looking at every ball. A ball is `{ id, x, y, z, radius }`, and lists of them
// are in id order.
const { fround } = Math;

const narrowed = ({ x, y, z = 0 }) => ({ x: fround(x), y: fround(y), z: fround(z) });

/** The balls that an update makes of some entities' values. */
export const ballsOf = (entities) =>
  entities
    .map(({ id, radius = 0, ...at }) => ({ id, ...narrowed(at), radius: radius > 0 ? fround(radius) : 0 }))
    .filter(({ x, y, z }) => [x, y, z].every(Number.isFinite));

const square = (number) => fround(fround(number) * fround(number));
const lengthSquared = (x, y, z) => fround(fround(square(x) + square(y)) + square(z));
const distanceSquared = (a, b) => lengthSquared(a.x - b.x, a.y - b.y, a.z - b.z);
const reaches = (squared, reach, radii) => reach >= 0 && squared <= square(fround(reach) + fround(radii));

export function within(balls, point, reach) {
  const from = narrowed(point);
  return balls.filter((ball) => reaches(distanceSquared(from, ball), reach, ball.radius));
}

export function inBox(balls, ...corners) {
  const [low, high] = corners.map(narrowed);
  const gap = (ball, axis) =>
    low[axis] <= high[axis] ? Math.max(low[axis] - ball[axis], 0, ball[axis] - high[axis]) : NaN;
  return balls.filter((ball) => reaches(lengthSquared(gap(ball, 'x'), gap(ball, 'y'), gap(ball, 'z')), 0, ball.radius));
}

export function nearest(balls, point, reach = Infinity) {
  const from = narrowed(point);
  const gapTo = (ball) =>
    ball.radius === Infinity ? -Infinity : fround(fround(Math.sqrt(distanceSquared(from, ball))) - ball.radius);
  const nearer = (best, ball) => (best === null || gapTo(ball) < gapTo(best) ? ball : best);
  return within(balls, point, reach).reduce(nearer, null)?.id ?? null;
}

/** With no `seconds`, each pair comes once. */
export function pairs(firsts, seconds, reach = 0) {
  const ids = [];
  for (const a of firsts) {
    for (const b of seconds ?? firsts) {
      const counts = seconds ? a.id !== b.id : a.id < b.id;
      if (counts && reaches(distanceSquared(a, b), reach, a.radius + b.radius)) ids.push(a.id, b.id);
    }
  }
  return Uint32Array.from(ids);
}

export const idsOf = (balls) => Uint32Array.from(balls, ({ id }) => id);
export const without = (balls, own) => balls.filter(({ id }) => id !== own);
