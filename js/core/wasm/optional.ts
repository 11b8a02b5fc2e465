import type { Core } from './core.js';
import { compileText, unavailable } from './loader.js';

/** The fallback is one piece, with every module in it, and its memory is a plain object. */
export const isFallback = ({ memory }: Core): boolean => !(Symbol.toStringTag in memory);

/** The exports of a module that works beside a core. A policy may have blocked WebAssembly since that was compiled. */
export function instantiateOver(compile: () => WebAssembly.Module, imports: object): WebAssembly.Exports {
  try {
    return new WebAssembly.Instance(compile(), imports as WebAssembly.Imports).exports;
  } catch (cause) {
    throw unavailable("set the policy before the first World is made, and import 'entity-wasm/fallback'", cause);
  }
}

/**
 * How an entry brings a module of its own. Given the module's class and text from wasm/, this returns the
 * function that gives its calls over a world's memory. Nothing is compiled until then.
 */
export function optionalModule<T>(Calls: new (exports: object) => T, text: string): (core: Core) => T {
  const linked = new WeakMap<Core, T>();
  let compiled: WebAssembly.Module | undefined;
  const compile = (): WebAssembly.Module => {
    compiled ??= compileText(text);
    return compiled;
  };
  return (core) => {
    if (!linked.has(core)) {
      linked.set(
        core,
        new Calls(isFallback(core) ? core.exports : instantiateOver(compile, { env: { memory: core.memory } })),
      );
    }
    return linked.get(core) as T;
  };
}
