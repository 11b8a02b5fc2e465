// The hierarchy, and enabling and disabling, in a forest of trees of 100 in which a node has up to three children.
// A world and a scene graph of plain objects run the very same code, below. Nodes are reached at random.
import { inRandomOrder } from '../random.js';
import { atBothSizes } from '../sizes.js';
import { sumBelow, tally, tallying } from '../tally.js';

const TREE = 100;
const FAN_OUT = 3;
/** Those from this place in a tree on have no children. */
const FIRST_LEAF = Math.ceil((TREE - 1) / FAN_OUT);

const isRoot = (n) => n % TREE === 0;
const isLeaf = (n) => n % TREE >= FIRST_LEAF;
const rootAt = (n) => n - (n % TREE);
const parentAt = (n) => rootAt(n) + Math.floor(((n % TREE) - 1) / FAN_OUT);
const depthAt = (n) => (isRoot(n) ? 0 : 1 + depthAt(parentAt(n)));
const isInOddTree = (n) => (rootAt(n) / TREE) % 2 === 1;

const roots = (size) => size / TREE;
const leaves = (size) => sumBelow(size, isLeaf);
/** Odd steps make a change, and even ones undo it. The digest is how many nodes it affects. */
const backAndForth = (units, affected) => ({ units, cycle: 2, expected: (steps) => (steps % 2) * affected });

export const workloads = atBothSizes({
  set_parent: (size) => backAndForth(leaves(size), leaves(size)),
  parent_of: (size) => tally(size - roots(size)),
  children_of: (size) => tally(size - roots(size)),
  ancestors_of: (size) => tally(sumBelow(size, depthAt)),
  descendants_of: (size) => tally(size - roots(size)),
  destroy_tree: () => ({ expected: () => 0 }),
  disable_leaf: (size) => backAndForth(leaves(size), leaves(size)),
  disable_tree: (size) => backAndForth(roots(size), size),
  is_disabled: (size) => tally(size / 2),
  each_enabled: (size) => tally(size / 2),
});

/** `world` has the methods of a World, and `eachEnabled(callback)` visits the nodes that are not disabled. */
export function entriesFor(world, eachEnabled) {
  function plant(size) {
    const nodes = Array.from({ length: size }, () => world.spawn());
    for (let n = 0; n < size; n++) if (!isRoot(n)) world.setParent(nodes[n], nodes[parentAt(n)]);
    return nodes;
  }

  const pick = (nodes, test) => inRandomOrder(nodes.filter((_, n) => test(n)));

  function plantHalfDisabled(size) {
    const nodes = plant(size);
    for (const root of pick(nodes, (n) => isRoot(n) && isInOddTree(n))) world.disable(root);
    return nodes;
  }

  function asking(nodes, ask) {
    return tallying(() => {
      let sum = 0;
      for (let i = 0; i < nodes.length; i++) sum += ask(nodes[i]);
      return sum;
    });
  }

  function disabling(size, test) {
    const nodes = plant(size);
    const some = pick(nodes, test);
    let steps = 0;
    const step = () => {
      if (++steps % 2) for (let i = 0; i < some.length; i++) world.disable(some[i]);
      else for (let i = 0; i < some.length; i++) world.enable(some[i]);
    };
    return { step, digest: () => sumBelow(size, (n) => world.isDisabled(nodes[n])) };
  }

  return {
    /** Each leaf moves to its root, and back. */
    set_parent({ size }) {
      const nodes = plant(size);
      const places = pick([...nodes.keys()], isLeaf);
      const moved = places.map((n) => nodes[n]);
      const [home, away] = [parentAt, rootAt].map((placeOf) => places.map((n) => nodes[placeOf(n)]));
      let steps = 0;
      const step = () => {
        const parents = ++steps % 2 ? away : home;
        for (let i = 0; i < moved.length; i++) world.setParent(moved[i], parents[i]);
      };
      return { step, digest: () => sumBelow(moved.length, (i) => world.parentOf(moved[i]) !== home[i]) };
    },

    parent_of: ({ size }) => asking(inRandomOrder(plant(size)), (node) => (world.parentOf(node) === null ? 0 : 1)),
    children_of: ({ size }) => asking(inRandomOrder(plant(size)), (node) => world.childrenOf(node).length),
    ancestors_of: ({ size }) => asking(inRandomOrder(plant(size)), (node) => world.ancestorsOf(node).length),
    descendants_of: ({ size }) => asking(pick(plant(size), isRoot), (root) => world.descendantsOf(root).length),

    destroy_tree({ size }) {
      let planted = [];
      return {
        prepare: () => (planted = pick(plant(size), isRoot)),
        step() {
          for (let i = 0; i < planted.length; i++) world.destroyTree(planted[i]);
        },
        digest: () => world.count,
      };
    },

    disable_leaf: ({ size }) => disabling(size, isLeaf),
    disable_tree: ({ size }) => disabling(size, isRoot),
    is_disabled: ({ size }) =>
      asking(inRandomOrder(plantHalfDisabled(size)), (node) => (world.isDisabled(node) ? 1 : 0)),

    each_enabled({ size }) {
      plantHalfDisabled(size);
      let visits = 0;
      const visit = () => visits++;
      return { step: () => eachEnabled(visit), digest: () => visits };
    },
  };
}
