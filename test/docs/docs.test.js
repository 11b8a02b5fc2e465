// The TypeScript blocks of a page are one program. In them, `expression; // => value` is an assertion.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { before, test } from 'node:test';
import { filesIn } from '../../scripts/lib/files.js';
import { ROOT, TSC, WITH_BUILD_STEP } from '../../scripts/lib/programs.js';
import { run, runModule } from '../support/run.js';

const OUT = join(ROOT, 'build', 'docs');
const read = (...path) => readFileSync(join(...path), 'utf8');
const pages = ['README.md', 'bench/README.md', 'bench/results.md', ...filesIn('docs', /^[^/\\]+\.md$/)];

const programs = new Map();
for (const page of pages) {
  const code = [...read(ROOT, page).matchAll(/^```tsx?\n(.*?)^```/gms)].map((match) => match[1]).join('\n');
  if (code) programs.set(basename(page, '.md'), code.replace(/^(\s*)(.+); \/\/ => (.+)$/gm, '$1check($2, $3);'));
}

before(() => {
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT, { recursive: true });
  const declaration = 'declare function check(got: unknown, wanted: unknown): void;\n';
  for (const [name, code] of programs) writeFileSync(join(OUT, `${name}.tsx`), declaration + code);
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: 'nodenext',
    jsx: 'react-jsx',
    types: [],
    rootDir: '.',
  };
  writeFileSync(join(OUT, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  run(process.execPath, [TSC, '-p', OUT]);
});

for (const name of programs.keys()) {
  test(`the code of ${name}.md compiles, runs and gives the results shown`, () => {
    const source = `
      import assert from 'node:assert/strict';
      let checks = 0;
      globalThis.check = (got, wanted) => [assert.deepEqual(got, wanted), checks++];
      await import('./build/docs/${name}.js');
      console.log(checks);`;
    // The chain's page promises to work with no build step.
    const checks = runModule(source, name === 'chain' ? [] : WITH_BUILD_STEP);
    assert.ok(Number(checks.split('\n').at(-1)) > 0);
  });
}

test('every link leads to a file', () => {
  for (const page of pages) {
    for (const [, target] of read(ROOT, page).matchAll(/\]\((?!https?:)([^)#]+)/g)) {
      assert.ok(existsSync(join(ROOT, page, '..', target)), `${page}: ${target}`);
    }
  }
});

/** The anchors that GitHub gives a page's headings. A heading that repeats gets a number, from 1. */
function anchorsOf(file) {
  const prose = read(file).replace(/^```.*?^```/gms, '');
  const anchors = new Set();
  for (const [, heading] of prose.matchAll(/^#+ (.+)$/gm)) {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

test("every link's anchor leads to a heading", () => {
  const broken = [];
  for (const page of pages) {
    for (const [, target, anchor] of read(ROOT, page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]*)\)/g)) {
      const file = target ? join(ROOT, page, '..', target) : join(ROOT, page);
      if (!anchorsOf(file).has(anchor)) broken.push(`${page}: ${target}#${anchor}`);
    }
  }
  assert.deepEqual(broken, []);
});
