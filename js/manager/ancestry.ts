// What a component class's source and base classes say about state that is not in its instances' fields.
import type { Class } from '../classes/component-class.js';

export interface Ancestry {
  /** The name of the nearest built-in class that it is or extends, other than Object. */
  builtIn?: string;
  /** Whether instances have `#private` members. A minifier that also transpiles them can hide that. */
  hasPrivate: boolean;
}

const NATIVE = /^\s*function (\w+)\(\) \{\s*\[native code\]/;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|(["'`])(?:\\[\s\S]|(?!\1)[^\\])*\1/g;
const PRIVATE_USE = /(?<=\.)#[\p{ID_Continue}$]+/gu;
const STATIC_PRIVATE = /\bstatic\b\s*(?:(?:async|get|set|accessor)\b)?[\s*]*(#[\p{ID_Continue}$]+)/gu;
/** The helpers of esbuild, Babel and SWC, and the WeakMaps and WeakSets of tsc. */
const TRANSPILED_PRIVATE =
  /private_?(?:add\d*\b|(?:field|method)_?(?:init|loose))|\.set\(this,|_instances\.add\(this\)/i;

function usesPrivate(source: string): boolean {
  // Template literals stay, since they may have code in them.
  const code = source.replace(COMMENT_OR_STRING, (text) => (text.startsWith('`') ? text : ' '));
  const statics = Array.from(code.matchAll(STATIC_PRIVATE), (match) => match[1]);
  const used = code.match(PRIVATE_USE) ?? [];
  return used.some((name) => !statics.includes(name)) || TRANSPILED_PRIVATE.test(code);
}

function readAncestry(type: Class): Ancestry {
  let hasPrivate = false;
  for (let prototype = type.prototype; prototype; prototype = Object.getPrototypeOf(prototype)) {
    if (!Object.hasOwn(prototype, 'constructor') || typeof prototype.constructor !== 'function') continue;
    // The source identifies a built-in class of any realm, where `instanceof` would know only this realm's.
    const source = Function.prototype.toString.call(prototype.constructor);
    const builtIn = NATIVE.exec(source)?.[1];
    if (builtIn !== undefined && builtIn !== 'Object') return { builtIn, hasPrivate };
    hasPrivate ||= usesPrivate(source);
  }
  return { hasPrivate };
}

const ancestries = new WeakMap<Class, Ancestry>();

export function ancestryOf(type: Class): Ancestry {
  let ancestry = ancestries.get(type);
  if (!ancestry) {
    ancestry = readAncestry(type);
    ancestries.set(type, ancestry);
  }
  return ancestry;
}
