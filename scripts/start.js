// npm start: installs what is missing, and serves an example on the loopback address. It needs only Node.
// An example without a server.ts is served by esbuild, since Vite does not run on the first releases of Node 20.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './lib/programs.js';
import { compileIfStale, installPackages } from './lib/setup.js';

const name = process.argv[2] ?? 'shooter';
const folder = join(ROOT, 'examples', name);
if (!existsSync(join(folder, 'main.ts'))) {
  console.error(`There is no example "${name}". Give the name of a folder in examples/.`);
  process.exit(1);
}

installPackages();
compileIfStale();
const { build, context } = await import('esbuild');
const options = { bundle: true, format: 'esm', sourcemap: true };

if (existsSync(join(folder, 'server.ts'))) {
  // The example's server finds the page's files beside itself, and prints its own address.
  const outdir = join(ROOT, 'build', 'examples', name);
  const page = ['main.ts', 'index.html', 'style.css'].map((file) => join(folder, file));
  const loader = { '.html': 'copy', '.css': 'copy' };
  await build({ ...options, outdir, entryPoints: page, loader, sourcemap: 'inline' });
  await build({ ...options, outdir, entryPoints: [join(folder, 'server.ts')], platform: 'node', packages: 'external' });
  await import(pathToFileURL(join(outdir, 'server.js')));
} else {
  // main.js exists only in the server's memory, and is bundled again whenever the page loads.
  const bundler = await context({ ...options, entryPoints: [join(folder, 'main.ts')], outdir: folder, write: false });
  const { port } = await bundler.serve({ host: '127.0.0.1', servedir: folder });
  console.log(`\nOpen http://127.0.0.1:${port}/\n`);
}
