// Compiles js/ and wasm/ into dist/, once as ES modules for bundlers and once as CommonJS for Node.
// With an argument, compiles the copy of them that is in that folder.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const root = process.argv[2] ?? join(import.meta.dirname, '..');

const formats = {
  esm: { flags: [], manifest: { type: 'module', sideEffects: ['./js/fallback.js'] } },
  cjs: { flags: ['--module', 'commonjs', '--declaration'], manifest: { type: 'commonjs' } },
};

rmSync(join(root, 'dist'), { recursive: true, force: true });
for (const [format, { flags, manifest }] of Object.entries(formats)) {
  const out = join(root, 'dist', format);
  execFileSync(process.execPath, [tsc, '-p', root, '--outDir', out, ...flags], { stdio: 'inherit' });
  writeFileSync(join(out, 'package.json'), `${JSON.stringify(manifest)}\n`);
}
