import { defineComponent, Entity, World } from 'entity-wasm';
import { EVENTS, SURVIVORS } from './workloads.js';

const Named = defineComponent('Named', { name: '', score: 0 });
const Health = defineComponent('Health', { hp: 100 });
const TAGS = ['Red', 'Green', 'Blue'].map((name) => defineComponent(name, {}));

const world = new World();

/** `firstOf(query)` gives the query's lowest id. */
function takingFromPool(firstOf) {
  return ({ size }) => {
    const pool = world.query(Health);
    for (let i = 0; i < size; i++) world.spawn(Health, TAGS[i % TAGS.length]);
    let taken = 0;
    function step() {
      taken = firstOf(pool);
      world.destroy(taken);
      world.spawn(Health, TAGS[taken % TAGS.length]);
    }
    return { step, digest: () => taken };
  };
}

export default {
  rollback({ spawned }) {
    const ids = world.spawnMany(spawned, Named);
    world.destroyMany(ids.subarray(0, spawned - SURVIVORS));
    const last = ids.at(-1);
    const snapshot = world.snapshot();
    function step() {
      world.get(last, Named).score += 1;
      world.snapshot(snapshot);
      world.get(last, Named).score += 100;
      world.restore(snapshot);
    }
    return { step, digest: () => [world.count, world.get(last, Named).score] };
  },

  subscribe({ lots, lotSize }) {
    let calls = 0;
    const hook = () => calls++;
    const subscribeTo = (event) =>
      event === 'onAdd' || event === 'onRemove' ? world[event](Health, hook) : world[event](hook);
    function fireEveryEvent() {
      world.destroy(world.spawn(Health));
      world.clear();
    }
    function step() {
      for (let lot = 1; lot <= lots; lot++) {
        const stops = [];
        for (const event of EVENTS) for (let i = 0; i < lotSize; i++) stops.push(subscribeTo(event));
        if (lot === lots) fireEveryEvent();
        for (const stop of stops) stop();
      }
    }
    return { step, digest: () => calls };
  },

  evict({ alive, units }) {
    for (let i = 0; i < alive; i++) Entity.create('cached', {});
    const oldest = () => Entity._registry.keys().next().value;
    function step() {
      for (let i = 0; i < units; i++) {
        Entity.remove(oldest());
        Entity.create('cached', {});
      }
    }
    return { step, digest: () => [Entity.count, oldest()] };
  },

  first: takingFromPool((pool) => pool.first()),
  first_of_ids: takingFromPool((pool) => pool.ids()[0]),
};
