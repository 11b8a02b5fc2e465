// What a grid should answer, found by looking at every sphere. A sphere is `{ id, x, y, z, radius }`, and lists of them
// are in id order.
const { fround } = Math;

const narrowed = ({ x, y, z = 0 }) => ({ x: fround(x), y: fround(y), z: fround(z) });

/** The spheres that an update makes of some entities' values. */
export const spheresOf = (entities) =>
  entities
    .map(({ id, radius = 0, ...at }) => ({ id, ...narrowed(at), radius: radius > 0 ? fround(radius) : 0 }))
    .filter(({ x, y, z }) => [x, y, z].every(Number.isFinite));

const square = (number) => fround(fround(number) * fround(number));
const lengthSquared = (x, y, z) => fround(fround(square(x) + square(y)) + square(z));
const distanceSquared = (a, b) => lengthSquared(a.x - b.x, a.y - b.y, a.z - b.z);
const reaches = (squared, reach, radii) => reach >= 0 && squared <= square(fround(reach) + fround(radii));

export function within(spheres, point, reach) {
  const from = narrowed(point);
  return spheres.filter((sphere) => reaches(distanceSquared(from, sphere), reach, sphere.radius));
}

export function inBox(spheres, ...corners) {
  const [a, b] = corners.map(narrowed);
  const gap = (sphere, axis) =>
    Math.max(Math.min(a[axis], b[axis]) - sphere[axis], 0, sphere[axis] - Math.max(a[axis], b[axis]));
  return spheres.filter((sphere) =>
    reaches(lengthSquared(gap(sphere, 'x'), gap(sphere, 'y'), gap(sphere, 'z')), 0, sphere.radius),
  );
}

export function nearest(spheres, point, reach = Infinity) {
  const from = narrowed(point);
  const gapTo = (sphere) =>
    sphere.radius === Infinity ? -Infinity : fround(fround(Math.sqrt(distanceSquared(from, sphere))) - sphere.radius);
  const nearer = (best, sphere) => (best === null || gapTo(sphere) < gapTo(best) ? sphere : best);
  return within(spheres, point, reach).reduce(nearer, null)?.id ?? null;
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

export const idsOf = (spheres) => Uint32Array.from(spheres, ({ id }) => id);
export const without = (spheres, own) => spheres.filter(({ id }) => id !== own);
