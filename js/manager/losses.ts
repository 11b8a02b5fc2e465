// State of a component that a save would not bring back. Saving refuses it.

import type { DocumentPath } from '../base/document-path.js';
import type { Class } from '../classes/component-class.js';
import { ancestryOf } from './ancestry.js';
import { isCollection } from './collections.js';

export const remedyFor = (name: string): string => `give ${name} a serialize() and a static deserialize(data)`;

function checkNoPrivate(type: Class, name: string, path: DocumentPath): void {
  if (ancestryOf(type).hasPrivate)
    throw path.error(`${name} has #private members, which would be lost; ${remedyFor(name)}`);
}

/** The first own key that a spread would miss, or that JSON cannot write. An array's items give its length. */
function hiddenKeyOf(component: object): string | symbol | undefined {
  return Reflect.ownKeys(component).find((key) => {
    if (key === 'length' && Array.isArray(component)) return false;
    return typeof key === 'symbol' || !Object.prototype.propertyIsEnumerable.call(component, key);
  });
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
  checkNoPrivate(type, name, path);
  const key = hiddenKeyOf(component);
  if (key !== undefined) {
    const problem = typeof key === 'symbol' ? 'has a symbol for its key' : 'is not enumerable';
    throw path.error(`the field ${String(key)} ${problem}, so it would be lost; ${remedyFor(name)}`);
  }
}

/** For a class with no `static deserialize`. */
export function checkLoadedByFields(type: Class, name: string, path: DocumentPath): void {
  checkNoPrivate(type, name, path);
  const { builtIn } = ancestryOf(type);
  if (!builtIn || builtIn === 'Iterator' || isCollection(type)) return;
  throw path.error(`${name} extends ${builtIn}, whose methods would not work on a loaded instance; ${remedyFor(name)}`);
}
