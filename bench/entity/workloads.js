// The drop-in against the singleton that it replaces. Both run the very same code, below.
import { seeded } from '../random.js';

// Too long a sequence for the processor's branch predictor to learn.
const CALLS = 100_000;
const TYPES = ['bullet', 'enemy', 'pickup'];

const objectsOf = (count) => Array.from({ length: count }, (_, n) => ({ n, eid: 0, _entityType: '' }));

function picks(alive) {
  const random = seeded(1);
  return Int32Array.from({ length: CALLS }, () => random(alive));
}

function replace(Entity, objects, victims) {
  for (let i = 0; i < victims.length; i++) {
    const object = objects[victims[i]];
    Entity.remove(object.eid);
    Entity.create(TYPES[object.n % 3], object);
  }
}

function populate(Entity, count) {
  const objects = objectsOf(count);
  for (const object of objects) Entity.create(TYPES[object.n % 3], object);
  return objects;
}

function countFound(Entity, ids) {
  let found = 0;
  for (let i = 0; i < ids.length; i++) if (Entity.get(ids[i]) !== null) found++;
  return found;
}

function countPresent(Entity, ids) {
  let found = 0;
  for (let i = 0; i < ids.length; i++) if (Entity.has(ids[i])) found++;
  return found;
}

/** Random live ids, in a registry that has seen some play. The digest counts every find so far. */
const lookups = (alive, count) => ({
  units: CALLS,
  expected: (steps) => [steps * CALLS, true],
  run(Entity) {
    const objects = populate(Entity, alive);
    replace(Entity, objects, picks(alive).subarray(0, alive));
    const wanted = Array.from(picks(alive), (n) => objects[n]);
    const ids = Int32Array.from(wanted, (object) => object.eid);
    let found = 0;
    const right = () => wanted.every((object, i) => Entity.get(ids[i]) === object);
    return { step: () => (found += count(Entity, ids)), digest: () => [found, right()] };
  },
});

/** The objects in turn, oldest first, as with bullets and particles. */
const oldestFirst = (alive) => Int32Array.from({ length: CALLS }, (_, i) => i % alive);

/** Replaces objects in the given order, while `lasting` others stay. */
const turnover = (alive, order, lasting = 0) => ({
  units: CALLS,
  expected: (steps) => [alive + lasting, alive + lasting, alive + lasting + steps * CALLS + 1],
  run(Entity) {
    const old = populate(Entity, lasting);
    const objects = populate(Entity, alive);
    const victims = order(alive);
    const found = () => [...old, ...objects].filter((object) => Entity.get(object.eid) === object).length;
    return { step: () => replace(Entity, objects, victims), digest: () => [Entity.count, found(), Entity._nextId] };
  },
});

/** A new object each time, of eight shapes in turn, so that no write to one can be specialised. */
const SHAPES = [
  () => ({ a: 1 }),
  () => ({ b: 1 }),
  () => ({ c: 1 }),
  () => ({ d: 1 }),
  () => ({ e: 1 }),
  () => ({ f: 1 }),
  () => ({ g: 1 }),
  () => ({ h: 1 }),
];

const mixedTurnover = (alive) => ({
  units: CALLS,
  expected: (steps) => [alive, true, steps * CALLS + 1],
  run(Entity) {
    const ids = new Int32Array(alive);
    const step = () => {
      for (let i = 0; i < CALLS; i++) {
        Entity.remove(ids[i % alive]);
        ids[i % alive] = Entity.create(TYPES[i % 3], SHAPES[i & 7]());
      }
    };
    return { step, digest: () => [Entity.count, ids.every((id) => Entity.get(id)?.eid === id), Entity._nextId] };
  },
});

/** As `turnover`, with a hook that counts what is removed. */
const hookedTurnover = (alive) => ({
  units: CALLS,
  expected: (steps) => [alive, steps * CALLS],
  run(Entity) {
    const objects = populate(Entity, alive);
    const victims = oldestFirst(alive);
    let removed = 0;
    Entity.onRemove((object, id) => (removed += object.eid === id ? 1 : 0));
    return { step: () => replace(Entity, objects, victims), digest: () => [Entity.count, removed] };
  },
});

/**
 * `walk(Entity, visit, replaceOne)` visits every object, in a registry that has seen some play. The digest sums their
 * numbers.
 */
const walks = (alive, types, walk) => ({
  units: alive,
  expected: (steps) => (steps * alive * (alive - 1)) / 2,
  run(Entity) {
    const objects = objectsOf(alive);
    const create = (object) => Entity.create(types[object.n % types.length], object);
    objects.forEach(create);
    const victims = picks(alive);
    let replaced = 0;
    const replaceOne = () => {
      const object = objects[victims[replaced++ % CALLS]];
      Entity.remove(object.eid);
      create(object);
    };
    while (replaced < alive) replaceOne();
    const total = { sum: 0 };
    const visit = (object) => {
      total.sum += object.n;
    };
    return { step: () => walk(Entity, visit, replaceOne), digest: () => total.sum };
  },
});

const eachOf = (alive, types) =>
  walks(alive, types, (Entity, visit) => {
    for (const type of types) Entity.each(type, visit);
  });

const eachAfterChange = (alive) =>
  walks(alive, ['enemy'], (Entity, visit, replaceOne) => {
    replaceOne();
    Entity.each('enemy', visit);
  });

const registryWalks = (alive) =>
  walks(alive, TYPES, (Entity, visit) => {
    for (const object of Entity._registry.values()) visit(object);
  });

export const workloads = {
  get_500: lookups(500, countFound),
  get_10k: lookups(10_000, countFound),
  has_10k: lookups(10_000, countPresent),
  turnover_500: turnover(500, oldestFirst),
  turnover_10k: turnover(10_000, oldestFirst),
  turnover_lapping: turnover(500, oldestFirst, 50_000),
  random_turnover_500: turnover(500, picks),
  random_turnover_10k: turnover(10_000, picks),
  mixed_turnover_500: mixedTurnover(500),
  mixed_turnover_10k: mixedTurnover(10_000),
  hooked_turnover_500: hookedTurnover(500),
  hooked_turnover_10k: hookedTurnover(10_000),
  each_500: eachOf(500, ['enemy']),
  each_10k: eachOf(10_000, ['enemy']),
  each_after_change_500: eachAfterChange(500),
  each_after_change_10k: eachAfterChange(10_000),
  each_of_three_500: eachOf(500, TYPES),
  each_of_three_10k: eachOf(10_000, TYPES),
  registry_500: registryWalks(500),
  registry_10k: registryWalks(10_000),
};

export const entriesFor = (Entity) =>
  Object.fromEntries(Object.keys(workloads).map((name) => [name, (workload) => workload.run(Entity)]));
