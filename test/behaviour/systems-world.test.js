// How a plain body reads and writes the world, and what it tells its author.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, ref } from 'entity-wasm';
import * as chain from 'entity-wasm/kernel';
import { entityId, grid, kernel, pack, parentId, table, vec2, vec3 } from 'entity-wasm/systems';
import { Cargo, Frozen, Health, Position, refuses, smallWorld } from '../support/helpers.js';
import { load } from '../support/systems/load.js';

const Unit = defineComponent('Unit', { x: 0, y: 0, on: false, to: ref() });

/** Units whose ids and x count from 1, each with the target that is given for it. */
function unitsAimedAt(...targets) {
  const world = smallWorld();
  const ids = targets.map((_, i) => world.spawn(Unit.with({ x: i + 1 }), Health));
  for (const [i, to] of targets.entries()) world.get(ids[i], Unit).to = to;
  const all = (component, field) => ids.map((id) => world.get(id, component)?.[field]);
  return { world, units: world.query(Unit), all };
}

/** A kernel in game.js whose body has these lines, from line 3 on. */
function kernelOf(world, ...lines) {
  const source = ['exported = kernel(world.query(Unit), { dt: 1 }, ({ dt }, unit) => {', "'use kernel';", ...lines];
  return load('game.js', `${source.join('\n')}\n}, { name: 'rule' });`, { world, Unit, Health, Position });
}

test('each accumulating assignment to another entity counts for every writer', () => {
  const cases = {
    'hp += unit.x': 106,
    'hp -= unit.x': 94,
    'hp *= unit.x': 600,
    'hp /= 2': 12.5,
    'hp |= unit.x': 103,
    'hp++': 103,
    'hp--': 97,
    'hp = health.hp + unit.x': 106,
    'hp = unit.x + health.hp': 106,
    'hp = unit.x * health.hp': 600,
    'hp = Math.max(200 - (unit.x - 2) ** 2, health.hp)': 200,
    'hp = Math.min(health.hp, 5 + Math.abs(unit.x - 2))': 5,
    'hp = Math.max(health.hp, 200 - Math.abs(unit.x - 2))': 200,
  };
  for (const [assignment, hp] of Object.entries(cases)) {
    const { world } = unitsAimedAt(1, 1, 1);
    kernelOf(world, 'const health = world.get(unit.to, Health);', `if (health) health.${assignment};`)();
    assert.deepEqual([assignment, world.get(1, Health).hp], [assignment, hp]);
  }
});

test('any other assignment to another entity stores a value made from what the call began with', () => {
  const cases = { 'hp %= 7': 2, 'hp <<= 1': 200, 'hp = 1 + health.hp * 2': 201, 'hp &&= 4': 4, 'hp ||= 4': 100 };
  for (const [assignment, hp] of Object.entries(cases)) {
    const { world } = unitsAimedAt(1, 1, 1);
    kernelOf(world, 'const health = world.get(unit.to, Health);', `if (health) health.${assignment};`)();
    assert.deepEqual([assignment, world.get(1, Health).hp], [assignment, hp]);
  }
});

test('world.get of the running entity gives its own fields, whose writes are not deferred', () => {
  const { world, units, all } = unitsAimedAt(null, null);
  kernel(units, {}, (_, unit) => {
    'use kernel';
    const own = world.get(entityId(), Unit);
    own.x *= 10;
    unit.x += 1;
    unit.y = own.x;
  })();
  assert.deepEqual(all(Unit, 'y'), [11, 21]);
});

test('other entities are read as the call found them, but a parent runs first', () => {
  const { world, units, all } = unitsAimedAt(2, 3, null);
  world.setParent(1, 2);
  world.setParent(2, 3);
  kernel(units, {}, (_, unit) => {
    'use kernel';
    unit.y = world.get(unit.to, Unit)?.x ?? -1;
    unit.x += world.get(parentId(), Unit)?.x ?? 10;
  })();
  assert.deepEqual(
    [all(Unit, 'x'), all(Unit, 'y')],
    [
      [16, 15, 13],
      [2, 3, -1],
    ],
  );
});

test('a compound assignment reads its own field before its operand, where it might have been deferred', () => {
  const { world, all } = unitsAimedAt(null);
  kernelOf(world, 'const chosen = world.get(unit.to, Unit) ?? unit;', 'chosen.y += unit.y = 10;')();
  assert.deepEqual(all(Unit, 'y'), [10]);
});

test("an undefined that differs by entity stands for a search's default", () => {
  const { units, all } = unitsAimedAt(null, null);
  const crowd = chain.grid(units, { cell: 1 }, (unit) => ({ at: chain.vec2(unit), radius: 0.25 }));
  crowd.update();
  kernel(units, {}, (_, unit) => {
    'use kernel';
    const given = unit.x === 1 ? undefined : -1;
    unit.to = crowd.nearest(unit, given);
    unit.on = crowd.raycast(vec2(0), vec2(5, 0), { radius: given }) !== null;
  })();
  assert.deepEqual([...all(Unit, 'to'), ...all(Unit, 'on')], [2, null, true, false]);
});

test('an id is a number or null', () => {
  const { world, units, all } = unitsAimedAt(2, null, 3);
  const run = kernel(units, { rally: ref() }, ({ rally }, unit) => {
    'use kernel';
    unit.y =
      (unit.to === null ? 100 : 0) +
      (unit.to === undefined || unit.to === 0 ? 1000 : 0) +
      unit.to +
      (entityId() % 2) / 2;
    unit.on = unit.to === rally;
    return unit.to === unit.x && world.isAlive(unit.x);
  });
  assert.deepEqual([...run()], [3]);
  assert.deepEqual(
    [all(Unit, 'y'), all(Unit, 'on')],
    [
      [2.5, 100, 3.5],
      [false, true, false],
    ],
  );
  run({ rally: 2 });
  assert.deepEqual(all(Unit, 'on'), [true, false, false]);
});

test('a captured id is looked up at each call', () => {
  const { world, units, all } = unitsAimedAt(null, null);
  let player = world.spawn(Position.with({ x: 5 }));
  const run = kernel(units, {}, (_, unit) => {
    'use kernel';
    unit.y = world.get(player, Position)?.x ?? -1;
  });
  const seen = () => {
    run();
    return all(Unit, 'y')[0];
  };
  assert.equal(seen(), 5);
  world.destroy(player);
  assert.equal(seen(), -1);
  player = world.spawn(Position.with({ x: 6 }));
  assert.equal(seen(), 6);
  player = null;
  assert.equal(seen(), -1);
});

test('getResource gives null until there is one', () => {
  const { world, units, all } = unitsAimedAt(null);
  const run = kernel(units, {}, (_, unit) => {
    'use kernel';
    const health = world.getResource(Health);
    unit.y = health === null ? -1 : health.hp;
  });
  const steps = [() => {}, () => world.setResource(Health.with({ hp: 7 })), () => world.removeResource(Health)];
  const seen = steps.flatMap((step) => {
    step();
    run();
    return all(Unit, 'y');
  });
  assert.deepEqual(seen, [-1, 7, -1]);
});

test('reading a field of null gives the default, and the call then throws with the line', () => {
  const { world, all } = unitsAimedAt(2, null);
  world.get(2, Health).hp = 5;
  const run = kernelOf(world, 'const health = world.get(unit.to, Health);', 'unit.y = health.hp;');
  refuses('COMPONENT_MISSING', run, /rule.*game\.js:4\b/);
  assert.deepEqual(all(Unit, 'y'), [5, 100]);
  run({}, [1]);
  world.get(2, Unit).to = 1;
  run();
});

test('writing a field of null is dropped, and the call then throws with the line', () => {
  const { world, all } = unitsAimedAt(2, null);
  const run = kernelOf(world, 'unit.on = true;', 'world.get(unit.to, Health).hp -= 1;');
  refuses('COMPONENT_MISSING', run, /game\.js:4\b/);
  assert.deepEqual(
    [all(Health, 'hp'), all(Unit, 'on')],
    [
      [100, 99],
      [true, true],
    ],
  );
});

test('a pack throws too for a field of null, and so does a missing resource or row', () => {
  const { world, units } = unitsAimedAt(null);
  const draw = pack(units, {}, (_, unit) => {
    'use kernel';
    return [world.get(unit.to, Health).hp];
  });
  refuses('COMPONENT_MISSING', () => draw(new Float32Array(1)), /world\.test\.js:\d+/);
  for (const value of [
    'world.getResource(Health).hp',
    '[{ a: 1 }][unit.x].a',
    'vec2(world.get(unit.to, Position)).x',
  ]) {
    refuses('COMPONENT_MISSING', kernelOf(world, `unit.y = ${value};`), /game\.js:3\b/);
  }
});

test('no guard against null lets the call throw', () => {
  const guarded = [
    'if (health) unit.y = health.hp;',
    'if (health == null) return; unit.y = health.hp;',
    'unit.y = health !== null ? health.hp : 0;',
    'unit.y = (health && health.hp) || 0;',
    'if (!health || health.hp < 0) return; unit.y = health.hp;',
    'if (world.has(unit.to, Health)) unit.y = health.hp;',
    'if (unit.x === 1) unit.y = health.hp;',
    'for (let i = unit.x; i < 2; i++) unit.y = health.hp;',
    'const { hp } = health ?? { hp: 0 }; unit.y = hp;',
  ];
  for (const line of guarded) {
    const { world, all } = unitsAimedAt(2, null);
    kernelOf(world, 'const health = world.get(unit.to, Health);', line)();
    assert.deepEqual([line, ...all(Unit, 'y')], [line, 100, 0]);
  }
});

test('a command takes parts from outside, and sets off hooks', () => {
  const { world, units } = unitsAimedAt(null, null);
  const prefab = [Frozen, Cargo.with({ name: 'ore' })];
  const added = [];
  world.onAdd(Position, (id) =>
    added.push([world.get(id, Position).x, world.get(id, Cargo).name, world.has(id, Frozen)]),
  );
  kernel(units, {}, (_, unit) => {
    'use kernel';
    world.spawn(...prefab, Position.with({ x: unit.x * 2 }));
  })();
  assert.deepEqual(added, [
    [2, 'ore', true],
    [4, 'ore', true],
  ]);
});

test('a body that returns early lists only the entities for which it returned true', () => {
  const { units } = unitsAimedAt(null, null, null, null);
  const run = kernel(units, {}, (_, { x }) => {
    'use kernel';
    if (x === 1) return true;
    if (x === 2) return;
    return x > 3;
  });
  assert.deepEqual(run(), Uint32Array.of(1, 4));
});

test('a grid in 3D is made by a plain body, reads its captures at each update, and answers JavaScript', () => {
  const { units } = unitsAimedAt(null, null);
  let height = 0;
  const crowd = grid(units, { cell: 1 }, (unit) => {
    'use kernel';
    return { at: { x: unit.x, y: 0, z: height } };
  });
  crowd.update();
  assert.deepEqual([...crowd.within(vec3(2, 0, 0), 0.5)], [2]);
  height = 9;
  crowd.update();
  assert.deepEqual([crowd.nearest(vec3(2, 0, 0), 5), crowd.nearest(vec3(0, 0, 9))], [null, 1]);
});

test('a table serves both kinds of body, whichever entry made it', () => {
  for (const make of [table, chain.table]) {
    const { world, units, all } = unitsAimedAt(null, null);
    const marks = make(world, new Float64Array(3));
    kernel(units, { marks }, (u, unit) => {
      'use kernel';
      u.marks[unit.x] = unit.x * 5;
    })();
    chain.kernel(units, { marks }, (u, { x, y }) => y.assign(u.marks.element(x)))();
    assert.deepEqual(all(Unit, 'y'), [5, 10]);
  }
});

test('trace gives each declaration and assignment with its line, and changes nothing', () => {
  const { world } = unitsAimedAt(2, null);
  const run = kernelOf(
    world,
    'const step = unit.x * dt;',
    'let total = 0;',
    'for (let i = 0; i < 2; i++)',
    '  total += step;',
    'if (total < 0) unit.y = -1;',
    'else unit.y = total;',
    'const isFar = total > 1, other = unit.to;',
    'const at = vec2(unit);',
  );
  const before = world.checksum();
  const items = run.trace(1, { dt: 3 }).filter(({ name }) => name !== 'i' && name !== 'dt');
  assert.deepEqual(items, [
    { name: 'step', value: 3, line: 3 },
    { name: 'total', value: 0, line: 4 },
    { name: 'total', value: 3, line: 6 },
    { name: 'total', value: 6, line: 6 },
    { name: 'Unit.y', value: 6, line: 8 },
    { name: 'isFar', value: true, line: 9 },
    { name: 'other', value: 2, line: 9 },
    { name: 'at.x', value: 1, line: 10 },
    { name: 'at.y', value: 6, line: 10 },
  ]);
  assert.equal(world.checksum(), before);
});

test('trace reads captures as they are now, and stops at a return', () => {
  const { units } = unitsAimedAt(null, null);
  let limit = 0;
  const run = kernel(units, {}, (_, unit) => {
    'use kernel';
    if (unit.x > limit) return;
    unit.y = limit;
  });
  limit = 1;
  assert.deepEqual([run.trace(1).map(({ value }) => value), run.trace(2)], [[1], []]);
});

test('console.log prints after the call what JavaScript would print', (t) => {
  const { units } = unitsAimedAt(2, null, null);
  const { mock } = t.mock.method(console, 'log', () => {});
  const list = [0, 7];
  const run = kernel(units, {}, (_, unit) => {
    'use kernel';
    if (unit.x < 3) console.log('unit', entityId(), unit.on, unit.to, list[unit.x], unit.x > 1 && 5, vec2(unit), null);
  });
  assert.equal(mock.callCount(), 0);
  run();
  assert.deepEqual(
    mock.calls.map((call) => call.arguments),
    [
      ['unit', 1, false, 2, 7, false, { x: 1, y: 0 }, null],
      ['unit', 2, false, null, undefined, 5, { x: 2, y: 0 }, null],
    ],
  );
});

test("a kernel's name is in the errors of making it and of calling it", () => {
  const { world } = unitsAimedAt(null);
  refuses('INVALID_ARGUMENT', () => kernelOf(world, 'unit.z = 1;'), /kernel "rule"/);
  refuses('INVALID_ARGUMENT', () => kernelOf(world, 'unit.x = dt;')({ td: 1 }), /kernel "rule".*"td"/);
});
