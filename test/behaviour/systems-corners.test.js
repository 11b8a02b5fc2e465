// Corners of the language that random bodies do not reach. Each must do what the same function does as JavaScript.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent } from 'entity-wasm';
import { kernel } from 'entity-wasm/systems';
import { smallWorld } from '../support/helpers.js';
import { load } from '../support/systems/load.js';

const Cell = defineComponent('Cell', { x: 0, y: 0, z: 3, on: false });

/** A case is a body. It may also have code to go before that, and code to run between two calls. */
function agreesOn(cases) {
  for (const [lines, before = '', between = ''] of cases) {
    const world = smallWorld();
    for (const x of [0, 1, 2, 7, -1, 0.5, -0, Number.NaN]) {
      for (const on of [true, false]) world.spawn(Cell.with({ x, on }));
    }
    const cells = () => Array.from(world.entities(), (id) => world.read(id, Cell));
    const source = `${before}; exported = [(u, p) => { 'use kernel'; ${lines} }, () => { ${between} }];`;
    const [body, change] = load('game.js', source);
    const run = kernel(world.query(Cell), {}, body);
    for (let call = 0; call < 2; call++) {
      const wanted = cells();
      for (const cell of wanted) body({}, cell);
      run();
      assert.deepEqual({ lines, cells: cells() }, { lines, cells: wanted });
      change();
    }
  }
}

test('an object keeps its identity', () => {
  agreesOn([
    ['const a = { v: 1 }, b = { v: 1 }; const c = p.on ? a : b; p.on = c !== a;'],
    ['const a = { v: 1 }; let c = a; if (p.on) c = { v: 5 }; c.v++; p.y = a.v * 10 + c.v;'],
    ['let o = { a: 1 }; const old = o; o.a = ((o = { a: 5 }), 7); p.y = old.a * 10 + o.a;'],
    ['const q = p.on ? p : { y: 2 }; q.y = 7;'],
    ['const rows = [[1, 2], [3, 4]]; rows[p.x & 1][+p.on] = 9; p.y = rows[0][1] * 10 + rows[1][0];'],
    [
      'const o = { in: { n: 0 } }; const raise = (q) => q.n++; for (let i = 0; i < p.x; i++) raise(o.in); p.y = o.in.n;',
    ],
    ['const { x, ...rest } = p; p.y = rest.z; rest.z = 1;'],
    ['({ x: p.y, y: p.x } = p);'],
  ]);
});

test('functions are values', () => {
  agreesOn([
    ['p.y = (p.on ? Math.min : Math.max)(p.x, 1);'],
    ['p.y = [(a) => a + 1, (a) => a * 2][p.x & 1](p.x);'],
    ['const f = p.on ? null : () => p.y++; f?.();'],
    ['const make = (n = 0) => () => ++n; const a = make(), b = make(); if (p.on) a(); p.y = a() * 10 + b();'],
    ['p.y = later(p.x); function later(a) { return a + 1; }'],
    ['const f = (a, b) => b; p.y = f(1) ?? 5; p.z = f(1, 2, p.x++);'],
    ['const { abs, PI } = Math; p.y = floor(abs(p.x) * PI);', 'const { floor } = Math'],
    ['p.y = twice(() => twice(() => p.z++));', "const twice = (f) => { 'use kernel'; return f() * f(); }"],
    ['p.y = a() + b();', "const of = (k) => () => { 'use kernel'; return k; }, a = of(1), b = of(20)"],
  ]);
});

test('loops and switches at their edges', () => {
  agreesOn([
    ['for (let i = 0; i < 1000; i++) p.y += i;'],
    ['for (let i = -0; i < 2; i++) p.y = Math.min(p.y, 1 / i);'],
    ['for (let i = 16777216; i < 16777220; i++) p.y += i;'],
    ['for (let i = 2147483646; i < 2147483650; i++) p.y += i;'],
    ['for (let i = null; i < 2; i++) p.y += i === null ? 10 : 1;'],
    ['for (let i = 0; i < p.z; i++) { p.z--; p.y++; }'],
    ['for (let i = 0; i < 9; i++) { if (i === p.x) i += 3; p.y += i; }'],
    ['for (let i = 0; i < 3; i++) { let k; if (i === 0) k = 5; p.y += k ?? 1; }'],
    ['let list = [1, 2]; for (const v of list) { list = [7, 8]; p.y += v; }'],
    [
      'let best = null; for (const row of rows) if (row.a > p.x) best = row; p.y = best?.a ?? -1;',
      'const rows = [{ a: 1 }, { a: 2 }]',
    ],
    ['const find = () => { for (let i = 0; i < 5; i++) if (i > p.x) return vec2(i); }; p.y = find()?.x ?? -1;'],
    ['switch (p.x) { case NaN: p.y = 1; break; case -0: const k = 2; p.y = k; default: p.y++; }'],
    ['switch (true) { case p.x > 1: p.y = 1; break; case p.on: p.y = 2; }'],
  ]);
});

test('whole powers, roots and logarithms come out exact', () => {
  agreesOn([
    ['p.y = 2 ** p.z + p.z ** 3 + 10 ** 2;'],
    ['p.y = Math.log2(p.z + 5) + Math.log10(p.z + 997) + Math.cbrt(p.z * 9) + Math.hypot(p.z, 4);'],
  ]);
});

test('captures of every shape follow their changes', () => {
  agreesOn([
    ['p.y = o.k;', 'let n = 0; const o = { get k() { return n; } }', 'n = 5'],
    ['p.y = o.k ?? -1;', 'const o = {}', 'o.k = 3'],
    ['p.y = n ?? -1;', 'let n = 2', 'n = null'],
    ['const { k } = o; p.y = k;', 'let o = { k: 1 }', 'o = { k: 3 }'],
    ['p.y = wind.length();', 'let wind = vec2(3, 4)', 'wind = vec2(5, 12)'],
    ['p.y = ways[p.x & 1].x;', 'const ways = [vec2(3, 4), vec2(1, 2)]', 'ways[1] = vec2(8)'],
    ['p.y = rows[p.x]?.[1] ?? -1;', 'const rows = [[1], [2, 3], []]', 'rows[0].push(8)'],
    ['p.y = rows[0.5]?.a ?? rows[9]?.a ?? rows[at].a;', 'const rows = [{ a: 1 }, { a: 2 }]; let at = 0', 'at = 1'],
    ['p.y = a[0] * 10 + b[0];', 'const a = [1]; let b = a', 'b = [2]'],
    ['p.y = (p.on ? a : b)[p.x] ?? -1; p.z = a[0];', 'const a = [1], b = Int8Array.of(2, 3)'],
    ['p.y = kinds[p.x & 1].k;', "const kinds = [{ k: 1, name: 'a' }, { k: 2, name: 'b' }]"],
    ['p.y = Rules.k + Math.PI;', 'class Rules { static k = 1; } const Math = { PI: 3 }', 'Rules.k = Math.PI = 2'],
    ['if (DEBUG) p.y = 2;', 'const DEBUG = false'],
  ]);
});
