// A manager refuses #private state that a save would lose, also once a compiler has rewritten it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Entity } from 'entity-wasm/manager';
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { refuses } from '../support/helpers.js';
import { classFields, transform } from './babel.js';

const compilers = {
  tsc: (source) => ts.transpile(source, { target: ts.ScriptTarget.ES2020 }),
  esbuild: (source) => transformSync(source, { target: 'es2020' }).code,
  'esbuild, minifying': (source) => transformSync(source, { target: 'es2022', minify: true }).code,
  Babel: (source) => transform(source, { plugins: [classFields] }),
  'Babel, loose': (source) => transform(source, { plugins: [[classFields, { loose: true }]] }),
};

for (const [compiler, compile] of Object.entries(compilers)) {
  test(`${compiler}: a #private field is refused, and a public one is saved`, () => {
    const [hidden, open] = ['#coins', 'coins'].map((field) => {
      const code = compile(`class Purse { ${field} = 1; spend() { this.${field}--; } }`);
      const Purse = Object.assign(new Function(`${code}; return Purse;`)(), { componentName: compiler + field });
      return new Entity('a').addComponent(new Purse());
    });
    refuses('NOT_SERIALIZABLE', () => hidden.serialize(), /#private/);
    assert.deepEqual(Object.values(open.serialize().components), [{ coins: 1 }]);
  });
}
