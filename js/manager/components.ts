// Class instances as saved data, and back. docs/manager.md describes the format.

import { type PlainObject, setOwn } from '../base/data.js';
import type { DocumentPath } from '../base/document-path.js';
import { expected, failure, invalid } from '../base/errors.js';
import { decodeData, encodeData } from '../base/json-data.js';
import { type Class, checkClass } from '../classes/class-store.js';
import { blankInstance, contentsOf, hasContents, parseContents } from './collections.js';
import { CONTENTS, savedContents } from './format.js';
import { checkLoadedByFields, checkSavedByFields, remedyFor } from './losses.js';

interface Saveable {
  readonly componentName?: unknown;
  deserialize?(data: unknown): unknown;
}

/** The classes of one save, by the names that they are saved under. */
export type ClassesByName = Map<string, Class>;

export function claimName(call: string, names: ClassesByName, type: Class): string {
  checkClass(call, type);
  // A subclass is another component, so it does not inherit the name.
  const name = Object.hasOwn(type, 'componentName') ? (type as Saveable).componentName : type.name;
  if (typeof name !== 'string' || !name) throw expected(call, 'a class with a name or a componentName', name);
  if ((names.get(name) ?? type) !== type) {
    throw failure(
      'COMPONENT_NAME_CONFLICT',
      `${call}: two components are named "${name}"; give each a static componentName`,
    );
  }
  names.set(name, type);
  return name;
}

export function encodeComponent(type: Class, name: string, component: object, path: DocumentPath): unknown {
  const remedy = `give ${name} a serialize() that returns plain data`;
  const { serialize } = component as { serialize?: unknown };
  const hasDeserialize = typeof (type as Saveable).deserialize === 'function';
  if (typeof serialize !== 'function') checkSavedByFields(type, name, component, path);
  if (!hasDeserialize) checkLoadedByFields(type, name);
  if (typeof serialize === 'function') return encodeData(serialize.call(component), path, remedy);

  const own: PlainObject = { ...component };
  // The keys of an array's items give its length, unless it ends in holes.
  if (Array.isArray(component) && component.length > 0 && !(component.length - 1 in component))
    own.length = component.length;
  const fields = encodeData(own, path, remedy) as PlainObject;
  if (!hasContents(type)) return fields;
  const contents = contentsOf(type, component);
  if (!contents) throw path.error(`what it holds behind a proxy would be lost; ${remedyFor(name)}`);
  // A blank instance is empty already, but one from `deserialize` has whatever its constructor put in it.
  if (contents.length === 0 && !hasDeserialize) return fields;
  path.enter(CONTENTS);
  const encoded = encodeData(contents, path, remedy);
  path.leave();
  return { [CONTENTS]: encoded, ...fields };
}

function factoryFromData(type: Class, name: string, data: unknown, path: DocumentPath): () => object {
  const { deserialize } = type as Saveable;
  if (typeof deserialize === 'function') {
    return () => {
      const component = deserialize.call(type, data);
      if (Object.getPrototypeOf(Object(component)) === type.prototype) {
        return component as object;
      }
      throw invalid(`${type.name}.deserialize must return an instance of ${type.name}`);
    };
  }
  checkLoadedByFields(type, name);
  const component = blankInstance(type);
  for (const [key, value] of Object.entries(path.object(data))) {
    if (key === 'length' && Array.isArray(component)) path.integer(value, 0, 2 ** 32 - 1, key);
    if (key === '__proto__') setOwn(component, key, value);
    else if (!Reflect.set(component, key, value)) throw path.error('it is read-only; remove it', key);
  }
  return () => component;
}

/** Checks a component's JSON, and returns the function that makes the component. */
export function parseComponent(type: Class, name: string, json: unknown, path: DocumentPath): () => object {
  if (!savedContents(json)) return factoryFromData(type, name, decodeData(json, path), path);
  const { [CONTENTS]: contents, ...fields } = json as PlainObject;
  path.enter(CONTENTS);
  if (!hasContents(type)) throw path.error(`${name} was saved as a Map or Set; pass a class that extends it`);
  const fill = parseContents(type, decodeData(contents, path) as unknown[], path);
  path.leave();
  const make = factoryFromData(type, name, decodeData(fields, path), path);
  return () => {
    const component = make();
    fill(component);
    return component;
  };
}
