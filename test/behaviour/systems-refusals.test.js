// What only making the kernel can refuse. The build step's own refusals are tested with the transform.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, ref, World } from 'entity-wasm';
import * as chain from 'entity-wasm/kernel';
import { entityId, grid, kernel, pack, parentId, random, sum } from 'entity-wasm/systems';
import { SYNTAX_KEY } from '../../dist/esm/js/base/syntax.js';
import { Cargo, Frozen, Health, Position, refuses, refusesUnchanged } from '../support/helpers.js';
import { load } from '../support/systems/load.js';

const Unit = defineComponent('Unit', { x: 0, y: 0, on: false, to: ref() });
const world = new World();
world.spawn(Unit, Health, Cargo);
const units = world.query(Unit);
const crowd = chain.grid(units, { cell: 1 }, (unit) => ({ at: chain.vec2(unit) }));
const imports = { world, units, crowd, chain, Unit, Cargo, Frozen, Health, Position };

const OPENINGS = {
  kernel: 'kernel(units, { dt: 0, list: [0] }, (u, unit) => {',
  pack: 'pack(units, { dt: 0, list: [0] }, (u, unit) => {',
  grid: 'grid(units, { cell: 1 }, (unit) => {',
};

/**
 * Each case is a body, what the message must name, and maybe some code to go before the kernel. The message must give
 * the line that has `//!`, or else the body's last.
 */
function refusesBodies(cases, maker = 'kernel') {
  const checksum = world.checksum();
  const faults = cases.flatMap(([body, naming, before = '']) => {
    const source = `${before}\n${OPENINGS[maker]}\n'use kernel';\n${body}\n});`;
    const lines = source.split('\n');
    const line = lines.findIndex((text) => text.includes('//!')) + 1 || lines.length - 1;
    try {
      load('game.js', source, imports);
      return `${body}: it was accepted`;
    } catch ({ code, message }) {
      const isRight =
        code === 'ECS.INVALID_ARGUMENT' && RegExp(`game\\.js:${line}\\b`).test(message) && naming.test(message);
      return isRight ? [] : `${body}: expected line ${line} and ${naming}, got ${code} ${message}`;
    }
  });
  assert.deepEqual(faults, []);
  assert.equal(world.checksum(), checksum);
}

test('a function that was not transformed is never run, and the error says what to add for each tool', () => {
  let calls = 0;
  const body = new Function('call', "return () => { 'use kernel'; call(); };")(() => calls++);
  for (const make of [
    () => kernel(units, {}, body),
    () => pack(units, {}, body),
    () => grid(units, { cell: 1 }, body),
  ]) {
    for (const remedy of [/entity-wasm\/plugin/, /entity-wasm\/babel/, /entity-wasm\/register/]) {
      refusesUnchanged(world, 'INVALID_ARGUMENT', make, remedy);
    }
  }
  refuses('INVALID_ARGUMENT', () => kernel(units, {}, () => calls++), /use kernel/);
  assert.equal(calls, 0);
});

test("a body or a helper from another version's build step is refused", () => {
  const stale = load('library.js', "exported = (_, unit) => { 'use kernel'; unit.x = 1; };");
  const other = Object.assign(() => {}, { [SYNTAX_KEY]: { ...stale[SYNTAX_KEY], version: 999 } });
  refuses('INVALID_ARGUMENT', () => kernel(units, {}, other), /library\.js.*version|version.*library\.js/);
  const source = "kernel(units, {}, (u, unit) => {\n'use kernel';\nother(u, unit);\n});";
  refuses('INVALID_ARGUMENT', () => load('game.js', source, { units, other }), /game\.js:3\b.*version/);
});

test("a plain body is refused by the chain's kernel, with the entry to use", () => {
  const body = load('game.js', "exported = (_, unit) => { 'use kernel'; if (unit.on) unit.x = 1; };");
  refuses('INVALID_ARGUMENT', () => chain.kernel(units, {}, body), /entity-wasm\/systems/);
});

test('what has a meaning only in a body throws outside one', () => {
  for (const call of [entityId, parentId, random, sum]) refuses('INVALID_ARGUMENT', () => call(1), RegExp(call.name));
});

test('a body or a helper that the build step did not read is told of the files that it passes over', () => {
  const unread = new Function("return () => { 'use kernel'; };")();
  const source = "kernel(units, {}, (u, unit) => {\n'use kernel';\nunit.x = unread();\n});";
  refuses('INVALID_ARGUMENT', () => kernel(units, {}, unread), /\.vue.*\.svelte/);
  refuses('INVALID_ARGUMENT', () => load('game.js', source, { units, unread }), /unread.*\.vue.*\.svelte/s);
});

test('a helper cannot read the element that its body has just written, however the array is declared', () => {
  const helper = (array) => `const first = () => { 'use kernel'; return ${array}[0]; }; //!`;
  refusesBodies([
    ['seen[0] = 1; unit.x = first();', /seen/, `const seen = [0];\n${helper('seen')}`],
    ['seen[0] = 1; unit.x = first();', /seen/, `let seen = [0];\n${helper('seen')}`],
    ['map.seen[0] = 1; unit.x = first();', /map\.seen/, `const map = { seen: [0] };\n${helper('map.seen')}`],
  ]);
});

test('a loop cannot read what an earlier round has written, through a field that it leaves as it is', () => {
  refusesBodies([
    [
      'for (let i = 0; i < 3; i++) { const to = world.get(unit.to, Unit); if (to) to.x = 2 * to.x + 1; }',
      /Unit\.x.*round/,
    ],
    ['for (let i = 0; i < 3; i++) u.list[unit.x] = 2 * u.list[unit.x] + 1;', /list.*round/],
  ]);
});

test('a body that does nothing is refused though it has a switch with a default', () => {
  const source =
    "kernel(units, {}, (_, { x }) => { 'use kernel'; switch (x) { case 1: x = 2; break; default: x = 3; } });";
  refuses('INVALID_ARGUMENT', () => load('game.js', source, imports), /game\.js:1\b.*nothing/);
});

test('a call of anything but a helper is refused', () => {
  refusesBodies([
    ['unit.x = half(unit.x);', /half.*use kernel/, 'const half = (x) => x / 2;'],
    ['unit.x = maths.half(unit.x);', /half.*use kernel/, 'const maths = { half: (x) => x / 2 };'],
    ['unit.x = outer();', /half/, "const half = () => 1;\nconst outer = () => { 'use kernel'; return half(); }; //!"],
    ['unit.x = draw();', /draw|random/, 'const draw = Math.random;'],
    ['unit.x = M.random();', /random/, 'const M = Math;'],
    ['unit.x = clock.now();', /now/, 'const clock = Date;'],
    ['unit.x = parseInt(unit.x);', /parseInt/],
    ['unit.x = unit.x.toFixed(1);', /toFixed/],
    ['unit.x = unit.y();', /function|call/],
    ['unit.x = Math.clamp(unit.x, 0, 1);', /clamp/],
    ['unit.x = scores.get(1);', /scores|get/, 'const scores = new Map();'],
    ['unit.on = Array.isArray(u.list);', /isArray/],
    ['unit.x = chain.float(1);', /float/],
    ['other();', /other/, 'const other = chain.kernel(units, {}, (_, { x }) => x.assign(1));'],
  ]);
});

test('recursion is refused, also through other functions', () => {
  refusesBodies([
    [
      'unit.on = isEven(unit.x);',
      /isEven|recurs/,
      `function isEven(n) { 'use kernel'; return n === 0 || isOdd(n - 1); }
      function isOdd(n) { 'use kernel'; return n !== 0 && isEven(n - 1); } //!`,
    ],
    ['const down = (self, n) => (n > 0 ? self(self, n - 1) : 0); //!\nunit.x = down(down, unit.x);', /recurs|itself/],
  ]);
});

test('a capture that a kernel cannot hold is refused', () => {
  refusesBodies([
    ['unit.x = title;', /title/, "const title = 'ship';"],
    ['unit.on = mode === other;', /mode/, "let mode = 'a', other = 'a';"],
    ['if (options.name) unit.x = 1;', /options\.name/, "const options = { name: '' };"],
    ['unit.x = big;', /big/, 'const big = 1n;'],
    ['unit.x = names[unit.x];', /names/, "const names = ['a', 'b'];"],
    ['unit.x = longs[0];', /longs/, 'const longs = new BigInt64Array(1);'],
    ['unit.x = kinds[unit.x].a;', /kinds|32/, 'const kinds = Array.from({ length: 33 }, () => ({ a: 1 }));'],
    ['for (const id of chosen) unit.x += id;', /chosen/, 'const chosen = new Set([1]);'],
    ['unit.x = byId[unit.x];', /byId|array/, 'const byId = { 1: 5 };'],
    ['unit.x = missing;', /missing/],
    ['unit.x = node;', /node/, 'const node = chain.entityId;'],
  ]);
});

test('a write to what is outside the kernel is refused', () => {
  refusesBodies([
    ['const alias = state; alias.score += 1;', /score/, 'const state = { score: 0 };'],
    ['raise(state);', /score/, "const state = { score: 0 };\nfunction raise(s) { 'use kernel'; s.score++; } //!"],
    ['vec2(unit).copyTo(camera);', /camera/, 'const camera = { x: 0, y: 0 };'],
    ['rows[unit.x].a = 1;', /rows|\ba\b/, 'const rows = [{ a: 0 }, { a: 0 }];'],
    ['u.dt = 1;', /dt/],
    ['u.list.length = 0;', /length/],
    ['world.getResource(Health).hp = 1;', /hp|resource/],
    ['crowd.near(unit, 1, (id, other) => { other.x = 1; });', /\bx\b|neighbour/],
    ['const v = vec2(unit); v.x = 1;', /vec/],
  ]);
});

test('a field or a uniform that is not there, or that a kernel cannot hold, is refused', () => {
  refusesBodies([
    ['unit.x = unit.z;', /\bz\b/],
    ['unit.z = 1;', /\bz\b/],
    ['unit.x = u.td;', /td/],
    ['unit.x = u.list.size;', /size/],
    ['unit.x = world.get(unit.to, Health)?.ph ?? 0;', /ph/],
    ['if (world.get(unit.to, Cargo)?.name) unit.x = 1;', /name/],
    ['unit.x = vec2(unit).z;', /\bz\b/],
    ['unit.x = vec2(unit).length;', /length|function/],
    ['unit.x = vec2(unit).magnitude();', /magnitude/],
    ['unit.x = vec3(unit).x;', /\bz\b/],
    ['unit.x = vec2(unit).add(vec3(1)).x;', /vec|\bz\b/],
    ['unit.to = entityId;', /entityId|function/],
  ]);
});

test('an object is refused where a number is needed', () => {
  refusesBodies([
    ['unit.x = vec2(unit);', /vec/],
    ['unit.x = (vec2(unit) + vec2(1)).x;', /vec/],
    ['unit.x = unit * 2;', /Unit|fields|object/],
    ['unit.on = vec2(unit) < 1;', /vec/],
    ['unit.x = Math.abs([1]);', /array/],
    ['unit.x = +(unit.on ? vec2(1) : 2);', /vec/],
  ]);
});

test('the results of commands, and the other methods of a world, are refused', () => {
  refusesBodies([
    ['const make = () => world.spawn(Frozen);\nunit.to = make();', /spawn/],
    ['const make = () => world.spawn();\nworld.add(make(), Frozen);', /spawn/],
    ['if (world.destroy(unit.to)) unit.x = 1;', /destroy/],
    ['unit.on = !world.remove(unit.to, Frozen);', /remove/],
    ...[
      'set(1, Unit, { x: 1 })',
      'read(1, Unit)',
      'getOrAdd(1, Health)',
      'setParent(1, 2)',
      'childrenOf(1)',
      'clear()',
    ].map((call) => [`world.${call};`, RegExp(call.split('(')[0])]),
    ['units.each((id) => { unit.x += id; });', /each|units/],
    ['crowd.update();', /update/],
    ['unit.x = crowd.within(unit, 1).length;', /within/],
    ['unit.on = other.isAlive(unit.to);', /world/, 'const other = new World();'],
    ['world.spawn(Health.with({ ph: unit.x }));', /ph/],
    ['world.destroy(unit.to, entityId());', /destroy/],
    ['unit.on = world.has(unit.to, 7);', /has|component/],
  ]);
});

test('reading what a deferred write has just changed is refused', () => {
  refusesBodies([
    ['const health = world.get(unit.to, Health);\nhealth.hp -= 1;\nunit.on = health.hp < 0;', /hp/],
    ['world.get(unit.to, Health).hp -= 1;\nunit.x = world.get(unit.to, Health).hp;', /hp/],
    ['u.list[unit.x] = 1;\nunit.y = u.list[unit.x];', /list/],
    ['seen[0] = 1;\nunit.y = seen[0];', /seen/, 'const seen = new Uint8Array(1);'],
    ['for (let i = 0; i < 3; i++) u.list[0] = u.list[0] * 2 + 1;', /list/],
    ['const health = world.get(unit.to, Health);\nwhile (unit.x--) { if (health.hp < 0) break; health.hp--; }', /hp/],
    ['unit.y = ++u.list[0];', /element/],
    ['unit.y = world.get(unit.to, Health).hp -= 1;', /field/],
  ]);
});

test('a variable that changes its kind in a loop is refused', () => {
  const inLoop = (first, next) => [
    `let held = ${first};\nfor (let i = 0; i < unit.x; i++)\nheld = ${next}; //!\nunit.on = !held;`,
    /held/,
  ];
  refusesBodies([
    inLoop('true', '1'),
    inLoop('unit.to', '0.5'),
    inLoop('vec2(0)', '1'),
    inLoop('vec2(0)', 'vec3(0)'),
    inLoop('0', 'vec2(0)'),
    inLoop('null', 'world.get(unit.to, Health)'),
    inLoop('{ a: 1 }', '{ a: 2 }'),
    inLoop('Math.min', 'Math.max'),
    ['const find = () => {\nwhile (unit.x-- > 0)\nif (unit.on) return { a: 1 }; //!\n};\nunit.on = !find();', /object/],
  ]);
});

test('an object or an array of the body keeps its keys and its length', () => {
  refusesBodies([
    ['const found = []; found.push(unit.x);', /push/],
    ['const pair = [1, 2]; pair[2] = 3;', /array/],
    ['const pair = [1, 2]; pair.length = 1;', /length/],
    ['const box = { a: 1 }; box.extra = 2;', /extra/],
    ['unit.x = [1, 2].map((n) => n * 2)[0];', /map/],
    ['unit.x = Math.max(...u.list);', /list|spread/],
  ]);
});

test('a vector or a total that is dropped is refused', () => {
  refusesBodies([
    ['const v = vec2(unit);\nv.add(1); //!\nv.copyTo(unit);', /vec/],
    ['unit.x = 1;\nsum(unit.x);', /total/],
  ]);
});

test('a total can only be returned', () => {
  refusesBodies([
    ['unit.x = sum(unit.x);', /sum|total/],
    ['return sum(unit.x) / 2;', /sum|total/],
    ['if (highest(unit.x)) unit.x = 1;', /highest|total/],
    ['return unit.x;', /sum|total/],
    ['return { far: unit.x };', /far/],
    ['if (unit.on) return sum(unit.x);\nreturn lowest(unit.x);', /sum|lowest|total/],
  ]);
});

test("a search's test, a pack and a grid's body change nothing", () => {
  refusesBodies([
    ['unit.to = crowd.nearest(unit, 1, () => {\nunit.x = 1; //!\nreturn true; });', /nearest|test/],
    ['let tries = 0;\nunit.to = crowd.nearest(unit, 1, () =>\n++tries > 1); //!', /nearest|test|tries/],
    ['crowd.near(unit, 1, () => {\ncrowd.near(unit, 1, () => { unit.x++; }); //!\n});', /near/],
  ]);
  refusesBodies(
    [
      ['unit.x = 1; //!\nreturn [1];', /pack/],
      ['world.spawn(); //!\nreturn [1];', /pack/],
    ],
    'pack',
  );
  refusesBodies(
    [
      ['unit.x = 1; //!\nreturn { at: unit };', /grid/],
      ['return { at: unit.x };', /\bat\b/],
    ],
    'grid',
  );
  refusesBodies([['if (unit.on) return [1];\nreturn [1, 2];', /values/]], 'pack');
});

test('a variable that is used before its declaration is refused', () => {
  refusesBodies([['const early = () => late; //!\nunit.x = early();\nconst late = 1;', /late/]]);
});
