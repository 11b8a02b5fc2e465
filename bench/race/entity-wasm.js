import { defineComponent, f32, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { accessEntries } from './entity-wasm-access.js';
import {
  COUNTER_START,
  DT,
  digestOf,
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

const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });
const Life = defineComponent('Life', { left: f32(0) });
const Tag = defineComponent('Tag', {});
const single = (name, value) => defineComponent(name, { value: f32(value) });
const [A, B, C, D, E] = [...'ABCDE'].map((name, i) => single(name, i + 1));

const world = new World();
const movers = world.query(Position, Velocity);

const look = (...components) =>
  digestOf(world.query(...components), (id) =>
    components.flatMap((each) => Object.values(world.get(id, each).toJSON())),
  );

const spawnMover = (n) =>
  world.spawn(Position.with({ x: startX(n), y: startY(n) }), Velocity.with({ x: startVx(n), y: startVy(n) }));

const spawnBullet = (n) =>
  world.spawn(
    Position.with({ x: startX(n), y: startY(n) }),
    Velocity.with({ x: startVx(n), y: startVy(n) }),
    Life.with({ left: startLife(n) }),
  );

const moveKernel = () =>
  kernel(movers, { dt: DT }, ({ dt }, p, v) => {
    p.x.addAssign(v.x.mul(dt));
    p.y.addAssign(v.y.mul(dt));
  });

const moving = (makeStep) => (workload) => {
  workload.populate(spawnMover, (id) => world.destroy(id));
  return { step: makeStep(), digest: () => look(Position) };
};

function moveChunk({ rows }, { x, y }, { x: vx, y: vy }) {
  for (let k = 0; k < rows.length; k++) {
    const i = rows[k];
    x[i] += vx[i] * (1 / 64);
    y[i] += vy[i] * (1 / 64);
  }
}

function moveOne(_, position, velocity) {
  position.x += velocity.x * (1 / 64);
  position.y += velocity.y * (1 / 64);
}

/** A frame of bullets, with `respawn(first, count)` to make the new ones. */
function bullets(respawn) {
  respawn(0, MOVERS);
  let serial = MOVERS;
  const advance = kernel(world.query(Position, Velocity, Life), { dt: DT }, ({ dt }, p, v, life) => {
    p.x.addAssign(v.x.mul(dt));
    p.y.addAssign(v.y.mul(dt));
    life.left.subAssign(dt);
    return life.left.lessThanEqual(0);
  });
  const step = () => {
    const count = world.destroyMany(advance());
    respawn(serial, count);
    serial += count;
  };
  return { step, digest: () => look(Position, Life) };
}

const counting = (component) => kernel(world.query(component), {}, (_, field) => field.value.addAssign(1));

const swapping = (first, second) =>
  kernel(world.query(first, second), {}, (_, a, b) => {
    const kept = a.value.toVar();
    a.value.assign(b.value);
    b.value.assign(kept);
  });

const inTurn = (systems) => () => {
  for (const system of systems) system();
};

const prefab = [Position.with({ x: 1, y: 2 }), Velocity.with({ x: 3, y: 4 })];
const tagged = () => world.query(Tag).count;

export default {
  ...accessEntries(world, Position, look),

  move: moving(moveKernel),
  move_by_chunks: moving(() => () => movers.chunks(moveChunk)),
  move_by_callback: moving(() => () => movers.each(moveOne)),

  /** Spawns in bulk with a tag, and writes the new bullets' values as columns. */
  frame() {
    const fresh = world.query(Position, Velocity, Life, Tag);
    let n = 0;
    const launch = ({ rows }, { x, y }, { x: vx, y: vy }, { left }) => {
      for (let k = 0; k < rows.length; k++, n++) {
        const i = rows[k];
        x[i] = startX(n);
        y[i] = startY(n);
        vx[i] = startVx(n);
        vy[i] = startVy(n);
        left[i] = startLife(n);
      }
    };
    return bullets((first, count) => {
      n = first;
      world.spawnMany(count, Position, Velocity, Life, Tag);
      fresh.chunks(launch);
      fresh.removeAll(Tag);
    });
  },

  frame_by_spawn: () =>
    bullets((first, count) => {
      for (let i = 0; i < count; i++) spawnBullet(first + i);
    }),

  toggle() {
    const ids = world.spawnMany(SMALL, Position);
    const add = () => {
      for (let i = 0; i < ids.length; i++) world.add(ids[i], Tag);
    };
    const remove = () => {
      for (let i = 0; i < ids.length; i++) world.remove(ids[i], Tag);
    };
    return halves(add, remove, tagged);
  },

  toggle_in_bulk() {
    world.spawnMany(SMALL, Position);
    const all = world.query(Position);
    return halves(
      () => all.addAll(Tag),
      () => all.removeAll(Tag),
      tagged,
    );
  },

  respawn() {
    const ids = world.spawnMany(SMALL, ...prefab);
    const [position, velocity] = prefab;
    const destroy = () => {
      for (let i = 0; i < ids.length; i++) world.destroy(ids[i]);
    };
    const spawn = () => {
      for (let i = 0; i < ids.length; i++) ids[i] = world.spawn(position, velocity);
    };
    return halves(destroy, spawn, () => look(Position, Velocity));
  },

  respawn_with_values() {
    const ids = Array.from({ length: SMALL }, (_, n) => spawnMover(n));
    const destroy = () => {
      for (let i = 0; i < ids.length; i++) world.destroy(ids[i]);
    };
    const spawn = () => {
      for (let i = 0; i < ids.length; i++) ids[i] = spawnMover(i);
    };
    return halves(destroy, spawn, () => look(Position, Velocity));
  },

  respawn_in_bulk() {
    let ids = world.spawnMany(SMALL, ...prefab);
    return halves(
      () => world.destroyMany(ids),
      () => (ids = world.spawnMany(SMALL, ...prefab)),
      () => look(Position, Velocity),
    );
  },

  packed_5() {
    const all = [A, B, C, D, E];
    world.spawnMany(SMALL, ...all.map((component) => component.with({ value: COUNTER_START })));
    return { step: inTurn(all.map(counting)), digest: () => look(...all) };
  },

  simple_iter() {
    for (const more of [[], [C], [C, D], [C, E]]) world.spawnMany(SMALL, A, B, ...more);
    const pairs = [
      [A, B],
      [C, D],
      [C, E],
    ];
    return { step: inTurn(pairs.map((pair) => swapping(...pair))), digest: () => pairs.map((pair) => look(...pair)) };
  },

  frag_iter() {
    const Data = single('Data', COUNTER_START);
    const kinds = Array.from({ length: KINDS }, (_, i) => single(`Kind${i}`, COUNTER_START));
    for (const kind of kinds) world.spawnMany(EACH_KIND, kind, Data);
    const counted = [Data, kinds.at(-1)];
    return { step: inTurn(counted.map(counting)), digest: () => counted.map((component) => look(component)) };
  },

  entity_cycle() {
    for (let value = 0; value < SMALL; value++) world.spawn(A.with({ value }));
    const [sources, copies] = [world.query(A), world.query(B)];
    const carried = new Float32Array(SMALL);
    let [count, ids] = [0, []];
    const read = ({ rows }, { value }) => {
      for (let k = 0; k < rows.length; k++) carried[count + k] = value[rows[k]];
      count += rows.length;
    };
    const write = ({ rows }, { value }) => {
      count -= rows.length;
      for (let k = 0; k < rows.length; k++) value[rows[k]] = carried[count + k];
    };
    const copy = () => {
      sources.chunks(read);
      ids = world.spawnMany(count, B);
      copies.chunks(write);
    };
    return halves(
      copy,
      () => world.destroyMany(ids),
      () => look(B),
    );
  },

  add_remove() {
    world.spawnMany(SMALL, A);
    const all = world.query(A);
    return halves(
      () => all.addAll(B),
      () => all.removeAll(B),
      () => look(B),
    );
  },
};
