// npm start: installs what is missing, and serves every example, or the one that is named, on the loopback address.
// It needs only Node. esbuild bundles the pages, since Vite does not run on the first releases of Node 20.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './lib/programs.js';
import { compileIfStale, installPackages } from './lib/setup.js';

const FIRST = 'shooter';
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.map': 'application/json' };
/** A page needs these for threads. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

const pathOf = (name, file = '') => join(ROOT, 'examples', name, file);
const hasServer = (name) => existsSync(pathOf(name, 'server.ts'));

function chooseExamples(wanted) {
  const others = readdirSync(join(ROOT, 'examples')).filter((name) => name !== FIRST);
  const names = [FIRST, ...others.sort()].filter((name) => existsSync(pathOf(name, 'main.ts')));
  if (wanted === undefined) return names;
  if (names.includes(wanted)) return [wanted];
  console.error(`There is no example "${wanted}". The examples are: ${names.join(', ')}.`);
  process.exit(1);
}

function describe(name) {
  const page = readFileSync(pathOf(name, 'index.html'), 'utf8');
  return (page.match(/<meta\s+name="description"\s+content="([^"]+)"/) ?? page.match(/<title>([^<]*)/))?.[1] ?? '';
}

/** A browser keeps saves by port, so this tries the same ports in each run before it takes any that is free. */
async function listen(server) {
  const wanted = Number(process.env.PORT || 8000);
  let refusal;
  for (const port of [...Array.from({ length: 10 }, (_, i) => wanted + i), 0]) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      break;
    } catch (error) {
      if (port === 0) throw error;
      refusal ??= error.code === 'EADDRINUSE' ? 'is busy' : 'cannot be used';
    }
  }
  const { port } = server.address();
  if (refusal) {
    console.log(`Port ${wanted} ${refusal}, so the pages have moved to port ${port}. Each port has its own saves.`);
  }
  return port;
}

/** Returns a function that gives a file of an example's page, or undefined if there is none of that name. */
async function pageReader(name) {
  const entryPoints = [pathOf(name, 'main.ts')];
  const bundler = await esbuild.context({ ...BUNDLE, entryPoints, outdir: pathOf(name), write: false });
  return async (file) => {
    // The bundle exists only in memory, and is made whenever it is asked for, so a reload shows an edit.
    if (file === 'main.js' || file === 'main.js.map') {
      const { outputFiles } = await bundler.rebuild();
      return outputFiles.find(({ path }) => basename(path) === file).contents;
    }
    return readdirSync(pathOf(name)).includes(file) ? readFileSync(pathOf(name, file)) : undefined;
  };
}

/** Serves the examples that are only a page, the first at the root, and returns each name with its address. */
async function servePages(names) {
  if (names.length === 0) return [];
  const folders = names.map((name, i) => (i === 0 ? '/' : `/${name}/`));
  const readers = await Promise.all(names.map(pageReader));
  const server = createServer(async ({ url }, response) => {
    const [path] = url.split('?');
    if (folders.includes(`${path}/`)) return response.writeHead(302, { location: `${path}/` }).end();
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const file = path.slice(folder.length) || 'index.html';
    const send = (status, type, body) => response.writeHead(status, { ...ISOLATED, 'content-type': type }).end(body);
    try {
      const body = await readers[folders.indexOf(folder)]?.(file);
      if (body) send(200, TYPES[extname(file)] ?? 'application/octet-stream', body);
      else send(404, 'text/plain', 'There is no such page.');
    } catch (error) {
      send(500, 'text/plain', error.message);
    }
  });
  const port = await listen(server);
  // An example's own server reads PORT too, and would find it taken by the pages.
  if (Number(process.env.PORT)) process.env.PORT = String(port + 1);
  return names.map((name, i) => [name, `http://127.0.0.1:${port}${folders[i]}`]);
}

/** Runs an example's own server, which finds the page's files beside itself and exports its address. */
async function runServer(name) {
  const options = { ...BUNDLE, outdir: join(ROOT, 'build', 'examples', name) };
  const page = ['main.ts', 'index.html', 'style.css'].map((file) => pathOf(name, file));
  const loader = { '.html': 'copy', '.css': 'copy' };
  await esbuild.build({ ...options, entryPoints: page, loader, sourcemap: 'inline' });
  await esbuild.build({ ...options, entryPoints: [pathOf(name, 'server.ts')], platform: 'node', packages: 'external' });
  const { address } = await import(pathToFileURL(join(options.outdir, 'server.js')));
  return [name, address];
}

/** npm runs a script through `sh`. On some Linux systems that stays, as this process's parent and npm's child. */
function npmProcessId() {
  if (process.platform !== 'linux') return process.ppid;
  try {
    const shell = readFileSync(`/proc/${process.ppid}/stat`, 'utf8').match(/^\d+ \(sh\) \S (\d+)/);
    return shell ? Number(shell[1]) : process.ppid;
  } catch {
    // The parent has just ended, or belongs to another user.
    return process.ppid;
  }
}

/** No signal comes here when only npm is ended, but its child then gets another parent. */
function exitWithNpm() {
  const npm = npmProcessId();
  setInterval(() => {
    if (npmProcessId() !== npm) process.exit();
  }, 250).unref();
}

if (process.env.npm_lifecycle_event === 'start') exitWithNpm();
const names = chooseExamples(process.argv[2]);
installPackages();
compileIfStale();
const esbuild = await import('esbuild');
const { default: plugin } = await import('entity-wasm/plugin');
const BUNDLE = { bundle: true, format: 'esm', sourcemap: true, plugins: [plugin.esbuild()] };

const pages = await servePages(names.filter((name) => !hasServer(name)));
const addresses = new Map([...pages, ...(await Promise.all(names.filter(hasServer).map(runServer)))]);
const pad = (text, column) => text.padEnd(Math.max(...[...column].map(({ length }) => length)));
const row = (name) => `  ${pad(name, names)}  ${pad(addresses.get(name), addresses.values())}  ${describe(name)}`;
console.log(`\n${names.map(row).join('\n')}\n\nOpen an address in a browser. Ctrl+C stops serving.`);
