// A query is a Set of entity objects here. Loops walk it and index the components' typed arrays, past getValue and
// setValue, and the world's checks are off.
import { createComponent, Types, World } from 'elics';
import { ownCopy } from './own-copy.js';
import {
  COUNTER_START,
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

const world = new World({ entityCapacity: MOVERS, checksOn: false });

function component(name, ...fields) {
  const schema = Object.fromEntries(fields.map((field) => [field, { type: Types.Float32, default: 0 }]));
  const made = createComponent(name, schema);
  world.registerComponent(made);
  return made;
}

const singles = (count) => Array.from({ length: count }, (_, i) => component(`Single${i}`, 'value'));
const matching = (...required) => world.queryManager.registerQuery({ required }).entities;

const [Position, Velocity] = [component('Position', 'x', 'y'), component('Velocity', 'x', 'y')];
const { x, y } = Position.data;
const { x: vx, y: vy } = Velocity.data;

/** Every query slows the changes to its components, so a digest reads a set that the workload already has. */
const digestIn = (entities, ...components) =>
  digestOf(entities, ({ index }) => components.flatMap(({ data }) => Object.values(data).map((array) => array[index])));

const spawnMover = (n) =>
  world
    .createEntity()
    .addComponent(Position, { x: startX(n), y: startY(n) })
    .addComponent(Velocity, { x: startVx(n), y: startVy(n) });

function populate(count, components, startOf) {
  return Array.from({ length: count }, (_, n) => {
    const entity = world.createEntity();
    for (const each of components) entity.addComponent(each, { value: startOf(each, n) });
    return entity;
  });
}

const countingPass = (entities, value) => () => {
  for (const entity of entities) value[entity.index] += 1;
};

const swappingPass = (entities, a, b) => () => {
  for (const { index } of entities) {
    const kept = a[index];
    a[index] = b[index];
    b[index] = kept;
  }
};

const counting = (each) => ownCopy(countingPass)(matching(each), each.data.value);
const swapping = ([a, b]) => ownCopy(swappingPass)(matching(a, b), a.data.value, b.data.value);

const inTurn = (systems) => () => {
  for (const system of systems) system();
};

export default {
  move(workload) {
    const movers = matching(Position, Velocity);
    workload.populate(spawnMover, (entity) => entity.destroy());
    const step = () => {
      for (const { index } of movers) {
        x[index] += vx[index] * (1 / 64);
        y[index] += vy[index] * (1 / 64);
      }
    };
    return { step, digest: () => digestIn(movers, Position) };
  },

  frame() {
    const Life = component('Life', 'left');
    const { left } = Life.data;
    const bullets = matching(Position, Velocity, Life);
    let serial = 0;
    const refill = () => {
      for (; bullets.size < MOVERS; serial++) spawnMover(serial).addComponent(Life, { left: startLife(serial) });
    };
    refill();
    const step = () => {
      for (const bullet of bullets) {
        const { index } = bullet;
        x[index] += vx[index] * (1 / 64);
        y[index] += vy[index] * (1 / 64);
        const rest = left[index] - 1 / 64;
        left[index] = rest;
        if (rest <= 0) bullet.destroy();
      }
      refill();
    };
    return { step, digest: () => digestIn(bullets, Position, Life) };
  },

  toggle() {
    const Tag = component('Tag');
    const entities = Array.from({ length: SMALL }, () => world.createEntity().addComponent(Position));
    const tagged = matching(Tag);
    const add = () => {
      for (let k = 0; k < entities.length; k++) entities[k].addComponent(Tag);
    };
    const remove = () => {
      for (let k = 0; k < entities.length; k++) entities[k].removeComponent(Tag);
    };
    return halves(add, remove, () => tagged.size);
  },

  respawn() {
    const movers = matching(Position, Velocity);
    const position = { x: 1, y: 2 };
    const velocity = { x: 3, y: 4 };
    const spawnOne = () => world.createEntity().addComponent(Position, position).addComponent(Velocity, velocity);
    const entities = Array.from({ length: SMALL }, spawnOne);
    const destroy = () => {
      for (let k = 0; k < entities.length; k++) entities[k].destroy();
    };
    const spawn = () => {
      for (let k = 0; k < entities.length; k++) entities[k] = spawnOne();
    };
    return halves(destroy, spawn, () => digestIn(movers, Position, Velocity));
  },

  packed_5() {
    const all = singles(5);
    populate(SMALL, all, () => COUNTER_START);
    return { step: inTurn(all.map(counting)), digest: () => digestIn(matching(all[0]), ...all) };
  },

  simple_iter() {
    const all = singles(5);
    const [a, b, c, d, e] = all;
    for (const more of [[], [c], [c, d], [c, e]]) populate(SMALL, [a, b, ...more], (each) => all.indexOf(each) + 1);
    const pairs = [
      [a, b],
      [c, d],
      [c, e],
    ];
    return {
      step: inTurn(pairs.map(swapping)),
      digest: () => pairs.map((pair) => digestIn(matching(...pair), ...pair)),
    };
  },

  frag_iter() {
    const [data, ...kinds] = singles(1 + KINDS);
    for (const kind of kinds) populate(EACH_KIND, [kind, data], () => COUNTER_START);
    const counted = [data, kinds.at(-1)];
    return { step: inTurn(counted.map(counting)), digest: () => counted.map((each) => digestIn(matching(each), each)) };
  },

  entity_cycle() {
    const [A, B] = singles(2);
    populate(SMALL, [A], (_, n) => n);
    const [sources, copies] = [matching(A), matching(B)];
    const { value } = A.data;
    const copy = () => {
      for (const { index } of sources) world.createEntity().addComponent(B, { value: value[index] });
    };
    const clear = () => {
      for (const entity of copies) entity.destroy();
    };
    return halves(copy, clear, () => digestIn(copies, B));
  },

  add_remove() {
    const [A, B] = singles(2);
    const entities = populate(SMALL, [A], () => 1);
    const holders = matching(B);
    const values = { value: 2 };
    const add = () => {
      for (let k = 0; k < entities.length; k++) entities[k].addComponent(B, values);
    };
    const remove = () => {
      for (let k = 0; k < entities.length; k++) entities[k].removeComponent(B);
    };
    return halves(add, remove, () => digestIn(holders, B));
  },
};
