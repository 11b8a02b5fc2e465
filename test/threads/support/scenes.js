// One crowd, and a call of every sort on it. The order of each sum, write and command shows in the bits.
import { createHash } from 'node:crypto';
import { defineComponent, f32, not, ref, u8, u32 } from 'entity-wasm';
import { count, entityId, grid, highest, kernel, lowest, pack, parentId, random, sum, vec2 } from 'entity-wasm/systems';
import { linesLoggedBy } from '../../support/console.js';
import { smallWorld } from '../../support/helpers.js';

export const Dot = defineComponent('Dot', { x: f32(), y: f32(), heat: f32(), mark: u8(), trail: u32(), to: ref() });
export const Spark = defineComponent('Spark', { from: ref(), heat: f32() });

/** Dots with a few neighbours each, and with holes among their rows. */
export function crowdIn(world, size) {
  const ids = world.spawnMany(size, Dot);
  const dots = world.query(Dot);
  kernel(dots, { side: Math.sqrt(size) }, ({ side }, dot) => {
    'use kernel';
    dot.x = random(1) * side;
    dot.y = random(2) * side;
    dot.heat = Math.exp(random(3) * 20 - 10);
  })();
  for (let i = 0; i < size; i += 3) world.set(ids[i], Dot, { to: ids[(i * i) % 50] });
  world.destroyMany(ids.filter((id) => id % 17 === 0));
  return { world, dots, ids: dots.ids() };
}

function gridOf(query) {
  return grid(query, { cell: 1.5 }, (dot) => {
    'use kernel';
    return { at: dot };
  });
}

function updated(query) {
  const crowd = gridOf(query);
  crowd.update();
  return crowd;
}

/** Each takes a crowd, and gives a call on it. */
export const RUNS = {
  'own fields': ({ dots }) =>
    kernel(dots, {}, (_, dot) => {
      'use kernel';
      dot.heat += Math.sin(dot.x);
      dot.mark += 3;
    }),
  'totals and lists': ({ dots }) =>
    kernel(dots, {}, (_, { x, y, heat }) => {
      'use kernel';
      return {
        all: sum(heat / x),
        low: lowest(x),
        high: highest(y),
        hot: count(heat > 1),
        left: x < y,
        cold: heat < 1,
      };
    }),
  'a list of ids'({ dots, ids }) {
    const warm = kernel(dots, {}, (_, dot) => {
      'use kernel';
      dot.heat *= 1.1;
      return sum(dot.heat / dot.y);
    });
    const some = ids.filter((id) => id % 3).reverse();
    return () => warm({}, some);
  },
  'reads of others': ({ world, dots }) =>
    kernel(dots, {}, (_, dot) => {
      'use kernel';
      dot.heat += world.get(dot.to, Dot)?.heat ?? 1;
    }),
  'a plain pack'({ dots, ids }) {
    const draw = pack(dots, {}, (_, { x, y }) => {
      'use kernel';
      return [x, y, entityId()];
    });
    const [narrow, wide] = [new Float32Array(3 * ids.length), new Float64Array(3 * ids.length)];
    return () => [draw(narrow), narrow, draw(wide, {}, ids.toReversed()), wide];
  },
  'a filtered pack'({ dots, ids }) {
    const draw = pack(dots, {}, (_, { x, heat }) => {
      'use kernel';
      return { values: [x, entityId()], where: heat > 0.1 };
    });
    const out = new Float32Array(2 * ids.length);
    return () => [draw(out), out];
  },
  'a sorted pack'({ dots, ids }) {
    const draw = pack(dots, {}, (_, { x, y, heat }) => {
      'use kernel';
      return { values: [x, entityId()], where: heat < 100, sortBy: Math.floor(y) };
    });
    const out = new Float32Array(2 * ids.length);
    return () => [draw(out), out];
  },
  // No wave is longer than a page, so it has several slices only in a kernel that searches.
  'parents first'({ world, dots, ids }) {
    for (let i = 1; i < ids.length; i++) world.setParent(ids.at(-1 - i), ids.at(-1 - (i >> 2)));
    const crowd = updated(dots);
    return kernel(dots, {}, (_, dot) => {
      'use kernel';
      dot.to = crowd.nearest(dot, 2);
      dot.heat = dot.x + (world.get(parentId(), Dot)?.heat ?? 1) / 3;
      return sum(1 / dot.heat);
    });
  },
  'deferred writes'({ world, dots }) {
    const [sums, lasts] = [new Float32Array(7), new Float64Array(7)];
    const give = kernel(dots, {}, (_, { x, heat, to }) => {
      'use kernel';
      const other = world.get(to, Dot);
      if (other) {
        other.y += heat;
        other.to = entityId();
      }
      sums[Math.floor(x) % 7] += heat;
      lasts[Math.floor(x) % 7] = heat;
    });
    return () => [give(), sums, lasts];
  },
  commands({ world, dots }) {
    const destroyed = [];
    world.onDestroy((id) => destroyed.push(id));
    const burn = kernel(dots, { frame: 0 }, ({ frame }, { heat, to }) => {
      'use kernel';
      const luck = random(frame);
      if (luck < 0.05) world.spawn(Spark.with({ from: entityId(), heat }));
      else if (luck < 0.1) world.add(to, Spark.with({ heat }));
      else if (luck < 0.11) world.remove(to, Spark);
      else if (luck < 0.12) world.destroy(entityId());
    });
    return () => [burn({ frame: world.count }), destroyed];
  },
  'console.log'({ dots }) {
    const tell = kernel(dots, {}, (_, { x }) => {
      'use kernel';
      if (random(5) < 0.02) console.log('at', entityId(), x);
    });
    return () => linesLoggedBy(tell);
  },
  'a read of null'({ world, dots }) {
    const copy = kernel(dots, {}, (_, dot) => {
      'use kernel';
      if (dot.x < 3) dot.y = world.get(dot.to, Dot).heat;
    });
    return () => {
      try {
        return copy();
      } catch (error) {
        return [error.code, error.message.match(/entity \d+/)[0]];
      }
    };
  },
  'neighbours in order'({ dots }) {
    const crowd = updated(dots);
    return kernel(dots, {}, (_, dot) => {
      'use kernel';
      crowd.near(dot, 1.5, (id, other) => {
        dot.trail = Math.imul(dot.trail, 31) + other.trail + 1;
        dot.to = id;
      });
    });
  },
  'each pair once'({ dots }) {
    const crowd = updated(dots);
    return kernel(dots, {}, (_, dot) => {
      'use kernel';
      let push = vec2(0);
      crowd.near(dot, 1.5, (_id, other) => {
        push = push.add(vec2(dot).sub(other).normalize());
      });
      dot.heat += Math.sin(push.x) * Math.cos(push.y) + Math.atan2(push.x, push.y);
    });
  },
  'searches with tests'({ dots }) {
    const crowd = updated(dots);
    return kernel(dots, {}, (_, dot) => {
      'use kernel';
      dot.to = crowd.nearest(dot, 4, (_id, other) => other.heat > 1);
      const hit = crowd.raycast(dot, vec2(dot).add(3), { radius: 0.5, where: (_id, other) => other.heat < 1 });
      return sum(hit?.distance ?? 0);
    });
  },
  'searches of a grid of others'({ world, ids }) {
    for (const id of ids) if (id % 5 === 0) world.add(id, Spark);
    const sparks = updated(world.query(Dot, Spark));
    return kernel(world.query(Dot, not(Spark)), {}, (_, dot) => {
      'use kernel';
      dot.to = sparks.nearest(dot, 3);
      return sum(dot.heat / dot.x);
    });
  },
  'far searches, which make the tree'({ dots }) {
    const crowd = gridOf(dots);
    const look = kernel(dots, {}, (_, dot) => {
      'use kernel';
      const afar = vec2(900, 0).rotate(dot.x);
      dot.to = dot.y < 9 ? crowd.nearest(afar, Infinity, (_id, other) => other.heat > 1) : crowd.nearest(afar);
    });
    return () => [crowd.update(), look()];
  },
};

/** As RUNS, for the loops of grids, which are shared only in a large crowd. */
export const TASKS = {
  'an update'({ dots }) {
    const crowd = gridOf(dots);
    return () => [crowd.update(), crowd.inBox({ x: 3, y: -1 }, { x: 90, y: 900 })];
  },
  pairs({ dots }) {
    const crowd = updated(dots);
    return () => [crowd.pairs(0.4), crowd.pairs(1)];
  },
  pairsWith({ world, dots, ids }) {
    for (const id of ids) if (id % 3 === 0) world.add(id, Spark);
    const [crowd, sparks] = [updated(dots), updated(world.query(Dot, Spark))];
    return () => [crowd.pairsWith(sparks, 0.7), sparks.pairsWith(crowd, 0.5)];
  },
  "gathering the neighbours' fields": RUNS['neighbours in order'],
};

export function digestOf(value) {
  const asText = (_, each) =>
    ArrayBuffer.isView(each) ? createHash('sha1').update(each).digest('hex') : Object.is(each, -0) ? '-0' : each;
  return createHash('sha1').update(JSON.stringify(value, asText)).digest('hex');
}

/** Makes a scene's call a few times in a new world, and gives a digest of all that it did. `first` makes the first call. */
export function outcomeOf(scene, size, first = (call) => call()) {
  const crowd = crowdIn(smallWorld(), size);
  const call = scene(crowd);
  return digestOf([digestOf([first(call)]), digestOf([call()]), digestOf([call()]), crowd.world.checksum()]);
}
