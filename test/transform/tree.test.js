import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SYNTAX_VERSION } from '../../dist/cjs/js/base/syntax.js';
import { load, read, show, syntaxOf } from './helpers.js';

const TREES = [
  ['a = -b + 2 * !c', '(assign a (binary + (unary - b) (binary * 2 (unary ! c))))'],
  ['a ? b ?? null : (true, 0x10)', '(conditional a (logical ?? b null) (sequence [true 16]))'],
  ['a++; --b.x; c **= 2', "(update + a) (update - isPrefix (member b 'x')) (compound ** c 2)"],
  ['return 1e999', '(return (binary / 1 0))'],
  ['[undefined, NaN, ...a]', '(array [@undefined @NaN (spread a)])'],
  ["({ a, 'x y': 1, 1.50: 2, ...b })", "(object [('a' a) ('x y' 1) ('1.5' 2) (spread b)])"],
  ['({ where(id) { return id } })', "(object [('where' (function [id] [(return id)]))])"],
  ["a['x']; a[`y`]; a[0]; a[b]", "(member a 'x') (member a 'y') (member a 0) (member a b)"],
  ["console.log('a is', a, `!`)", "(log ['a is' a '!'])"],
  ['a?.x.y', "(chain (member (member a 'x' isOptional) 'y'))"],
  ['(a?.x).y', "(member (chain (member a 'x' isOptional)) 'y')"],
  ['a.m?.(b?.[c])', "(chain (call (member a 'm') [(chain (member b c isOptional))] isOptional))"],
  ['o.p.q; o.p.m(); o.p[a]', "@o.p.q (call (member @o.p 'm') []) (member @o.p a)"],
  [
    'o.p?.q.r; o.m?.()',
    "(chain (member (member @o.p 'q' isOptional) 'r')) (chain (call (member @o 'm') [] isOptional))",
  ],
  [
    'const { x, y: [, z = 1, ...r], ...s } = a',
    "(declare (objectPattern [('x' x) ('y' (arrayPattern [null (default z 1)] r))] s) a)",
  ],
  ['[a.x, b] = c', "(assign (arrayPattern [(member a 'x') b]) c)"],
  ['let x, g = (y = 1, ...z) => y', '(declare x) (declare g (function [(default y 1) (rest z)] [(return y)]))'],
  ['g(); function g() {}', '(declare g (function [] [])) (call g [])'],
  ["const g = () => { 'use kernel'; return a }", '(declare g (function [] [(return a)]))'],
  ['if (a); else { b }', '(if a (block []) (block [b]))'],
  ['do continue; while (a); while (b) break', '(loop a (continue) testsLast) (loop b (break))'],
  ['x: y: for (const v of a) continue y', "(forOf ['x' 'y'] v declares a (continue 'y'))"],
  ['for (b of a);', '(forOf b a (block []))'],
  ['x: y: { break x }', "(labelled 'x' (labelled 'y' (block [(break 'x')])))"],
  ['x: for (a = 0; ; ) break x', "(block [(assign a 0) (loop ['x'] (break 'x'))])"],
  [
    'switch (a) { case 1: g(); default: function g() {} }',
    '(block [(declare g (function [] [])) (switch a [(1 [(call g [])]) ([])])])',
  ],
  ['a.x = a.x + b', "(compound + (member a 'x') b)"],
  ["a[b + 1].x =\n(a[b + 1]['x']) | c", "(compound | (member (member a (binary + b 1)) 'x') c)"],
  ['o[a] = Math.max(o[a], b)', '(compound max (member @o a) b)'],
];

for (const [body, tree] of TREES) {
  test(`the tree of: ${body}`, async () => assert.equal(show(await read(body)), `[${tree}]`));
}

test('an assignment is compound only if it is sure to mean the same', async () => {
  const bodies = [
    'a = a + 1',
    'a.x = b.x + 1',
    'a.x = 1 - a.x',
    'a.x = b() + a.x',
    'a.x = a.x < 1',
    'a[b++] = a[b++] + 1',
    'a().x = a().x + 1',
    'a.x = Math.min(a.x, b, c)',
    'a.x = Math.min(a.x, ...b)',
    'a.x = Math.hypot(a.x, b)',
  ];
  for (const body of bodies) assert.match(show(await read(body)), /^\[\(assign /, body);
  assert.match(show(await read('a.x = Math.min(a.x, b)', 'let Math')), /^\[\(assign /);
});

test('a loop has a counter only if its update alone steps it', async () => {
  const stepOf = async (loop) => (await read(loop)).root.body[0].body.at(-1).counter?.step;
  assert.equal(await stepOf('for (let i = 0; i < a; i++);'), 1);
  assert.equal(await stepOf('for (let n = a, i = 9; i > n; i -= 2) n++;'), -2);
  assert.equal(await stepOf('for (let i = 0; i < a; ++i) { let i; i = 1; }'), 1);
  const uncounted = [
    'for (let i = 0; i < a; i += 0.5);',
    'for (let i = 0; i < a; i += b);',
    'for (let i = 1; i < a; i *= 2);',
    'for (let i = 0; i++ < a; i++);',
    'for (let i = 0; i < a; i++) b(() => ([i] = c));',
    'for (a = 0; a < b; a++);',
    'for (let i = 0; a < b; a++);',
  ];
  for (const loop of uncounted) assert.equal(await stepOf(loop), undefined, loop);
});

test('types leave no trace', async () => {
  const typed = `
    type a = number; interface B { x: string }
    function g<T>(this: void, x: T): T;
    function g(this: void, x?: any, ...rest: number[]) { return x as 'text'; }
    let y: number = (<number>a.x! satisfies number) + g<number>(b);
    (y as any)++; y! = (o as any).p!.q; (o.m as any)(g<1>, a?.x!.y);`;
  const plain = `
    function g(x, ...rest) { return x; }
    let y = a.x + g(b);
    y++; y = o.p.q; o.m(g, a?.x.y);`;
  const [withTypes, without] = [await read(typed, '', 'game.ts'), await read(plain)];
  assert.equal(show(withTypes), show(without));
  assert.deepEqual(withTypes.variables, without.variables);
});

test('each declaration has its own variable, which says if it is assigned', async () => {
  const syntax = await read('let x = 1; { let x = 2; x++; } const g = (x) => x; function h(h) { h = x; } return x;');
  const names = syntax.variables.map(({ name, isReassigned }) => (isReassigned ? `${name}!` : name));
  assert.deepEqual(names.sort(), ['a', 'b', 'c', 'g', 'h', 'h!', 'x', 'x', 'x!']);
  const [, outer, , , returned] = syntax.root.body;
  assert.equal(returned.value.variable, outer.target.variable);
});

test('a name means what it does in JavaScript where scopes are odd', async () => {
  const captured = async (body) => (await read(body)).captures.map(({ name }) => name);
  assert.deepEqual(await captured('switch (x) { case 1: let x; }'), ['x']);
  assert.deepEqual(await captured('switch ((() => x)()) { case 1: let x; }'), ['x']);
  assert.deepEqual(await captured('switch (a) { case x: let x; }'), []);
  assert.deepEqual(await captured('(y = x) => { let x; }'), ['x']);
  assert.deepEqual(await captured('(...[y = () => x]) => { let x; }'), ['x']);
  assert.deepEqual(await captured('{ function g() {} } g(); for (let i; ; ); i;'), ['g', 'i']);
});

test('equal paths share a capture, whose getter reads the present value', async () => {
  const { f, rules } = await load(`
    export const rules = { speed: 1 };
    export const f = () => { 'use kernel'; return rules.speed * rules.speed + rules.speed.valueOf(); };`);
  const [capture, ...others] = syntaxOf(f).captures;
  assert.deepEqual(others, []);
  rules.speed = 5;
  assert.equal(capture.read(), 5);
});

test('a capture is fixed only if it is sure never to change', async () => {
  const fixed = 'K helper param Shape.Ring Math Math.PI Number.EPSILON undefined isNaN'.split(' ');
  const free = 'K.x v assigned cast swapped imported declared someGlobal Space.x Shape.Ring.x'.split(' ');
  const { make } = await load(
    `import { sep as imported } from 'node:path';
    declare const declared: number;
    const K = 1; let v = 1; function helper() {} function swapped() {}
    export const enum Shape { Ring }
    namespace Space { export let x = 1; }
    export function make(param, assigned, cast) {
      assigned++; (cast as any) = 1; swapped = helper;
      return () => { 'use kernel'; return [${[...fixed, ...free]}]; };
    }`,
    'game.ts',
  );
  const { captures } = syntaxOf(make());
  const namesWith = (wanted) => captures.filter(({ isFixed }) => isFixed === wanted).map(({ name }) => name);
  assert.deepEqual([namesWith(true), namesWith(false)], [fixed, free]);
  assert.equal(captures.find(({ name }) => name === 'Shape.Ring').read(), 0);
});

test('the syntax has its version, its file, and the line of each part', async () => {
  const syntax = await read('if (a)\nb\n.add(1)\n.mul(\n2);', '', 'src/game.js');
  assert.deepEqual([syntax.version, syntax.file], [SYNTAX_VERSION, 'src/game.js']);
  const [branch] = syntax.root.body;
  const mul = branch.whenTrue.expression;
  const parts = [syntax.root, branch, branch.whenTrue, mul.callee.object, mul, mul.args[0]];
  assert.deepEqual(
    parts.map(({ line }) => line),
    [1, 2, 3, 4, 5, 6],
  );
});
