// The source maps of a webpack build. build-step.test.js has a whole game under webpack.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { originalPositionFor, sourceContentFor, TraceMap } from '@jridgewell/trace-mapping';
import plugin from 'entity-wasm/plugin';
import webpack from 'webpack';
import { scratchFolder } from '../support/packed.js';

const SOURCE = `// A comment, and then a blank line.

const half = (x) => { 'use kernel'; return x / 2; }; globalThis.sought = half;
`;

/** It joins all lines into one. */
const MINIFYING_LOADER = `
  const { transformSync } = require(${JSON.stringify(createRequire(import.meta.url).resolve('esbuild'))});
  module.exports = function (source) {
    const { code, map } = transformSync(source, { minifyWhitespace: true, sourcemap: true, sourcefile: this.resourcePath });
    this.callback(null, code, JSON.parse(map));
  };`;

for (const [name, rules] of Object.entries({
  'as the first loader': [],
  'after another loader': [{ enforce: 'pre', loader: './minify.cjs' }],
})) {
  test(`${name}, the build step gives a map and lines that lead to the author's text`, async () => {
    const context = scratchFolder();
    writeFileSync(join(context, 'game.js'), SOURCE);
    writeFileSync(join(context, 'minify.cjs'), MINIFYING_LOADER);
    const settings = { context, entry: './game.js', mode: 'none', devtool: 'source-map', output: { path: context } };
    const stats = await promisify(webpack)({ ...settings, module: { rules }, plugins: [plugin.webpack()] });
    assert.deepEqual(stats.compilation.errors, []);

    const bundle = readFileSync(join(context, 'main.js'), 'utf8');
    const map = new TraceMap(readFileSync(join(context, 'main.js.map'), 'utf8'));
    const before = bundle.slice(0, bundle.indexOf('globalThis.sought')).split('\n');
    const { source, line, column } = originalPositionFor(map, { line: before.length, column: before.at(-1).length });
    assert.equal(sourceContentFor(map, source), SOURCE);
    assert.deepEqual([line, column], [3, SOURCE.split('\n')[2].indexOf('globalThis')]);
    assert.match(bundle, /"type":"function","line":3/);
  });
}
