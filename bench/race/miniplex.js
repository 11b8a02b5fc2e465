// Entities are objects here, and each loop names its components, since a computed key would slow it.
import { World } from 'miniplex';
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

const world = new World();
const list = (...names) => world.with(...names).connect().entities;
const look = (...names) => digestOf(list(...names), (entity) => names.flatMap((name) => Object.values(entity[name])));

function populate(count, valuesOf) {
  const build = (n) => Object.fromEntries(Object.entries(valuesOf(n)).map(([name, value]) => [name, { value }]));
  return Array.from({ length: count }, (_, n) => world.add(build(n)));
}

function swap(first, second) {
  const kept = first.value;
  first.value = second.value;
  second.value = kept;
}

const positionOf = (n) => ({ x: startX(n), y: startY(n) });
const velocityOf = (n) => ({ x: startVx(n), y: startVy(n) });

export default {
  move(workload) {
    const movers = list('position', 'velocity');
    workload.populate(
      (n) => world.add({ position: positionOf(n), velocity: velocityOf(n) }),
      (entity) => world.remove(entity),
    );
    const step = () => {
      for (let k = 0; k < movers.length; k++) {
        const { position, velocity } = movers[k];
        position.x += velocity.x * (1 / 64);
        position.y += velocity.y * (1 / 64);
      }
    };
    return { step, digest: () => look('position') };
  },

  frame() {
    const bullets = list('position', 'velocity', 'life');
    let serial = 0;
    const refill = () => {
      for (; bullets.length < MOVERS; serial++) {
        world.add({ position: positionOf(serial), velocity: velocityOf(serial), life: { left: startLife(serial) } });
      }
    };
    refill();
    const step = () => {
      for (let k = bullets.length - 1; k >= 0; k--) {
        const { position, velocity, life } = bullets[k];
        position.x += velocity.x * (1 / 64);
        position.y += velocity.y * (1 / 64);
        life.left -= 1 / 64;
        if (life.left <= 0) world.remove(bullets[k]);
      }
      refill();
    };
    return { step, digest: () => look('position', 'life') };
  },

  toggle() {
    const entities = populate(SMALL, () => ({ a: 1 }));
    const tagged = list('tag');
    const add = () => {
      for (const entity of entities) world.addComponent(entity, 'tag', true);
    };
    const remove = () => {
      for (const entity of entities) world.removeComponent(entity, 'tag');
    };
    return halves(add, remove, () => tagged.length);
  },

  respawn() {
    const entities = list('position', 'velocity');
    const destroy = () => {
      for (let k = entities.length - 1; k >= 0; k--) world.remove(entities[k]);
    };
    const spawn = () => {
      for (let k = 0; k < SMALL; k++) world.add({ position: { x: 1, y: 2 }, velocity: { x: 3, y: 4 } });
    };
    spawn();
    return halves(destroy, spawn, () => look('position', 'velocity'));
  },

  packed_5() {
    populate(SMALL, () => Object.fromEntries([...'abcde'].map((name) => [name, COUNTER_START])));
    const [as, bs, cs, ds, es] = [...'abcde'].map((name) => list(name));
    const step = () => {
      for (const { a } of as) a.value += 1;
      for (const { b } of bs) b.value += 1;
      for (const { c } of cs) c.value += 1;
      for (const { d } of ds) d.value += 1;
      for (const { e } of es) e.value += 1;
    };
    return { step, digest: () => look(...'abcde') };
  },

  simple_iter() {
    for (const more of [{}, { c: 3 }, { c: 3, d: 4 }, { c: 3, e: 5 }]) populate(SMALL, () => ({ a: 1, b: 2, ...more }));
    const pairs = ['ab', 'cd', 'ce'];
    const [abs, cds, ces] = pairs.map((pair) => list(...pair));
    const step = () => {
      for (const { a, b } of abs) swap(a, b);
      for (const { c, d } of cds) swap(c, d);
      for (const { c, e } of ces) swap(c, e);
    };
    return { step, digest: () => pairs.map((pair) => look(...pair)) };
  },

  frag_iter() {
    for (let kind = 0; kind < KINDS; kind++)
      populate(EACH_KIND, () => ({ data: COUNTER_START, [String.fromCharCode(97 + kind)]: COUNTER_START }));
    const [all, zs] = [list('data'), list('z')];
    const step = () => {
      for (const { data } of all) data.value += 1;
      for (const { z } of zs) z.value += 1;
    };
    return { step, digest: () => [look('data'), look('z')] };
  },

  entity_cycle() {
    populate(SMALL, (n) => ({ a: n }));
    const [as, bs] = [list('a'), list('b')];
    const copy = () => {
      for (const { a } of as) world.add({ b: { value: a.value } });
    };
    const clear = () => {
      for (let k = bs.length - 1; k >= 0; k--) world.remove(bs[k]);
    };
    return halves(copy, clear, () => look('b'));
  },

  add_remove() {
    const entities = populate(SMALL, () => ({ a: 1 }));
    const bs = list('b');
    const add = () => {
      for (const entity of entities) world.addComponent(entity, 'b', { value: 2 });
    };
    const remove = () => {
      for (let k = bs.length - 1; k >= 0; k--) world.removeComponent(bs[k], 'b');
    };
    return halves(add, remove, () => look('b'));
  },
};
