import type { Core } from './core.js';
import { compileText, type Memory, unavailable } from './loader.js';

/**
 * How an entry brings a module of its own. Given the module's class and text from wasm/, this returns the
 * function that gives its calls over a world's memory. Nothing is compiled until then.
 */
export function optionalModule<T>(Calls: new (exports: object) => T, text: string): (core: Core) => T {
  const linked = new WeakMap<Core, T>();
  let compiled: WebAssembly.Module | undefined;
  const exportsFor = ({ memory, exports }: Core): object => {
    // The fallback is one piece, with every module in it, and its memory is a plain object.
    if (!(Symbol.toStringTag in memory)) return exports;
    try {
      compiled ??= compileText(text);
      return new WebAssembly.Instance(compiled, { env: { memory: memory as Memory as WebAssembly.Memory } }).exports;
    } catch (cause) {
      throw unavailable("set the policy before the first World is made, and import 'entity-wasm/fallback'", cause);
    }
  };
  return (core) => {
    if (!linked.has(core)) linked.set(core, new Calls(exportsFor(core)));
    return linked.get(core) as T;
  };
}
