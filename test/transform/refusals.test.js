import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, read, transform } from './helpers.js';

/** A statement, what its refusal names, and the file if that matters. */
const IN_A_BODY = [
  ["const s = 'text';", 'string'],
  ["if (a === 'idle') return;", 'string'],
  ["console.log('a' + a);", 'string'],
  ["console.log(a ? 'yes' : 'no');", 'string'],
  ["const console = a; console.log('x');", 'string'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the code under test
  ['console.log(`is ${a}`);', 'template'],
  ['console.log(...a);', 'spread'],
  ['console.warn(a);', 'console.warn'],
  ['outer`x`;', 'tagged'],
  ['var x = 1;', 'var'],
  ['const g2 = a; var g = g2; g();', 'var'],
  ['for (var i = 0; ; ) break;', 'var'],
  ['for (var x of a) break;', 'var'],
  ['using x = a;', 'using'],
  ['f(a);', 'recursive'],
  ['a.map(() => f(1));', 'recursive'],
  ['function g() { g(); }', 'recursive'],
  ['const g = () => g();', 'recursive'],
  ['const g = function h() { return h; };', 'recursive'],
  ['a = Math.random();', 'Math.random'],
  ["a = Math['random']();", 'Math.random'],
  ['const r = Math.random;', 'Math.random'],
  ['a = globalThis.Math.random();', 'Math.random'],
  ['a = Date.now();', 'clock'],
  ['a = new Date();', 'clock'],
  ['a = performance.now();', 'clock'],
  ['a = window.performance?.now();', 'clock'],
  ['eval(a);', 'eval'],
  ['const k = 1; k++;', 'k, which is a const'],
  ['for (const k of a) [k] = a;', 'k, which is a const'],
  ['outer = 1;', 'outer'],
  ['outer++;', 'outer'],
  ['outer ??= 1;', 'outer'],
  ['undeclared = 1;', 'undeclared'],
  ['[outer] = a;', 'outer'],
  ['({ x: outer.x = 1 } = a);', 'outer.x'],
  ['({ ...outer } = a);', 'outer'],
  ['for (outer of a);', 'outer'],
  ['outer.score += 1;', 'outer.score'],
  ["outer['score'] = 1;", 'outer.score'],
  ['outer.list.length = 0;', 'outer.list.length'],
  ['(outer as any).x!++;', 'outer.x', 'game.ts'],
  ['const id = world.spawn(a);', 'spawn'],
  ['a.child = world.spawn(a);', 'spawn'],
  ['world.add(outer.world.spawn(), a);', 'spawn'],
  ['if (made.spawn()) return;', 'spawn'],
  ['const id = a ? world.spawn() : null;', 'spawn'],
  ['new Map();', 'new'],
  ['class A {}', 'class'],
  ['a = class {};', 'class'],
  ['try {} finally {}', 'try'],
  ['throw a;', 'throw'],
  ['a = async () => {};', 'async'],
  ['function* g() {}', 'generator'],
  ['for (const key in a);', 'for...in'],
  ['a = typeof a;', 'typeof'],
  ['a = a in outer;', 'use in'],
  ['a = a instanceof outer;', 'instanceof'],
  ['delete a.x;', 'delete'],
  ['a = /x/;', 'regular expression'],
  ['a = 1n;', 'bigint'],
  ['a = { 1n: 1 };', 'bigint'],
  ['a = <p />;', 'JSX', 'game.tsx'],
  ['a = <></>;', 'JSX', 'game.tsx'],
  ['a = { get x() { return 1; } };', 'getter'],
  ['a = { set x(v) {} };', 'setter'],
  ['a = { [a]: 1 };', 'computed key'],
  ['const { [a]: x } = a;', 'computed key'],
  ['a = { __proto__: a };', '__proto__'],
  ['a.__proto__ = a;', '__proto__'],
  ['a = [1, , 2];', 'hole'],
  ['a = arguments[0];', 'arguments'],
  ['a = this.x;', 'this'],
  ['a = () => this;', 'this'],
  ['a = { g() { return super.x; } };', 'super'],
  ['import(a);', 'import()'],
  ['a = import.meta.env;', 'import.meta'],
  ['a = new.target;', 'new.target'],
  ['debugger;', 'debugger'],
  ['enum E { A }', 'enum', 'game.ts'],
  ['declare const x: number;', 'declare', 'game.ts'],
  ['function g() {} function g() {}', 'two declarations of g'],
  ['for (let i = 0, g = () => i; i < 3; i++) g();', 'first clause'],
  ["a = () => { 'use asm'; };", 'use asm'],
  ["a++; 'use kernel';", 'use kernel'],
];

for (const [statement, named, file] of IN_A_BODY) {
  test(`a body is refused with its line for: ${statement}`, () => {
    const before = 'let outer; const world = outer; const made = new World();';
    assertRefused(`${before}\nexport function f(a) {\n'use kernel';\n${statement}\n}`, 4, named, file);
  });
}

/** A file whose second line is wrong. */
const IN_A_FILE = [
  ["\n'use kernel';\nfunction f() {}", 'use kernel'],
  ["function f(a) { a++;\n'use kernel'; }", 'use kernel'],
  ["function f(a) { if (a) {\n'use kernel'; } }", 'use kernel'],
  ["function f() {\n('use kernel'); }", 'use kernel'],
  ['function f() {\n`use kernel`; }', 'use kernel'],
  ["function f(a, b) {\n'use kernel'\n[a] = b; }", 'use kernel'],
  ["class A {\nm() { 'use kernel'; } }", 'method'],
  ["class A {\nstatic #m() { 'use kernel'; } }", 'method'],
  ["const o = {\nm() { 'use kernel'; } };", 'method'],
  ["\nasync function f() { 'use kernel'; }", 'async'],
  ["\nconst f = function* () { 'use kernel'; };", 'generator'],
  ["const f = () => { 'use kernel';\nf(); };", 'recursive'],
  ["use(function again() { 'use kernel';\nagain(); });", 'recursive'],
  ["function g() { return () => { 'use kernel';\nreturn arguments[0]; }; }", 'arguments'],
  ["class A { f = () => { 'use kernel';\nthis.x = 1; }; }", 'this.x'],
  ["class A { #x; f = (a) => { 'use kernel';\nreturn a.#x; }; }", 'private'],
  ["class A { #x; f = () => { 'use kernel';\nreturn this?.#x; }; }", 'private'],
  ["class A extends B { f = () => { 'use kernel';\nreturn super.x; }; }", 'super'],
  ["function g() {\nfunction f() { 'use kernel'; } function f() {} }", 'two declarations of f'],
];

for (const [code, named] of IN_A_FILE) {
  test(`a file is refused with its line for: ${code.replaceAll('\n', ' ')}`, () => assertRefused(code, 2, named));
}

test('what only a script that is not strict can have is refused too', () => {
  const refusal = (code) => assert.throws(() => transform(code, 'old.cjs'), { message: /^old\.cjs:2: a kernel / });
  refusal("function f(a) { 'use kernel';\nwith (a) {} }");
  refusal("function f(a) { 'use kernel';\nif (a) function g() {} }");
  refusal("function f(a,\na) { 'use kernel'; }");
  refusal("if (a)\nfunction f() { 'use kernel'; }");
});

test('a refusal and a syntax error have the file, the line and the column', () => {
  const loc = { file: 'src/a.ts', line: 2, column: 4 };
  assert.throws(() => transform("() => { 'use kernel';\n    var x; }", 'src/a.ts'), { loc });
  assert.throws(() => transform("() => { 'use kernel';\n  ( ; }", 'src/a.ts'), { loc, message: /^src\/a\.ts:2: / });
  assert.throws(() => transform("let x; () => { 'use kernel' };\nlet x;", 'src/a.ts'), { loc });
  assert.throws(() => transform("import { T } from 't'; () => { 'use kernel' };\nlet T;", 'src/a.ts'), { loc });
});

test('the function around a body is not a part of it, and using that is no recursion', () => {
  assert.ok(transform("function setUp() { return () => { 'use kernel'; return setUp.speed; }; }", 'game.js'));
});

test('what only looks like a refused thing is accepted', async () => {
  const bodies = [
    ['return Date.now() + performance.x + Math.random();', 'let Date, performance, Math'],
    ['return Date.Today;', 'enum Date { Today }'],
    ['const f = 1; return f;'],
    ['let now: typeof Date | string = a; return now;'],
    ['list[a] = 1; list[0]++; game.cells[a] |= 1;', 'let list, game'],
    ['world.spawn(a); a && world.spawn(a); void world.spawn(); b(() => world.spawn()); return world.spawn();'],
    ['const count = waves.spawn(a);', 'let waves'],
    ['for (let id = b((x) => x > a); id; ) id = c(() => id);'],
  ];
  for (const [body, before] of bodies) assert.ok(await read(body, before, 'game.ts'), body);
});
