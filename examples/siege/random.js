// Chance that is the same in every run, as a replay needs.

/**
 * A xorshift generator. It returns a function that gives an integer below its argument.
 * @param {number} seed
 * @returns {(below: number) => number}
 */
export function seeded(seed) {
  let bits = Math.imul(seed, 0x9e3779b9) | 1;
  return (below) => {
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    return (bits >>> 2) % below;
  };
}

/**
 * A number in [0, 1) from two integers. Unlike a kernel's `random`, it does not depend on an entity's id.
 * @param {number} a
 * @param {number} b
 */
export function chance(a, b) {
  'use kernel';
  let bits = Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return (bits >>> 8) / 2 ** 24;
}
