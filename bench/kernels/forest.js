// A scene's hierarchy, as the ordinal of each node's parent. A root has -1.
import { seeded } from '../random.js';

/** The sizes of trees: props, vehicles and characters. */
const SIZES = [1, 1, 1, 1, 3, 5, 8, 12, 20, 50];

/**
 * The trees are made one after another, and a node's parent is any earlier node of its tree. One tree in ten is then
 * carried by a node that was made later, so the order of making is not parents first.
 */
export function forest(count) {
  const random = seeded(17);
  const parents = new Int32Array(count);
  for (let root = 0, end; root < count; root = end) {
    end = Math.min(count, root + SIZES[random(SIZES.length)]);
    parents[root] = end < count && random(10) === 0 ? end + random(count - end) : -1;
    for (let n = root + 1; n < end; n++) parents[n] = root + random(n - root);
  }
  return parents;
}

/** All the nodes, each after its parent and otherwise in the order of making, which suits the cache. */
export function parentsFirst(parents) {
  const order = new Set();
  function visit(n) {
    if (n < 0 || order.has(n)) return;
    visit(parents[n]);
    order.add(n);
  }
  for (const n of parents.keys()) visit(n);
  return Int32Array.from(order);
}
