// What is said about a function that the build step has not marked.

const SET_UP = `The step does not read .vue, .svelte or .html files, so move a function from one of those to a .js or .ts file. Otherwise add the step:
  Vite or Vitest: import plugin from 'entity-wasm/plugin', and add plugin.vite() to plugins
  webpack, Rollup or esbuild: the same, with plugin.webpack(), plugin.rollup() or plugin.esbuild()
  Jest: add 'entity-wasm/babel' to Babel's plugins
  Node or tsx: run with --import entity-wasm/register
A page with no build step can use the chain, from 'entity-wasm/kernel'.`;

/** A minifier may have dropped the words. */
const hasDirective = (given: unknown): boolean => typeof given === 'function' && String(given).includes('use kernel');

const unseen = (name: string): string => `${name} says 'use kernel', but the build step has not seen it. ${SET_UP}`;

export function unmarkedBody(body: object): string {
  if (hasDirective(body)) return unseen('the body');
  return `the body must start with 'use kernel'. If it does, the build step has not seen it. ${SET_UP}`;
}

/** For what a body calls, if that is neither marked nor built in. */
export function unmarkedCallee(name: string, callee: unknown): string {
  if (callee === Math.random)
    return 'Math.random() would differ between peers; use random(seed), with a uniform for the seed';
  if (hasDirective(callee)) return unseen(name);
  return `a body cannot call ${name}; if it is your function, start it with 'use kernel' and keep it in a .js or .ts file that the build step covers, or else call it outside and pass the result as a uniform`;
}
