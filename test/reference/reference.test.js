import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/lib/programs.js';
import { runTool } from '../support/run.js';

const contentsOf = (folder) =>
  readdirSync(folder)
    .map((name) => `${name}\n${readFileSync(join(folder, name), 'utf8')}`)
    .join();

test('docs/api is what `npm run docs` generates', () => {
  const generated = join(ROOT, 'build', 'api');
  runTool('typedoc', ['--out', generated]);
  assert.ok(contentsOf(generated) === contentsOf(join(ROOT, 'docs', 'api')), 'run `npm run docs`');
});
