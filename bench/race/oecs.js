// Loops run over an archetype's dense columns, outside the scheduler. An entry that changes entities has a twin,
// named "_in_bulk", that uses the calls which add or remove a component for a whole archetype.
import { ECS } from '@oasys/oecs';
import { ownCopy } from './own-copy.js';
import {
  COUNTER_START,
  Digest,
  EACH_KIND,
  halves,
  KINDS,
  MOVERS,
  SMALL,
  startLife,
  startVx,
  startVy,
  startX,
  startY,
} from './workloads.js';

const world = new ECS();
/** Writing a column stamps it with a tick, for change detection. Nothing here asks for changes. */
const TICK = 0;

const fieldsOf = new Map();

function component(...fields) {
  const def = world.register_component(fields, 'f32');
  fieldsOf.set(def, fields);
  return def;
}

const singles = (count) => Array.from({ length: count }, () => component('value'));
const [Position, Velocity, Life, Tag] = [component('x', 'y'), component('x', 'y'), component('left'), component()];

/** A live list. Every query slows each change to an entity, so this is the only one. */
const { archetypes } = world.query();
const matching = (defs) => archetypes.filter((archetype) => defs.every((def) => archetype.has_component(def)));

/** These stay valid until the archetype grows. */
const columnsOf = (archetype, ...defs) =>
  defs.flatMap((def) => fieldsOf.get(def).map((field) => archetype.get_column_mut(def, field, TICK)));

function look(...defs) {
  const digest = new Digest();
  for (const archetype of matching(defs)) {
    const columns = columnsOf(archetype, ...defs);
    for (let row = 0; row < archetype.entity_count; row++) digest.add(...columns.map((column) => column[row]));
  }
  return digest;
}

/** `parts` is a list of `{ def, values }`, which reaches its archetype in one move. */
function spawn(parts) {
  const entity = world.create_entity();
  world.add_components(entity, parts);
  return entity;
}

function populate(count, defs, startOf) {
  return Array.from({ length: count }, (_, n) =>
    spawn(defs.map((def) => ({ def, values: { value: startOf(def, n) } }))),
  );
}

/** The archetype of exactly these components, which exists once an entity has had them. */
function archetypeOf(...defs) {
  world.destroy_entity_deferred(spawn(defs.map((def) => ({ def }))));
  world.flush();
  const others = [...fieldsOf.keys()].filter((def) => !defs.includes(def));
  return matching(defs).find((archetype) => !others.some((def) => archetype.has_component(def)));
}

function destroyAllIn(archetype) {
  const ids = archetype.entity_ids;
  // From the last row, so that no removal has to move another entity.
  for (let row = archetype.entity_count - 1; row >= 0; row--) world.destroy_entity_deferred(ids[row]);
  world.flush();
}

/**
 * Gives a function that appends zeroed entities to the archetype of `defs`. There is no bulk spawn, so each entity
 * takes a tag, which is the cheapest way into an archetype, and then all take their components together.
 */
function bulkSpawner(...defs) {
  const stages = defs.map((_, count) => archetypeOf(Tag, ...defs.slice(0, count)));
  const complete = archetypeOf(Tag, ...defs);
  return (count) => {
    for (let k = 0; k < count; k++) world.add_component(world.create_entity(), Tag);
    for (let i = 0; i < defs.length; i++) world.batch_add_component(stages[i], defs[i]);
    world.batch_remove_component(complete, Tag);
  };
}

const moverParts = (n) => [
  { def: Position, values: { x: startX(n), y: startY(n) } },
  { def: Velocity, values: { x: startVx(n), y: startVy(n) } },
];

const prefab = [
  { def: Position, values: { x: 1, y: 2 } },
  { def: Velocity, values: { x: 3, y: 4 } },
];

/** A frame of bullets, with `launch(first, count)` to make the new ones. */
function bullets(archetype, launch) {
  launch(0, MOVERS);
  let serial = MOVERS;
  // The archetype never again outgrows its arrays, so they can be constants to the compiler.
  const ids = archetype.entity_ids;
  const [x, y, vx, vy, left] = columnsOf(archetype, Position, Velocity, Life);
  const step = () => {
    for (let i = 0, length = archetype.entity_count; i < length; i++) {
      x[i] += vx[i] * (1 / 64);
      y[i] += vy[i] * (1 / 64);
      const rest = left[i] - 1 / 64;
      left[i] = rest;
      if (rest <= 0) world.destroy_entity_deferred(ids[i]);
    }
    world.flush();
    const count = MOVERS - archetype.entity_count;
    launch(serial, count);
    serial += count;
  };
  return { step, digest: () => look(Position, Life) };
}

const movingPass = (archetype, x, y, vx, vy) => () => {
  for (let i = 0, length = archetype.entity_count; i < length; i++) {
    x[i] += vx[i] * (1 / 64);
    y[i] += vy[i] * (1 / 64);
  }
};

const countingPass = (archetype, value) => () => {
  for (let i = 0, length = archetype.entity_count; i < length; i++) value[i] += 1;
};

const swappingPass = (archetype, a, b) => () => {
  for (let i = 0, length = archetype.entity_count; i < length; i++) {
    const kept = a[i];
    a[i] = b[i];
    b[i] = kept;
  }
};

/**
 * A step that runs `pass` on every archetype of each query. Call it once the world is populated: it looks the columns
 * up once, which lets the compiler treat them as constants, as it does the other peers' arrays.
 */
function overColumns(pass, queries) {
  const passes = queries.flatMap((defs) =>
    matching(defs)
      .filter((archetype) => archetype.entity_count > 0)
      .map((archetype) => ownCopy(pass)(archetype, ...columnsOf(archetype, ...defs))),
  );
  return () => {
    for (let k = 0; k < passes.length; k++) passes[k]();
  };
}

export default {
  move(workload) {
    const destroy = (entity) => {
      world.destroy_entity_deferred(entity);
      world.flush();
    };
    workload.populate((n) => spawn(moverParts(n)), destroy);
    return { step: overColumns(movingPass, [[Position, Velocity]]), digest: () => look(Position) };
  },

  frame() {
    const parts = [...moverParts(0), { def: Life, values: { left: 0 } }];
    const [position, velocity, life] = parts.map(({ values }) => values);
    return bullets(archetypeOf(Position, Velocity, Life), (first, count) => {
      for (let n = first; n < first + count; n++) {
        position.x = startX(n);
        position.y = startY(n);
        velocity.x = startVx(n);
        velocity.y = startVy(n);
        life.left = startLife(n);
        spawn(parts);
      }
    });
  },

  frame_in_bulk() {
    const archetype = archetypeOf(Position, Velocity, Life);
    const spawnMany = bulkSpawner(Position, Velocity, Life);
    return bullets(archetype, (first, count) => {
      const firstRow = archetype.entity_count;
      spawnMany(count);
      const [x, y, vx, vy, left] = columnsOf(archetype, Position, Velocity, Life);
      for (let i = firstRow, n = first; i < firstRow + count; i++, n++) {
        x[i] = startX(n);
        y[i] = startY(n);
        vx[i] = startVx(n);
        vy[i] = startVy(n);
        left[i] = startLife(n);
      }
    });
  },

  toggle() {
    const entities = Array.from({ length: SMALL }, () => spawn(prefab.slice(0, 1)));
    // In opposite orders, so that each entity leaves from its archetype's last row.
    const add = () => {
      for (let k = entities.length - 1; k >= 0; k--) world.add_component(entities[k], Tag);
    };
    const remove = () => {
      for (let k = 0; k < entities.length; k++) world.remove_component(entities[k], Tag);
    };
    return halves(add, remove, () => look(Tag).count);
  },

  toggle_in_bulk() {
    const [plain, tagged] = [archetypeOf(Position), archetypeOf(Position, Tag)];
    for (let k = 0; k < SMALL; k++) spawn(prefab.slice(0, 1));
    return halves(
      () => world.batch_add_component(plain, Tag),
      () => world.batch_remove_component(tagged, Tag),
      () => look(Tag).count,
    );
  },

  respawn() {
    const movers = archetypeOf(Position, Velocity);
    const spawnAll = () => {
      for (let k = 0; k < SMALL; k++) spawn(prefab);
    };
    spawnAll();
    return halves(
      () => destroyAllIn(movers),
      spawnAll,
      () => look(Position, Velocity),
    );
  },

  respawn_in_bulk() {
    const movers = archetypeOf(Position, Velocity);
    const spawnMany = bulkSpawner(Position, Velocity);
    const spawnAll = () => {
      spawnMany(SMALL);
      for (const [i, column] of columnsOf(movers, Position, Velocity).entries()) column.fill(i + 1, 0, SMALL);
    };
    spawnAll();
    return halves(
      () => destroyAllIn(movers),
      spawnAll,
      () => look(Position, Velocity),
    );
  },

  packed_5() {
    const all = singles(5);
    populate(SMALL, all, () => COUNTER_START);
    const queries = all.map((def) => [def]);
    return { step: overColumns(countingPass, queries), digest: () => look(...all) };
  },

  simple_iter() {
    const all = singles(5);
    const [a, b, c, d, e] = all;
    for (const more of [[], [c], [c, d], [c, e]]) populate(SMALL, [a, b, ...more], (def) => all.indexOf(def) + 1);
    const pairs = [
      [a, b],
      [c, d],
      [c, e],
    ];
    return { step: overColumns(swappingPass, pairs), digest: () => pairs.map((pair) => look(...pair)) };
  },

  frag_iter() {
    const [data, ...kinds] = singles(1 + KINDS);
    for (const kind of kinds) populate(EACH_KIND, [kind, data], () => COUNTER_START);
    const queries = [[data], [kinds.at(-1)]];
    return { step: overColumns(countingPass, queries), digest: () => queries.map((defs) => look(...defs)) };
  },

  entity_cycle() {
    const [A, B] = singles(2);
    const [sources, copies] = [archetypeOf(A), archetypeOf(B)];
    populate(SMALL, [A], (_, n) => n);
    const values = { value: 0 };
    const copy = () => {
      const from = sources.get_column(A, 'value');
      for (let i = 0, length = sources.entity_count; i < length; i++) {
        values.value = from[i];
        world.add_component(world.create_entity(), B, values);
      }
    };
    return halves(
      copy,
      () => destroyAllIn(copies),
      () => look(B),
    );
  },

  entity_cycle_in_bulk() {
    const [A, B] = singles(2);
    const [sources, copies] = [archetypeOf(A), archetypeOf(B)];
    const spawnMany = bulkSpawner(B);
    populate(SMALL, [A], (_, n) => n);
    const copy = () => {
      const count = sources.entity_count;
      spawnMany(count);
      copies.get_column_mut(B, 'value', TICK).set(sources.get_column(A, 'value').subarray(0, count));
    };
    return halves(
      copy,
      () => destroyAllIn(copies),
      () => look(B),
    );
  },

  add_remove() {
    const [A, B] = singles(2);
    const entities = populate(SMALL, [A], () => 1);
    const values = { value: 2 };
    const add = () => {
      for (let k = entities.length - 1; k >= 0; k--) world.add_component(entities[k], B, values);
    };
    const remove = () => {
      for (let k = 0; k < entities.length; k++) world.remove_component(entities[k], B);
    };
    return halves(add, remove, () => look(B));
  },

  add_remove_in_bulk() {
    const [A, B] = singles(2);
    const [plain, holders] = [archetypeOf(A), archetypeOf(A, B)];
    populate(SMALL, [A], () => 1);
    // Given values, the batch call would write them a row at a time.
    const add = () => {
      world.batch_add_component(plain, B);
      holders.get_column_mut(B, 'value', TICK).fill(2, 0, holders.entity_count);
    };
    return halves(
      add,
      () => world.batch_remove_component(holders, B),
      () => look(B),
    );
  },
};
