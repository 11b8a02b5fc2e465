// entity-wasm/plugin: the build step for bundlers.
import { basename } from 'node:path';
import { createUnplugin, type UnpluginInstance, type UnpluginOptions } from 'unplugin';
import { originalLines } from './tools/original-lines.js';
import { displayName, loadTransform, mayHaveBody } from './tools/source.js';
import { DIRECTIVE } from './transform/source.js';

/** The path of a JavaScript or TypeScript file, with or without a query after it. */
const SCRIPT = /^[^?]*\.[cm]?[jt]sx?(\?.*)?$/;

/** A bundler gives such a file to the game as text. */
const RAW_IMPORT = /[?&]raw\b/;

/** `findInputMap` gives the source map of `code`, where that may not be the file as it was written. */
function transformModule(code: string, id: string, findInputMap?: () => string) {
  const [path] = id.split('?');
  if (!mayHaveBody(code, path)) return undefined;
  const originalLine = findInputMap && originalLines(findInputMap(), path);
  const result = loadTransform().transform(code, displayName(path), originalLine);
  // A bundler looks for a map's sources in the folder of the file.
  if (result) result.map.sources = [basename(path)];
  return result;
}

/** Rollup has `order` in place of `enforce`. Its TypeScript plugin still comes first, since it compiles as it loads. */
const forRollup: UnpluginOptions['rollup'] = {
  transform: {
    order: 'pre',
    handler(code, id) {
      if (!SCRIPT.test(id)) return undefined;
      return transformModule(code, id, () => this.getCombinedSourcemap().toString());
    },
  },
};

/** Vite bundles workers, and in development the libraries, apart from the game and without its plugins. */
const forVite: UnpluginOptions['vite'] = {
  config() {
    // Before version 8 it bundles libraries with esbuild, and before version 7 this hook has no `this`.
    const optimizeDeps = this?.meta.rolldownVersion
      ? { rolldownOptions: { plugins: [unplugin.rolldown()] } }
      : { esbuildOptions: { plugins: [unplugin.esbuild()] } };
    return { optimizeDeps, worker: { plugins: () => [unplugin.vite()] } };
  },
};

const unplugin: UnpluginInstance<undefined, false> = createUnplugin(() => ({
  name: 'entity-wasm',
  enforce: 'pre',
  transform: {
    filter: { id: { include: SCRIPT, exclude: RAW_IMPORT }, code: DIRECTIVE },
    handler: (code, id) => transformModule(code, id),
  },
  esbuild: { onLoadFilter: /\.[cm]?[jt]sx?$/ },
  rollup: forRollup,
  vite: forVite,
}));

interface WebpackCompiler {
  readonly options: { readonly module: { readonly rules: unknown[] } };
}

/** Webpack runs the loaders that are `pre` before the others, from the last to the first. */
function addLoader({ options }: WebpackCompiler): void {
  const loader = require.resolve('./tools/webpack-loader.js');
  options.module.rules.unshift({ enforce: 'pre', test: SCRIPT, resourceQuery: { not: [RAW_IMPORT] }, loader });
}

/** Each type is the least that its bundler accepts. Those of unplugin would need every bundler to be installed. */
const plugin: {
  /** For Vite and Vitest. */
  vite(): { name: string };
  rollup(): { name: string };
  esbuild(): { name: string; setup(build: object): void };
  webpack(): { apply(compiler: object): void };
} = { ...unplugin, webpack: () => ({ apply: addLoader }) };

export = plugin;
