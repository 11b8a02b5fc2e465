// Imports run one way, and few files call wasm. Biome finds cycles among the TypeScript files of one layer.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesIn } from '../../scripts/lib/files.js';
import { ROOT } from '../../scripts/lib/programs.js';

const found = (file, pattern) => [...readFileSync(join(ROOT, file), 'utf8').matchAll(pattern)].map((match) => match[1]);

const C_LAYERS = {
  core: `abi base sort memory mask column page component index referrers lane selection store recipe plan placement
    hierarchy membership destroy spawn holders query checksum validate exports`,
  kernel: `vector level grid cover search probe pairs subset program order state locate near run interpret encode emitter
    emit_values emit_columns emit_near emit_results compile exports`,
  inspector: 'census excerpt pointing exports',
  net: 'section gather scatter seating exports',
  watch: 'strip shadow compare exports',
};

test('a C file includes only the layers below it, in its own module and in the core, and the header of shadows', () => {
  for (const file of filesIn('src', /\.[ch]$/)) {
    const layers = C_LAYERS[file.split('/')[1]].split(/\s+/);
    const rank = (name) => layers.indexOf(name.match(/(\w+)\.[ch]$/)[1]);
    assert.ok(rank(file) >= 0, `${file} has no layer`);
    for (const header of found(file, /#include "(.+)"/g)) {
      const allowed = header.includes('/') ? /^core\/|^watch\/shadow/.test(header) : rank(header) <= rank(file);
      assert.ok(allowed, `${file}: ${header}`);
    }
  }
});

test('a TypeScript file imports only from its own folder and the layers below', () => {
  const layers = [
    ['core/brand', 'core/frames'],
    ['core/errors'],
    ['core/wasm/', 'core/schema/'],
    ['core/store/'],
    ['core/views/'],
    ['core/world/'],
    ['core/entity', 'core/save/', 'core/reload/', 'kernel/'],
    ['core/classes/'],
    ['manager/', 'scene/', 'watch/', 'react/', 'inspector/'],
    ['net/'],
    // The entry files.
    ['index', 'kernel', 'manager', 'scene', 'watch', 'react', 'net', 'inspector', 'fallback'],
  ];
  const partOf = (file) => file.match(/^js\/((core\/)?\w+\/?)/)[1];
  const rank = (part) => layers.findIndex((layer) => layer.includes(part));
  for (const file of filesIn('js', /\.ts$/)) {
    assert.ok(rank(partOf(file)) >= 0, `${file} has no layer`);
    for (const target of found(file, /from '(\..+)'/g).map((path) => join(file, '..', path))) {
      if (!target.startsWith('js/') || partOf(target) === partOf(file)) continue;
      assert.ok(rank(partOf(target)) < rank(partOf(file)), `${file}: ${target}`);
    }
  }
});

test("the kernel entry's folders import only from those below them", () => {
  const rank = (file) => ['graph', 'body', 'run', 'system.ts'].indexOf(file.split('/')[2].replace('.js', '.ts')) >>> 0;
  for (const file of filesIn('js/kernel', /\.ts$/)) {
    for (const target of found(file, /from '(\..+)'/g).map((path) => join(file, '..', path))) {
      if (target.startsWith('js/kernel/')) assert.ok(rank(target) <= rank(file), `${file}: ${target}`);
    }
  }
});

test("only core/wasm/, core/store/ and an entry's machine.ts call wasm", () => {
  const names = filesIn('wasm', /^(?!script|abi)/).flatMap((file) => found(file, /^ {2}(\w+)\(.*this\.wasm\./gm));
  const call = new RegExp(`\\b(?:core|calls|stageTerms\\(.*\\))\\.(${names.join('|')})\\(`, 'g');
  const callers = filesIn('js', /\.ts$/).filter((file) => found(file, call).length > 0);
  assert.ok(callers.includes('js/core/store/spawn.ts') && callers.includes('js/kernel/run/machine.ts'));
  assert.deepEqual(
    callers.filter((file) => !/^js\/core\/(wasm|store)\/|\/machine\.ts$/.test(file)),
    [],
  );
});

test('the version that loops and Fields rely on is raised in one place', () => {
  const raising = /(\bversion(\+\+| \+=)|core\.version =[^=])/g;
  const places = [...filesIn('js', /\.ts$/), ...filesIn('wasm', /\.ts$/)].flatMap((file) =>
    found(file, raising).map(() => file),
  );
  assert.deepEqual(places, ['wasm/core.ts']);
});
