// npm start: installs what is missing, and serves an example on the loopback address. It needs only Node.
// The server is esbuild's, since Vite does not run on the first releases of Node 20.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './lib/programs.js';
import { compile, installPackages } from './lib/setup.js';

const name = process.argv[2] ?? 'shooter';
const folder = join(ROOT, 'examples', name);
if (!existsSync(join(folder, 'main.ts'))) {
  console.error(`There is no example "${name}". Give the name of a folder in examples/.`);
  process.exit(1);
}

installPackages();
compile();
const { context } = await import('esbuild');
// main.js exists only in the server's memory, and is bundled again whenever the page loads.
const bundler = await context({
  entryPoints: [join(folder, 'main.ts')],
  outdir: folder,
  write: false,
  bundle: true,
  format: 'esm',
  sourcemap: true,
});
const { port } = await bundler.serve({ host: '127.0.0.1', servedir: folder });
console.log(`\nOpen http://127.0.0.1:${port}/\n`);
