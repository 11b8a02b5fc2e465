// npm run sizes: a Markdown table of what each entry weighs in a bundle, wasm included.
import { ENTRIES } from './lib/entries.js';
import { compileIfStale, installPackages } from './lib/setup.js';

installPackages();
compileIfStale();
// It needs the packages that were just installed.
const { ENTITY_ALONE, sizeOfBundle } = await import('./lib/sizes.js');

const sourceOf = (entries) =>
  entries.map(({ name, specifier }) => `export * as ${name} from '${specifier}';`).join('\n');
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

const [main, ...others] = ENTRIES;
const mainSize = sizeOfBundle(sourceOf([main]));

function printRow(label, source, { showAdded = false } = {}) {
  const { minified, gzipped } = sizeOfBundle(source);
  const added = showAdded ? kilobytes(gzipped - mainSize.gzipped) : '';
  console.log(`| ${label} | ${kilobytes(minified)} | ${kilobytes(gzipped)} | ${added} |`);
}

console.log('| Bundle | Minified | Gzipped | Gzipped, more than `entity-wasm` |\n| --- | --- | --- | --- |');
printRow('`Entity` alone', ENTITY_ALONE);
printRow('all of `entity-wasm`', sourceOf([main]));
for (const entry of others) printRow(`that and \`${entry.specifier}\``, sourceOf([main, entry]), { showAdded: true });
const forPlayers = ENTRIES.filter(({ name }) => name !== 'fallback' && name !== 'inspector');
printRow('every entry but the fallback and the inspector', sourceOf(forPlayers), { showAdded: true });
printRow('every entry', sourceOf(ENTRIES), { showAdded: true });
