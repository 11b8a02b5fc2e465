// The workloads for the libraries whose fastest idiom is a loop over lists of ids, indexing arrays that
// belong to the user. Each process loads one library, so the engine inlines its adapter and nothing is
// lost to the sharing.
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

const countingPass = (index, value) => (list) => {
  for (let k = 0, length = list.length; k < length; k++) value[index(list[k])] += 1;
};

const swappingPass = (index, a, b) => (list) => {
  for (let k = 0, length = list.length; k < length; k++) {
    const i = index(list[k]);
    const kept = a[i];
    a[i] = b[i];
    b[i] = kept;
  }
};

/**
 * `library` has: `component(fields, capacity)`, which gives `{ key, ...arrays }`; `query(components)`, which
 * gives a function that returns the lists of matching entities; `prefab(components)`; `create(prefab)`;
 * `destroy(entity)`; `add(entity, key)`; `remove(entity, key)`; and `index(entity)`, into the arrays.
 */
export function entriesFor(library) {
  const { component, query, prefab, create, destroy, add, remove, index } = library;
  const singles = (count, capacity) => Array.from({ length: count }, () => component(['value'], capacity));
  const vectors = (capacity) => [component(['x', 'y'], capacity), component(['x', 'y'], capacity)];

  function looker(...components) {
    const lists = query(components);
    const arrays = components.flatMap(({ key: _, ...fields }) => Object.values(fields));
    return () =>
      digestOf(
        lists().flatMap((list) => [...list]),
        (entity) => arrays.map((array) => array[index(entity)]),
      );
  }

  function populate(count, components, startOf) {
    const kind = prefab(components);
    return Array.from({ length: count }, (_, n) => {
      const entity = create(kind);
      for (const each of components) if (each.value) each.value[index(entity)] = startOf(each, n);
      return entity;
    });
  }

  function spawner(kind, { x, y }, { x: vx, y: vy }) {
    return (n) => {
      const entity = create(kind);
      const i = index(entity);
      x[i] = startX(n);
      y[i] = startY(n);
      vx[i] = startVx(n);
      vy[i] = startVy(n);
      return entity;
    };
  }

  /** A system that calls `pass(list)` for each list of a query. */
  function system(components, pass) {
    const lists = query(components);
    return () => {
      const all = lists();
      for (let k = 0; k < all.length; k++) pass(all[k]);
    };
  }

  const counting = (each) => system([each], ownCopy(countingPass)(index, each.value));
  const swapping = (pair) => system(pair, ownCopy(swappingPass)(index, pair[0].value, pair[1].value));

  const together = (systems, lookers) => ({
    step() {
      for (const each of systems) each();
    },
    digest: () => lookers.map((look) => look()),
  });

  return {
    move(workload) {
      const [position, velocity] = vectors(2 * MOVERS);
      const { x, y } = position;
      const { x: vx, y: vy } = velocity;
      const step = system([position, velocity], (list) => {
        for (let k = 0, length = list.length; k < length; k++) {
          const i = index(list[k]);
          x[i] += vx[i] * (1 / 64);
          y[i] += vy[i] * (1 / 64);
        }
      });
      const digest = looker(position);
      workload.populate(spawner(prefab([position, velocity]), position, velocity), destroy);
      return { step, digest };
    },

    frame() {
      const [position, velocity] = vectors(2 * MOVERS);
      const life = component(['left'], 2 * MOVERS);
      const { x, y } = position;
      const { x: vx, y: vy } = velocity;
      const { left } = life;
      const expired = new Int32Array(MOVERS);
      let count = 0;
      let serial = 0;
      const advance = system([position, velocity, life], (list) => {
        for (let k = 0, length = list.length; k < length; k++) {
          const i = index(list[k]);
          x[i] += vx[i] * (1 / 64);
          y[i] += vy[i] * (1 / 64);
          const rest = left[i] - 1 / 64;
          left[i] = rest;
          if (rest <= 0) expired[count++] = list[k];
        }
      });
      const digest = looker(position, life);
      const spawn = spawner(prefab([position, velocity, life]), position, velocity);
      const launch = (wanted) => {
        for (let k = 0; k < wanted; k++, serial++) left[index(spawn(serial))] = startLife(serial);
      };
      launch(MOVERS);
      const step = () => {
        count = 0;
        advance();
        for (let k = 0; k < count; k++) destroy(expired[k]);
        launch(count);
      };
      return { step, digest };
    },

    toggle() {
      const [position, tag] = [component(['x', 'y'], 2 * SMALL), component([], 2 * SMALL)];
      const entities = populate(SMALL, [position]);
      const { key } = tag;
      const addAll = () => {
        for (let k = 0; k < entities.length; k++) add(entities[k], key);
      };
      const removeAll = () => {
        for (let k = 0; k < entities.length; k++) remove(entities[k], key);
      };
      const look = looker(tag);
      return halves(addAll, removeAll, () => look().count);
    },

    respawn() {
      const [position, velocity] = vectors(4 * SMALL);
      const { x, y } = position;
      const { x: vx, y: vy } = velocity;
      const digest = looker(position, velocity);
      const kind = prefab([position, velocity]);
      const entities = populate(SMALL, [position, velocity]);
      const destroyAll = () => {
        for (let k = 0; k < entities.length; k++) destroy(entities[k]);
      };
      const spawnAll = () => {
        for (let k = 0; k < entities.length; k++) {
          entities[k] = create(kind);
          const i = index(entities[k]);
          x[i] = 1;
          y[i] = 2;
          vx[i] = 3;
          vy[i] = 4;
        }
      };
      return halves(destroyAll, spawnAll, digest);
    },

    respawn_with_values() {
      const [position, velocity] = vectors(4 * SMALL);
      const digest = looker(position, velocity);
      const spawn = spawner(prefab([position, velocity]), position, velocity);
      const entities = Array.from({ length: SMALL }, (_, n) => spawn(n));
      const destroyAll = () => {
        for (let k = 0; k < entities.length; k++) destroy(entities[k]);
      };
      const spawnAll = () => {
        for (let k = 0; k < entities.length; k++) entities[k] = spawn(k);
      };
      return halves(destroyAll, spawnAll, digest);
    },

    packed_5() {
      const all = singles(5, 2 * SMALL);
      populate(SMALL, all, () => COUNTER_START);
      return together(all.map(counting), [looker(...all)]);
    },

    simple_iter() {
      const all = singles(5, 5 * SMALL);
      const [a, b, c, d, e] = all;
      for (const more of [[], [c], [c, d], [c, e]]) populate(SMALL, [a, b, ...more], (each) => all.indexOf(each) + 1);
      const pairs = [
        [a, b],
        [c, d],
        [c, e],
      ];
      return together(
        pairs.map(swapping),
        pairs.map((pair) => looker(...pair)),
      );
    },

    frag_iter() {
      const [data, ...kinds] = singles(1 + KINDS, 2 * KINDS * EACH_KIND);
      for (const kind of kinds) populate(EACH_KIND, [kind, data], () => COUNTER_START);
      const counted = [data, kinds.at(-1)];
      return together(
        counted.map(counting),
        counted.map((each) => looker(each)),
      );
    },

    entity_cycle() {
      const [a, b] = singles(2, 4 * SMALL);
      const kind = prefab([b]);
      populate(SMALL, [a], (_, n) => n);
      const copy = system([a], (list) => {
        for (let k = 0, length = list.length; k < length; k++) b.value[index(create(kind))] = a.value[index(list[k])];
      });
      const clear = system([b], (list) => {
        for (let k = list.length - 1; k >= 0; k--) destroy(list[k]);
      });
      return halves(copy, clear, looker(b));
    },

    add_remove() {
      const [a, b] = singles(2, 2 * SMALL);
      const entities = populate(SMALL, [a], () => 1);
      const { key, value } = b;
      const addAll = () => {
        for (let k = entities.length - 1; k >= 0; k--) {
          add(entities[k], key);
          value[index(entities[k])] = 2;
        }
      };
      const removeAll = system([b], (list) => {
        for (let k = list.length - 1; k >= 0; k--) remove(list[k], key);
      });
      return halves(addAll, removeAll, looker(b));
    },
  };
}

export const floatArrays = (fields, capacity) =>
  Object.fromEntries(fields.map((field) => [field, new Float32Array(capacity)]));
