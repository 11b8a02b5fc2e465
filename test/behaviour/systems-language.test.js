// What a plain body computes, and what it reads from outside itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, f64, ref, u8, World } from 'entity-wasm';
import { kernel, mod, random, table, vec2, vec3 } from 'entity-wasm/systems';
import { Dice } from '../support/dice.js';
import { refuses, refusesUnchanged } from '../support/helpers.js';
import * as rules from '../support/systems/imported.js';
import { clamp, Shape, turned } from '../support/systems/imported.js';
import { load } from '../support/systems/load.js';

const Cell = defineComponent('Cell', { x: 0, y: 0, z: 0, on: false, to: ref() });
const Narrow = defineComponent('Narrow', { x: f32(0.1), byte: u8(), wide: 0 });

/** A world with a Cell for each x, whose ids count from 1. */
function cellsAt(...xs) {
  const world = new World();
  for (const x of xs) world.spawn(Cell.with({ x }));
  return {
    world,
    cells: world.query(Cell),
    all: (field) => Array.from(world.entities(), (id) => world.get(id, Cell)[field]),
  };
}

test('a body is not run to make its kernel, and can still be called as a function', () => {
  const { cells, all } = cellsAt(1, 2);
  const body = ({ dt }, cell) => {
    'use kernel';
    cell.y += cell.x * dt;
  };
  const plain = { x: 3, y: 1 };
  body({ dt: 2 }, plain);
  assert.deepEqual(plain, { x: 3, y: 7 });
  const run = kernel(cells, { dt: 1 }, body);
  assert.deepEqual(all('y'), [0, 0]);
  run({ dt: 2 });
  run({}, [2]);
  assert.deepEqual(all('y'), [2, 6]);
});

test('one body makes kernels for several worlds and components', () => {
  const double = (_, fields) => {
    'use kernel';
    fields.x *= 2;
  };
  const { cells, all } = cellsAt(4);
  const other = new World();
  const id = other.spawn(Narrow.with({ x: 3 }));
  for (const run of [kernel(cells, {}, double), kernel(other.query(Narrow), {}, double)]) run();
  assert.deepEqual([all('x'), other.get(id, Narrow).x], [[8], 6]);
});

test('helpers come from other files, by name or through a namespace, and stay ordinary functions', () => {
  const { cells, all } = cellsAt(-5, 0.5, 5);
  kernel(cells, {}, (_, cell) => {
    'use kernel';
    cell.y = clamp(cell.x) + Shape.RING;
    cell.z = rules.clamp(cell.x, -2, 2) + turned(vec2(0, cell.x)).x * 10;
  })();
  assert.deepEqual(all('y'), [2, 2.5, 3]);
  assert.deepEqual(all('z'), [48, -4.5, -48]);
  assert.deepEqual([clamp(7), turned(vec2(1, 2)).x], [1, -2]);
});

test('a helper takes fields and functions, and writes through them', () => {
  const { cells, all } = cellsAt(1, 3);
  function repeat(times, action) {
    'use kernel';
    for (let i = 0; i < times; i++) action(i);
  }
  function raise(cell, amount) {
    'use kernel';
    cell.y += amount;
  }
  kernel(cells, {}, (_, cell) => {
    'use kernel';
    repeat(cell.x, (i) => raise(cell, 10 + i));
  })();
  assert.deepEqual(all('y'), [10, 33]);
});

test('a copy of a field keeps its value, and assigning a copy leaves the field', () => {
  const { cells, all } = cellsAt(1);
  kernel(cells, {}, (_, cell) => {
    'use kernel';
    const [old, where, copy] = [cell.x, vec2(cell), { ...cell }];
    let { y } = cell;
    cell.x = 100;
    y += 5;
    copy.y = 9;
    cell.z = old + where.x + copy.x + y + copy.y;
  })();
  assert.deepEqual([all('x'), all('y'), all('z')], [[100], [0], [17]]);
});

test('what a body captures is read at each call', () => {
  const { world, cells } = cellsAt(1, 2);
  const dial = world.get(world.spawn(Narrow), Narrow);
  const options = { physics: { gravity: 1 } };
  let [gain, isOn, leader, weights] = [1, false, null, [1]];
  const run = kernel(cells, {}, (_, cell) => {
    'use kernel';
    cell.y = cell.x * gain + options.physics.gravity + dial.wide + rules.level + (weights[cell.x] ?? weights.length);
    cell.on = isOn;
    cell.to = leader;
  });
  const state = () => [1, 2].map((id) => world.read(id, Cell)).map(({ y, on, to }) => [y, on, to]);
  run();
  assert.deepEqual(state(), [
    [3, false, null],
    [4, false, null],
  ]);
  [gain, isOn, leader, weights] = [10, true, 2, [0, 0.5, 0.25]];
  options.physics = { gravity: 100 };
  dial.wide = 1000;
  rules.setLevel(10_000);
  run();
  rules.setLevel(0);
  assert.deepEqual(state(), [
    [11_110.5, true, 2],
    [11_120.25, true, 2],
  ]);
  leader = null;
  run();
  assert.equal(world.get(1, Cell).to, null);
});

test('an arrow in a class reads its instance at each call', () => {
  const { cells, all } = cellsAt(1);
  class Wind {
    #gust = 1;
    speed = 2;
    blow = kernel(cells, {}, (_, cell) => {
      'use kernel';
      cell.x += this.speed * this.#gust;
    });
    rise() {
      this.#gust = 10;
    }
  }
  const wind = new Wind();
  wind.blow();
  wind.speed = 3;
  wind.rise();
  wind.blow();
  assert.deepEqual(all('x'), [33]);
});

test('kernels that one function makes each have their own captures', () => {
  const { cells, all } = cellsAt(0);
  const adding = (amount) =>
    kernel(cells, {}, (_, cell) => {
      'use kernel';
      cell.x += amount;
    });
  for (const run of [adding(1), adding(20)]) run();
  assert.deepEqual(all('x'), [21]);
});

test('a call throws, and changes nothing, if a capture has been replaced or has changed its kind', () => {
  const { world, cells } = cellsAt(1);
  const first = { gain: 1, isOn: true, list: [1], helper: clamp, component: Cell, world };
  const outside = { ...first };
  const run = kernel(cells, {}, (_, cell) => {
    'use kernel';
    if (outside.isOn && outside.world.has(cell.to ?? 1, outside.component)) {
      cell.x += outside.helper(outside.gain) + outside.list[0];
    }
  });
  const changes = [
    ...['2', true, {}, 1n].map((gain) => ({ gain })),
    ...[1, null].map((isOn) => ({ isOn })),
    ...[7, null, ['a']].map((list) => ({ list })),
    ...[{ helper: turned }, { component: Narrow }, { world: new World() }],
  ];
  for (const change of changes) {
    Object.assign(outside, first, change);
    refusesUnchanged(world, 'INVALID_ARGUMENT', run, RegExp(`language.test.js:\\d+.*${Object.keys(change)}`));
  }
  Object.assign(outside, first);
  run();
  assert.equal(world.get(1, Cell).x, 3);
});

test('uniforms, tables and captured arrays have indices, a length and for...of', () => {
  const { world, cells, all } = cellsAt(1, 3, -1, 0.5, Number.NaN);
  const [kept, typed, plain] = [table(world, Uint8Array.of(1, 2, 3)), Int16Array.of(10, 20, 30), [100, 200, 300]];
  const run = kernel(cells, { given: new Float64Array(0) }, ({ given }, cell) => {
    'use kernel';
    cell.y = 0;
    cell.z = 0;
    for (const list of [given, kept, typed, plain]) {
      cell.y += list[cell.x] ?? -list.length;
      for (const item of list) cell.z += item;
    }
    cell.on = plain[cell.x] === undefined;
  });
  run({ given: Float64Array.of(1000, Number.NaN, 0, 4000) });
  assert.deepEqual(all('y'), [Number.NaN, 3991, -13, -13, -13]);
  assert.deepEqual(all('on'), [false, true, true, true, true]);
  kept.write([5], 0);
  plain.push(400);
  run();
  assert.deepEqual(all('z'), Array(5).fill(1070));
});

test('a short array of objects, rows or booleans takes an index that differs by entity', () => {
  const { cells, all } = cellsAt(0, 1, 31, 32);
  const kinds = Array.from({ length: 32 }, (_, i) => ({ speed: i, size: { w: -i }, flies: i % 2 === 1 }));
  const armour = [
    [1, 2],
    [3, 4],
  ];
  const run = kernel(cells, {}, (_, cell) => {
    'use kernel';
    const kind = kinds[cell.x];
    cell.y = kind ? kind.speed * 2 + kind.size.w : -1;
    cell.on = kind?.flies ?? true;
    cell.z = armour[cell.x & 1][cell.x < 2 ? 0 : 1] + [{ bonus: 10 }, { bonus: cell.x }][cell.x & 1].bonus;
  });
  run();
  assert.deepEqual(
    [all('y'), all('on'), all('z')],
    [
      [0, 1, 31, -1],
      [false, true, true, true],
      [11, 4, 35, 12],
    ],
  );
  kinds[1].speed = 50;
  armour[0] = [7, 8];
  run();
  assert.deepEqual([all('y')[1], all('z')[0]], [99, 17]);
});

test('a group of fields keeps its shape, and a list in it takes any index', () => {
  const Rig = defineComponent('Rig', { at: { x: f32(1), y: f32(2) }, slots: [f32(1), f32(2), f32(3)], pick: 0 });
  const world = new World();
  const ids = [0, 2].map((pick) => world.spawn(Rig.with({ pick })));
  kernel(world.query(Rig), {}, (_, rig) => {
    'use kernel';
    rig.slots[rig.pick] *= 10;
    let total = rig.slots.length;
    for (const slot of rig.slots) total += slot;
    vec2(rig.at).add(total).copyTo(rig.at);
  })();
  assert.deepEqual(
    ids.map((id) => world.read(id, Rig)),
    [
      { at: { x: 19, y: 20 }, slots: [10, 2, 3], pick: 0 },
      { at: { x: 37, y: 38 }, slots: [1, 2, 30], pick: 2 },
    ],
  );
});

test('arithmetic on an f32 field is in f32, and a field converts what it is given', () => {
  const world = new World();
  const id = world.spawn(Narrow);
  const run = kernel(world.query(Narrow), { dt: 0.3 }, ({ dt }, narrow) => {
    'use kernel';
    narrow.wide = narrow.x * dt;
    narrow.byte = 300.7;
    narrow.byte -= 45;
    narrow.x = narrow.byte + 0.1;
  });
  run();
  const wide = Math.fround(Math.fround(0.1) * Math.fround(0.3));
  assert.deepEqual(world.read(id, Narrow), { x: Math.fround(255.1), byte: 255, wide });
});

test('an assignment to a narrow field has the value that was assigned, as for a typed array', () => {
  const world = new World();
  const id = world.spawn(Narrow.with({ byte: 255 }));
  kernel(world.query(Narrow), {}, (_, narrow) => {
    'use kernel';
    narrow.wide = ++narrow.byte;
  })();
  assert.deepEqual([world.get(id, Narrow).wide, world.get(id, Narrow).byte], [256, 0]);
});

const EDGES = [0, -0, 1, -1, 0.5, -0.5, 2, 3, -8, 1e-10, -1e-10, 1e-300, 710, -750, Infinity, -Infinity, Number.NaN];

test('every function of Math but random is in a body, and is close to the real one', () => {
  const dice = new Dice(1);
  const xs = [...EDGES, ...Array.from({ length: 40 }, (_, i) => dice.between(-1, 1) * [1, 3, 30, 9000][i % 4])];
  const world = new World();
  for (const x of xs) for (const y of xs) world.spawn(Cell.with({ x, y }));
  // Some engines have these two, which no game can count on.
  const names = Object.getOwnPropertyNames(Math).filter((name) => !['random', 'f16round', 'sumPrecise'].includes(name));
  const calls = names
    .filter((name) => Math[name] instanceof Function)
    .map((name) => {
      return Math[name].length === 1 ? `Math.${name}(x)` : `Math.${name}(x, y)`;
    });
  const misses = [];
  for (const call of [...calls, 'x ** y', 'x ** 3', 'x ** 0.5', '2 ** x', 'Math.hypot(x)', 'Math.hypot(x, y, 2)']) {
    const body = load(
      'maths.js',
      `exported = (_, cell) => { 'use kernel'; const { x, y } = cell; cell.z = ${call}; };`,
    );
    kernel(world.query(Cell), {}, body)();
    for (const id of world.entities()) {
      const got = world.read(id, Cell);
      const wanted = { ...got };
      body({}, wanted);
      const isClose = Math.abs(got.z - wanted.z) <= 1e-12 * Math.max(1, Math.abs(wanted.z));
      if (Object.is(got.z, wanted.z) || (Number.isFinite(wanted.z) && isClose)) continue;
      misses.push(`${call} of ${got.x} and ${got.y} is ${got.z}, not ${wanted.z}`);
      break;
    }
  }
  assert.ok(calls.length >= 34);
  assert.deepEqual(misses, []);
});

test('mod wraps negative numbers, in a body and outside', () => {
  const xs = [-1, 10, 23.5, -1e-20];
  const { cells, all } = cellsAt(...xs);
  kernel(cells, {}, (_, cell) => {
    'use kernel';
    cell.y = mod(cell.x, 10);
  })();
  assert.deepEqual(all('y').slice(0, 3), [9, 0, 3.5]);
  assert.ok(all('y')[3] < 10);
  assert.deepEqual(
    xs.map((x) => mod(x, 10)),
    all('y'),
  );
});

test('random differs by entity, by seed, by call of a helper and by round', () => {
  const { cells, all } = cellsAt(0, 0, 0);
  const draw = (seed) => {
    'use kernel';
    return random(seed);
  };
  const run = kernel(cells, { seed: 0 }, ({ seed }, cell) => {
    'use kernel';
    cell.x = draw(seed);
    for (let i = 0; i < 2; i++) [cell.y, cell.z] = [cell.z, draw(seed)];
  });
  const drawn = (seed) => {
    run({ seed });
    return ['x', 'y', 'z'].flatMap(all);
  };
  const numbers = [...drawn(1), ...drawn(2)];
  assert.equal(new Set(numbers).size, 18);
  assert.ok(numbers.every((number) => number >= 0 && number < 1));
  assert.deepEqual(drawn(1), numbers.slice(0, 9));
});

test('a vector outside a body is a value that its methods leave alone', () => {
  const [v, target] = [vec2({ x: 3, y: 4, z: 5 }), { x: 0, y: 0, z: 7 }];
  assert.equal(v.add({ x: 1, y: 2 }).mul(2).copyTo(target), undefined);
  assert.deepEqual([target, v.x, v.y, v.length()], [{ x: 8, y: 12, z: 7 }, 3, 4, 5]);
  vec3(1, 0, 0)
    .cross(vec3(0, 1, 0))
    .copyTo(target);
  assert.deepEqual(target, { x: 0, y: 0, z: 1 });
  vec3(0).normalize().copyTo(target);
  assert.deepEqual(target, { x: 0, y: 0, z: 0 });
});

test('outside a body, a vector refuses the arguments that it does in one', () => {
  const v = vec2(3, 4);
  for (const [call, naming] of [
    [() => v.add(1, 2), /add/],
    [() => v.mul(), /mul/],
    [() => v.lerp(v), /lerp/],
    [() => v.length(v), /length/],
    [() => v.sub('1'), /sub/],
    [() => v.rotate(v), /rotate/],
    [() => vec2(v, 1), /vec2/],
    [() => vec3('1'), /vec3/],
  ]) {
    refuses('INVALID_ARGUMENT', call, naming);
  }
});

test('map can be given vec2 or vec3', () => {
  const points = [{ x: 1, y: 2, z: 3 }];
  assert.deepEqual([points.map(vec2), points.map(vec3)], [[vec2(1, 2)], [vec3(1, 2, 3)]]);
});

test('every method of a vector gives the same in a body and outside', () => {
  const point = { x: 0, y: 0, z: 0 };
  const axes = { x: f64(), y: f64(), z: f64() };
  const Pair = defineComponent('Pair', { a: axes, b: axes, t: 0, out: axes });
  const dice = new Dice(2);
  const number = () => (dice.oneIn(4) ? dice.pick(EDGES) : dice.between(-9, 9));
  const anywhere = () => ({ x: number(), y: number(), z: number() });
  const world = new World();
  for (let i = 0; i < 200; i++) world.spawn(Pair.with({ a: anywhere(), b: i ? anywhere() : point, t: number() }));
  const shared = [
    ...['add', 'sub', 'mul', 'div', 'mod', 'min', 'max'].flatMap((name) => [`${name}(v)`, `${name}(b)`, `${name}(t)`]),
    ...[
      'clamp(b, t)',
      'clamp(t, v)',
      'clamp()',
      'lerp(b, t)',
      'negate()',
      'abs()',
      'normalize()',
      'sub(a).normalize()',
    ],
  ].map((call) => `.${call}.copyTo(out)`);
  const numeric = ['dot(b)', 'length()', 'lengthSq()', 'distance(v)'].map((call) => `.${call}`);
  for (const [make, own] of [
    ['vec2', '.rotate(t).copyTo(out)'],
    ['vec3', '.cross(b).copyTo(out)'],
  ]) {
    for (const call of [...shared, ...numeric, own]) {
      const line = `${numeric.includes(call) ? 'out.x = ' : ''}${make}(a)${call}`;
      const source = `exported = (_, { a, b, t, out }) => { 'use kernel'; const v = ${make}(b); ${line}; };`;
      const body = load('vectors.js', source);
      kernel(world.query(Pair), {}, body)();
      for (const id of world.entities()) {
        const [got, wanted] = [world.read(id, Pair), world.read(id, Pair)];
        body({}, wanted);
        // Only the sine and the cosine are not exact.
        const isClose = (key) => call.includes('rotate') && Math.abs(got.out[key] - wanted.out[key]) < 1e-9;
        const isRight = (key) => Object.is(got.out[key], wanted.out[key]) || isClose(key);
        if (!['x', 'y', 'z'].every(isRight)) assert.deepEqual({ line, ...got }, { line, ...wanted });
      }
    }
  }
});
