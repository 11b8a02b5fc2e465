// What the package adds to a game's download. dist/ must be compiled.
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { ROOT } from './programs.js';

/** The bytes of a module's source once esbuild has bundled it with what it imports, React apart. */
export function sizeOfBundle(contents) {
  const options = { bundle: true, minify: true, format: 'esm', external: ['react'], write: false };
  const [{ contents: bytes }] = buildSync({ ...options, stdin: { contents, resolveDir: ROOT } }).outputFiles;
  return { minified: bytes.length, gzipped: gzipSync(bytes).length };
}

export const ENTITY_ALONE = "export { Entity } from 'entity-wasm';";
