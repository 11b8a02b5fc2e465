// State of a component that a save would not bring back. What is sure to be lost is refused. What may be only a
// cache gets a warning.

import type { DocumentPath } from '../base/document-path.js';
import { warnOnce } from '../base/errors.js';
import type { Class } from '../classes/component-class.js';
import { ancestryOf } from './ancestry.js';
import { isCollection } from './collections.js';

export const remedyFor = (name: string): string => `give ${name} a serialize() and a static deserialize(data)`;

function warnOfPrivate(type: Class, name: string): void {
  if (!ancestryOf(type).hasPrivate) return;
  warnOnce(`${name} has #private members, which a save does not bring back; ${remedyFor(name)}`);
}

/** For a component with no `serialize()`. */
export function checkSavedByFields(type: Class, name: string, component: object, path: DocumentPath): void {
  const { builtIn } = ancestryOf(type);
  // The items of a typed array are among its fields, so its class can make it again from them.
  const canBeRebuilt = ArrayBuffer.isView(component) && 'length' in component && 'deserialize' in type;
  const hasHiddenState = builtIn !== undefined && builtIn !== 'Iterator' && builtIn !== 'EventTarget';
  if (hasHiddenState && !isCollection(type) && !canBeRebuilt) {
    throw path.error(
      `${name} extends ${builtIn}, whose state is not in its fields and would be lost; ${remedyFor(name)}`,
    );
  }
  warnOfPrivate(type, name);
  const isEnumerable = (key: symbol): boolean => Object.prototype.propertyIsEnumerable.call(component, key);
  if (Object.getOwnPropertySymbols(component).some(isEnumerable)) {
    warnOnce(`${name} has fields with symbol keys, which are not saved; use string keys, or ${remedyFor(name)}`);
  }
}

/** For a class with no `static deserialize`. */
export function checkLoadedByFields(type: Class, name: string): void {
  warnOfPrivate(type, name);
  const { builtIn } = ancestryOf(type);
  if (!builtIn || builtIn === 'Iterator' || isCollection(type)) return;
  warnOnce(`${name} extends ${builtIn}, whose methods will not work on a loaded instance; ${remedyFor(name)}`);
}
