import { defineComponent, f32, load, save, World } from 'entity-wasm';

const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });
const Tag = defineComponent('Tag', {});
const components = [Position, Velocity];

const world = new World();
const movers = world.query(Position, Velocity);

function populate(size) {
  const ids = world.spawnMany(size, Position, Velocity);
  movers.each((id, position, velocity) => {
    position.x = id % 1000;
    position.y = id / 7;
    velocity.x = id % 5;
  });
  return ids;
}

/** One call for each pick. `inOrder` takes neighbouring entities, which leaves out the cache misses. */
const perPick = (inOrder, call) => (workload) => {
  const { size, picks } = workload;
  const ids = populate(size);
  const places = inOrder ? picks.map((_, i) => size - picks.length + i) : picks;
  const step = () => {
    for (let i = 0; i < places.length; i++) call(ids, places[i]);
  };
  return { step, digest: () => movers.count };
};

function churn(ids, at) {
  world.add(ids[at], Tag);
  world.destroy(ids[at]);
  ids[at] = world.spawn(Position, Velocity);
}

/** `prepare(text)` gives the step, whose last result `count` turns into a number of entities. */
const onDocument = (prepare, count) => (workload) => {
  populate(workload.size);
  const run = prepare(save(world));
  let result;
  return { step: () => (result = run()), digest: () => count(result) };
};

const inText = (text) => JSON.parse(text).entities.length;

export default {
  churn_in_order: perPick(true, churn),
  churn_at_random: perPick(false, churn),

  rare_query({ size }) {
    const ids = populate(size);
    for (let i = 0; i < 10; i++) world.add(ids[(i * size) / 10], Tag);
    const query = world.query(Position, Tag);
    let visits = 0;
    const visit = () => visits++;
    const step = () => {
      visits = 0;
      query.each(visit);
    };
    return { step, digest: () => visits };
  },

  save: onDocument(() => () => save(world), inText),
  stringify: onDocument((text) => JSON.stringify.bind(JSON, JSON.parse(text)), inText),
  load: onDocument(
    (text) => () => load(world, text, { components }),
    () => movers.count,
  ),
  parse: onDocument(
    (text) => () => JSON.parse(text),
    ({ entities }) => entities.length,
  ),

  rollback({ size }) {
    populate(size);
    const [snapshot, checksum] = [world.snapshot(), world.checksum()];
    return {
      step: () => world.restore(world.snapshot(snapshot)),
      digest: () => world.checksum() === checksum && world.count,
    };
  },

  two_copies({ size }) {
    populate(size);
    const { usedBytes } = world.stats();
    const [live, copy] = [new Uint8Array(usedBytes).fill(1), new Uint8Array(usedBytes)];
    const step = () => {
      copy.set(live);
      live.set(copy);
    };
    return { step, digest: () => live.every((byte) => byte === 1) && size };
  },
};
