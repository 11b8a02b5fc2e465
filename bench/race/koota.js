import { createQuery, createWorld, getStore, trait } from 'koota';
import { entriesFor } from './array-peers.js';
import { digestOf, REACHED, startVx, startVy, startX, startY } from './workloads.js';

const world = createWorld();

function moveOne([position, velocity]) {
  position.x += velocity.x * (1 / 64);
  position.y += velocity.y * (1 / 64);
}

export default {
  // The arrays are koota's own stores, as its useStores hands them out.
  ...entriesFor({
    component(fields) {
      if (fields.length === 0) return { key: trait() };
      const key = trait(Object.fromEntries(fields.map((field) => [field, 0])));
      // A trait has no store until its first use.
      world.spawn(key).destroy();
      return { key, ...getStore(world, key) };
    },
    query(components) {
      const query = createQuery(...components.map(({ key }) => key));
      return () => [world.query(query)];
    },
    prefab: (components) => components.map(({ key }) => key),
    create: (keys) => world.spawn(...keys),
    destroy: (entity) => entity.destroy(),
    add: (entity, key) => entity.add(key),
    remove: (entity, key) => entity.remove(key),
    index: (entity) => entity.id(),
  }),

  get(workload) {
    const Position = trait({ x: 0, y: 0 });
    const entities = Array.from({ length: REACHED }, (_, n) => world.spawn(Position({ x: startX(n), y: startY(n) })));
    const picked = Array.from(workload.picks(), (n) => entities[n]);
    function sumOf(some) {
      let sum = 0;
      for (let i = 0; i < some.length; i++) {
        const position = some[i].get(Position);
        sum += position.x + position.y;
      }
      return sum;
    }
    let total = 0;
    return { step: () => (total += sumOf(picked)), digest: () => total };
  },

  move_by_callback(workload) {
    const [Position, Velocity] = [trait({ x: 0, y: 0 }), trait({ x: 0, y: 0 })];
    const movers = createQuery(Position, Velocity);
    const spawn = (n) =>
      world.spawn(Position({ x: startX(n), y: startY(n) }), Velocity({ x: startVx(n), y: startVy(n) }));
    workload.populate(spawn, (entity) => entity.destroy());
    const options = { changeDetection: 'never' };
    return {
      step: () => world.query(movers).updateEach(moveOne, options),
      digest: () => digestOf(world.query(movers), (entity) => Object.values(entity.get(Position))),
    };
  },
};
