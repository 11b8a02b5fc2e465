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

/** Refuses an own property that would not come back as it is. An array's items give its length. */
function checkOwnProperties(name: string, component: object, path: DocumentPath): void {
  for (const key of Reflect.ownKeys(component)) {
    const problem = problemWith(key, Object.getOwnPropertyDescriptor(component, key) as PropertyDescriptor);
    if (problem === undefined || (key === 'length' && Array.isArray(component))) continue;
    throw path.error(`the field ${String(key)} ${problem}, so it would be lost; ${remedyFor(name)}`);
  }
}

function problemWith(key: string | symbol, property: PropertyDescriptor): string | undefined {
  if (typeof key === 'symbol') return 'has a symbol for its key';
  if (!property.enumerable) return 'is not enumerable';
  return 'value' in property ? undefined : 'is a getter or a setter';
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
  checkOwnProperties(name, component, path);
}

/** For a class with no `static deserialize`. */
export function checkLoadedByFields(type: Class, name: string, path: DocumentPath): void {
  checkNoPrivate(type, name, path);
  const { builtIn } = ancestryOf(type);
  if (!builtIn || builtIn === 'Iterator' || isCollection(type)) return;
  throw path.error(`${name} extends ${builtIn}, whose methods would not work on a loaded instance; ${remedyFor(name)}`);
}
