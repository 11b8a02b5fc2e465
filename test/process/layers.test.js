// Imports run one way. Biome finds cycles among the TypeScript files of one layer.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesIn } from '../../scripts/lib/files.js';
import { ROOT } from '../../scripts/lib/programs.js';

const importsOf = (file, pattern) =>
  [...readFileSync(join(ROOT, file), 'utf8').matchAll(pattern)].map((match) => match[1]);

test('a C file includes only its own header and those of the layers below', () => {
  const layers =
    'abi base memory mask column page index placement store selection hierarchy world query vector kernel checksum validate exports exports_kernel';
  const rank = (file) => layers.split(' ').indexOf(file.match(/(\w+)\.[ch]$/)[1]);
  for (const file of filesIn('src', /\.[ch]$/)) {
    assert.ok(rank(file) >= 0, `${file} has no layer`);
    for (const header of importsOf(file, /#include "(.+)"/g))
      assert.ok(rank(header) <= rank(file), `${file}: ${header}`);
  }
});

test('a TypeScript file imports only from its own folder and the layers below', () => {
  const layers = [
    ['errors'],
    ['wasm/', 'schema/'],
    ['store/'],
    ['world/'],
    ['entity', 'save/', 'kernel/'],
    ['classes/'],
    ['manager/', 'scene/'],
  ];
  const partOf = (file) => file.match(/^js\/(\w+\/?)/)[1];
  // What is in no layer is an entry file.
  const rank = (part) => layers.findIndex((layer) => layer.includes(part)) >>> 0;
  for (const file of filesIn('js', /\.ts$/)) {
    for (const target of importsOf(file, /from '(\..+)'/g).map((path) => join(file, '..', path))) {
      if (!target.startsWith('js/') || partOf(target) === partOf(file)) continue;
      assert.ok(rank(partOf(target)) < rank(partOf(file)), `${file}: ${target}`);
    }
  }
});
