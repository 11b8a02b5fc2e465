// Class instances as saved data, and back. docs/classes.md describes the format.

import { isPlainObject, type PlainObject, setOwn } from '../base/data.js';
import { copyData } from '../base/data-copy.js';
import type { DataDecoder } from '../base/data-decoder.js';
import type { DataEncoder } from '../base/data-encoder.js';
import type { DocumentPath } from '../base/document-path.js';
import { describe, expected } from '../base/errors.js';
import type { Class } from '../classes/component-class.js';
import { blankInstance, checkContents, contentsOf, hasContents, replaceContents } from './collections.js';
import { CONTENTS, savedContents } from './format.js';
import { checkLoadedByFields, checkSavedByFields, remedyFor } from './losses.js';

/** Makes a loaded component. It may run the class's `deserialize`, so it waits until the whole save is checked. */
export type ComponentFactory = () => object;

const MAX_ARRAY_LENGTH = 2 ** 32 - 1;

function deserializerOf(type: Class): ((data: unknown) => unknown) | undefined {
  const deserialize = Reflect.get(type, 'deserialize');
  return typeof deserialize === 'function' ? deserialize : undefined;
}

function ownFieldsOf(component: object): PlainObject {
  const fields: PlainObject = { ...component };
  if (Array.isArray(component)) {
    // The keys of an array's items give its length, unless it ends in holes.
    const endsInHole = component.length > 0 && !(component.length - 1 in component);
    if (endsInHole) fields.length = component.length;
  }
  return fields;
}

/** `name` is the class's saved name. */
export function encodeComponent(
  type: Class,
  name: string,
  component: object,
  path: DocumentPath,
  encoder: DataEncoder,
): unknown {
  const remedy = `give ${name} a serialize() that returns plain data`;
  const { serialize } = component as { serialize?: unknown };
  const hasDeserialize = deserializerOf(type) !== undefined;
  if (typeof serialize !== 'function') checkSavedByFields(type, name, component, path);
  if (!hasDeserialize) checkLoadedByFields(type, name, path);
  if (typeof serialize === 'function') {
    const data: unknown = serialize.call(component);
    if (!hasDeserialize && !isPlainObject(data)) {
      throw path.error(`its serialize() gives ${describe(data)}, which has no fields to load; ${remedyFor(name)}`);
    }
    // A copy, since the next call may fill the same object again.
    return encoder.encode(copyData(data), remedy);
  }

  const fields = encoder.encodeFields(ownFieldsOf(component), remedy);
  if (!hasContents(type)) return fields;
  const contents = contentsOf(type, component);
  if (!contents) throw path.error(`its items cannot be read, as when it is behind a proxy; ${remedyFor(name)}`);
  // A blank instance is empty already, but one from `deserialize` has whatever its constructor put in it.
  if (contents.length === 0 && !hasDeserialize) return fields;
  path.enter(CONTENTS);
  const encodedContents = encoder.encode(contents, remedy);
  path.leave();
  return { [CONTENTS]: encodedContents, ...fields };
}

/** For a class with no `static deserialize`. */
function instanceFromFields(type: Class, name: string, data: unknown, path: DocumentPath): object {
  const component = blankInstance(type);
  for (const [key, value] of Object.entries(path.object(data))) {
    if (key === 'length' && Array.isArray(component)) path.integer(value, 0, MAX_ARRAY_LENGTH, key);
    if (key === '__proto__') {
      setOwn(component, key, value);
    } else if (!Reflect.set(component, key, value)) {
      throw path.error(`${name} does not let this field be set; remove it from the save, or ${remedyFor(name)}`, key);
    }
  }
  return component;
}

function factoryFromData(type: Class, name: string, data: unknown, path: DocumentPath): ComponentFactory {
  const deserialize = deserializerOf(type);
  if (!deserialize) {
    const component = instanceFromFields(type, name, data, path);
    return () => component;
  }
  return () => {
    const component = deserialize.call(type, data);
    if (Object.getPrototypeOf(Object(component)) === type.prototype) return component as object;
    const remedy = `${type.name}.deserialize must return an instance of exactly that class`;
    throw expected('deserialize', `an instance of ${type.name}`, component, remedy);
  };
}

/** Checks a component's JSON, and returns the function that makes the component. */
export function parseComponent(
  type: Class,
  name: string,
  json: unknown,
  path: DocumentPath,
  decoder: DataDecoder,
): ComponentFactory {
  if (!savedContents(json)) return factoryFromData(type, name, decoder.decode(json), path);

  const { [CONTENTS]: encodedContents, ...fields } = json as PlainObject;
  path.enter(CONTENTS);
  if (!hasContents(type)) {
    throw path.error(`${name} was saved as a Map or Set, but its class is neither; pass a class that extends one`);
  }
  const contents = decoder.decode(encodedContents) as unknown[];
  checkContents(type, contents, path);
  path.leave();
  const makeComponent = factoryFromData(type, name, decoder.decode(fields), path);
  return () => {
    const component = makeComponent();
    replaceContents(type, component, contents);
    return component;
  };
}
