import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { transformSync as esbuild } from 'esbuild';
import { rollup } from 'rollup';
import { build as vite } from 'vite';
import { load, run, show, syntaxOf, transform, WAYS } from './helpers.js';

const GAME = `import { sep } from 'node:path';
const SPEED: number = 2;
export function twice(x: number) {
  'use kernel';
  return x * SPEED;
}
export const move = (p: { x: number }) => {
  'use kernel';
  function inner() {
    'use kernel';
    return twice(p.x);
  }
  const next = () => inner() + 1;
  if (p.x > 0) {
    function deep() { return 1; }
    console.log('\\u2028', deep());
  }
  return next();
}; export const last = sep;`;

for (const [name, way] of Object.entries(WAYS)) {
  describe(`by ${name}`, () => {
    const build = (code, file) => run(way(code, file));

    test('a marked function can still be called, and keeps its name', async () => {
      const { twice, move } = await build(GAME, 'game.ts');
      assert.deepEqual([twice(4), move({ x: -4 })], [8, -7]);
      assert.deepEqual([twice.name, move.name], ['twice', 'move']);
      assert.equal(syntaxOf(move).captures[0].read(), twice);
    });

    test('a second run finds nothing to do', () => {
      assert.equal(transform(way(GAME, 'game.ts'), 'game.js'), undefined);
    });

    test('a declaration has its syntax from the start of its block', async () => {
      const { early } = await build(
        `export const early: unknown[] = [];
        const note = (fn: any) => early.push(fn['entity-wasm/syntax']?.root.line);
        note(top); export function top() { 'use kernel'; }
        (() => { 'use strict'
          note(inBody); return; function inBody() { 'use kernel'; } })();
        switch (early.length) { case 0: break; case 1: case 2: note(inCase); break;
          function inCase() { 'use kernel'; } default: note(top); }
        class A { static { note(inStatic); function inStatic() { 'use kernel'; } } }
        namespace N { note(inSpace); export function inSpace() { 'use kernel'; } }
        note(overloaded); function overloaded(a: 1): 1;
        function overloaded(a: number) { 'use kernel'; return a; }`,
        'game.ts',
      );
      assert.deepEqual(early, [3, 5, 7, 8, 9, 11]);
    });

    test('each form of default export is marked', async () => {
      for (const form of ['function(a)', 'function named(a)', '(a) =>', '(function (a)']) {
        const end = form.startsWith('(f') ? ')' : '';
        const module = await build(
          `const _default = 1; export default ${form} { 'use kernel'; return a + _default; }${end}`,
        );
        assert.equal(module.default(1), 2);
        assert.equal(syntaxOf(module.default).captures[0].read(), 1);
      }
    });

    test('code with no semicolons means what it did', async () => {
      const { seen } = await build(`export const seen = []
        const f = (a) => { 'use strict'
          'use kernel';
          [a] = [a + 1]
          return a }
        [f(1)].forEach((x) => seen.push(x))
        class A { g = () => { 'use kernel' }
          ['h'] = 3 }
        for (let g = () => { 'use kernel' }; seen.length < 2; ) seen.push(new A().h)
        seen.push(typeof new function () { 'use kernel' })`);
      assert.deepEqual(seen, [2, 3, 'object']);
    });

    test('an arrow captures this, with its private members', async () => {
      const { Game } = await build(`export class Game {
        #rules = { speed: 3 };
        #twice = (x) => { 'use kernel'; return x * 2; };
        body = () => { 'use kernel'; return (() => this.#twice(this.#rules.speed))(); };
      }`);
      const [twice, speed] = syntaxOf(new Game().body).captures.map(({ read }) => read());
      assert.ok(syntaxOf(twice));
      assert.equal(twice(speed), 6);
    });

    test('a file may have an Object of its own', async () => {
      const { f } = await build("const Object = 1; export const f = () => { 'use kernel'; };");
      assert.ok(syntaxOf(f));
    });

    test('each function that is made has getters of its own', async () => {
      const { make } = await build("export const make = (n) => () => { 'use kernel'; return n; };");
      assert.deepEqual(
        [make(1), make(2)].map((fn) => syntaxOf(fn).captures[0].read()),
        [1, 2],
      );
    });

    test('Rollup and Vite drop the helpers that nothing uses', async () => {
      const modules = {
        main: "import { used } from 'helpers'; console.log(used);",
        helpers: way(`const K = 2;
          export function used() { 'use kernel'; return 111 + K; }
          export function declared() { 'use kernel'; return 222 + K; }
          export const arrow = () => { 'use kernel'; return 333 + K; };`),
      };
      const plugin = { name: 'modules', enforce: 'pre', resolveId: (id) => id, load: (id) => modules[id] };
      const settings = { write: false, rolldownOptions: { input: 'main' } };
      const bundles = [
        await (await rollup({ input: 'main', plugins: [plugin] })).generate({}),
        await vite({ configFile: false, logLevel: 'silent', plugins: [plugin], build: settings }),
      ];
      for (const { output } of bundles) {
        assert.match(output[0].code, /value"?: ?111/);
        assert.doesNotMatch(output[0].code, /222|333/);
      }
    });

    test('a helper at the end of a file has its syntax when an earlier line calls for it', async () => {
      const { early } = await build(`function look() { return helper['entity-wasm/syntax']; }
        export const early = look();
        export function helper() { 'use kernel'; }`);
      assert.equal(early.root.line, 3);
    });
  });
}

const asJson = (fn) => JSON.stringify(syntaxOf(fn));

test("a function of a switch has its syntax in the switch's other cases", async () => {
  const source = "export function pick(n) { switch (n) { case 0: return f; default: function f() { 'use kernel'; } } }";
  for (const code of [transform(source, 'game.js').code, WAYS.tree(source)]) {
    assert.ok(syntaxOf((await run(code)).pick(0)));
  }
});

test('both ways in attach the same', async () => {
  const [text, tree] = await Promise.all(Object.values(WAYS).map((way) => run(way(GAME, 'game.ts'))));
  assert.equal(asJson(text.move), asJson(tree.move));
});

test('a file with no marked function is left alone, and is not parsed unless it has the words', () => {
  assert.equal(transform('not ( JavaScript', 'game.js'), undefined);
  assert.equal(
    transform("// 'use kernel'\nconst a = 'use kernel'; say('use kernel'); () => 'use kernel';", 'a.js'),
    undefined,
  );
});

test('every line keeps its number, and the map leads back to each word', () => {
  for (const lineBreak of ['\n', '\r\n']) {
    const source = `#!/usr/bin/env node\n${GAME}`.replaceAll('\n', lineBreak);
    const { code, map } = transform(source, 'game.ts');
    const [before, after] = [source, code].map((text) => text.split(/\r?\n|\u2028/));
    assert.equal(after.length, before.length);
    assert.equal(after[0], before[0]);
    const traced = new TraceMap(map.toString());
    for (const word of ['import', 'x * SPEED', '(p: {', 'twice(p.x)', 'last']) {
      const index = before.findIndex((text) => text.includes(word));
      const found = originalPositionFor(traced, { line: index + 1, column: after[index].lastIndexOf(word) });
      assert.deepEqual(found, { source: 'game.ts', line: index + 1, column: before[index].indexOf(word), name: null });
    }
  }
});

test('the name of a file chooses its language', () => {
  const FILES = {
    'a.js': 'a < b > (c); <p />; import d from "d" with { type: "json" };',
    'a.jsx': '<p />;',
    'a.mjs': 'await a; import d from "d" assert { type: "json" };',
    'a.cjs': 'if (a) return; with (a) {}',
    'a.ts': '<T>a; @d export class A { constructor(@d private x: 1) {} @d accessor y = 1; }',
    'a.mts': 'export @d class A {} import type { T } from "t"; export { T, U }; interface U {}',
    'a.cts': 'import a = require("a"); export = a;',
    'a.tsx': '<p>{a as 1}</p>;',
  };
  for (const [file, code] of Object.entries(FILES)) {
    const output = transform(`${code}\nconst f = () => { 'use kernel'; };`, file).code;
    assert.ok(output.includes(`file: "${file}"`), file);
  }
});

test("what esbuild has made onto one line, with its names kept, gives the author's tree and lines", async () => {
  const options = { loader: 'ts', format: 'esm', keepNames: true, minifyWhitespace: true, sourcemap: true };
  const build = (source) => {
    const { code, map } = esbuild(source, options);
    const traced = new TraceMap(map);
    return transform(code, 'game.js', (line, column) => originalPositionFor(traced, { line, column }).line).code;
  };
  const [late, early] = [await run(build(GAME)), await load(GAME, 'game.ts')];
  assert.equal(show(syntaxOf(late.move)), show(syntaxOf(early.move)));
  const linesOf = ({ move }) => syntaxOf(move).root.body.map(({ line }) => line);
  assert.deepEqual(linesOf(late), linesOf(early));
  assert.throws(() => build("export const f = () => {\n'use kernel';\nf(); };"), { message: /^game\.js:3: / });
});

test('a function of a block survives what esbuild does to it in a script', async () => {
  const source = "globalThis.made = (a) => { 'use kernel'; while (a) { function g() {} g(); } };";
  const { code } = esbuild(source, { format: 'cjs', keepNames: true });
  assert.match(code, /var g = g2/);
  const holder = {};
  new Function('globalThis', transform(code, 'game.cjs').code)(holder);
  assert.equal(show(syntaxOf(holder.made)), '[(loop a (block [(declare g2 (function [] [])) (call g2 [])]))]');
});
