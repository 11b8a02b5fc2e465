// npm start: installs what is missing, and serves an example on the loopback address. It needs only Node.
import { join } from 'node:path';
import { ROOT } from './lib/programs.js';
import { compile, installPackages } from './lib/setup.js';

installPackages();
compile();
const { createServer } = await import('vite');
const root = join(ROOT, 'examples', process.argv[2] ?? 'shooter');
const server = await createServer({ root, clearScreen: false, server: { host: '127.0.0.1' } });
await server.listen();
console.log(`\nOpen ${server.resolvedUrls.local[0]}\n`);
