// State of a component that a save would not bring back. What is sure to be lost is refused. What may be only a
// cache gets a warning.

import type { DocumentPath } from '../base/document-path.js';
import { warnOnce } from '../base/errors.js';
import type { Class } from '../classes/class-store.js';
import { ancestryOf } from './ancestry.js';
import { isCollection } from './collections.js';

export const remedyFor = (name: string): string => `give ${name} a serialize() and a static deserialize(data)`;

function warnOfPrivate(type: Class, name: string): void {
  if (!ancestryOf(type).hasPrivate) return;
  warnOnce(`${name} has #private members, which are not saved; ${remedyFor(name)}`);
}

/** For a component with no `serialize()`. */
export function checkSavedByFields(type: Class, name: string, component: object, path: DocumentPath): void {
  const { builtIn } = ancestryOf(type);
  // The items of a typed array are among its fields, so its class can make it again from them.
  const isRebuilt = ArrayBuffer.isView(component) && 'length' in component && 'deserialize' in type;
  const holdsNothing = !builtIn || builtIn === 'Iterator' || builtIn === 'EventTarget';
  if (!holdsNothing && !isCollection(type) && !isRebuilt) {
    throw path.error(`what it holds as ${builtIn} would be lost; ${remedyFor(name)}`);
  }
  warnOfPrivate(type, name);
  for (const key of Object.getOwnPropertySymbols(component)) {
    if (!Object.prototype.propertyIsEnumerable.call(component, key)) continue;
    warnOnce(`${name} has fields with symbol keys, which are not saved; ${remedyFor(name)}`);
  }
}

/** For a class with no `static deserialize`. */
export function checkLoadedByFields(type: Class, name: string): void {
  warnOfPrivate(type, name);
  const { builtIn } = ancestryOf(type);
  if (!builtIn || builtIn === 'Iterator' || isCollection(type)) return;
  warnOnce(`${name} extends ${builtIn}, whose methods would be lost; ${remedyFor(name)}`);
}
