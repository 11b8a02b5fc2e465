import { defineComponent, World } from 'entity-wasm';
import { marked, moversIn, Position, Velocity } from './movers.js';
import { markedPlaces, RARE } from './workloads.js';

const Tag = defineComponent('Tag', {});

const world = new World();
const { movers, populate, shift, sumOfX } = moversIn(world);

/** Replaces the entity at each pick. `inOrder` takes neighbouring entities, which leaves out the cache misses. */
const churn = (inOrder) => (workload) => {
  const { size, picks } = workload;
  const ids = populate(size);
  const places = inOrder ? picks.map((_, i) => size - picks.length + i) : picks;
  const step = () => {
    for (let i = 0; i < places.length; i++) {
      const at = places[i];
      world.destroy(ids[at]);
      ids[at] = world.spawn(Position, Velocity);
      world.add(ids[at], Tag);
    }
  };
  const untagged = () => places.filter((at) => !world.has(ids[at], Tag)).length;
  return { step, digest: () => [movers.count, ids[places.at(-1)], untagged()] };
};

export default {
  churn_in_order: churn(true),
  churn_at_random: churn(false),

  rare_query({ size }) {
    const ids = populate(size);
    for (let i = 0; i < RARE; i++) world.add(ids[(i * size) / RARE], Tag);
    const query = world.query(Position, Tag);
    let visits = 0;
    const visit = () => visits++;
    return { step: () => query.each(visit), digest: () => visits };
  },

  rollback({ size }) {
    const marks = marked(populate(size));
    const [snapshot, startSum] = [world.snapshot(), sumOfX()];
    const step = () => {
      shift(marks, 1);
      world.snapshot(snapshot);
      shift(marks, 100);
      world.restore(snapshot);
    };
    return { step, digest: () => [movers.count, sumOfX() - startSum] };
  },

  two_copies({ size }) {
    populate(size);
    const length = Math.ceil(world.stats().usedBytes / Int32Array.BYTES_PER_ELEMENT);
    const [live, copy] = [new Int32Array(length).fill(1), new Int32Array(length)];
    const marks = markedPlaces(length);
    const step = () => {
      for (const at of marks) live[at] += 1;
      copy.set(live);
      for (const at of marks) live[at] += 100;
      live.set(copy);
    };
    return { step, digest: () => [size, live.reduce((sum, value) => sum + value) - length] };
  },
};
