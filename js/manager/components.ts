// Class instances as saved data, and back. docs/manager.md describes the format.
import { type Class, checkClass } from '../core/classes/class-store.js';
import { expected, failure, invalid } from '../core/errors.js';
import type { Place } from '../core/save/place.js';
import { encodeData } from '../core/save/values.js';
import { type PlainObject, setOwn } from '../core/schema/data.js';

interface Saveable {
  readonly componentName?: unknown;
  deserialize?(data: unknown): unknown;
}

/** The classes of one save, by the names that they are saved under. */
export class SavedNames {
  readonly #call: string;
  readonly #classes = new Map<string, Class>();

  constructor(call: string) {
    this.#call = call;
  }

  find(name: string): Class | undefined {
    return this.#classes.get(name);
  }

  claim(type: Class): string {
    checkClass(this.#call, type);
    // A subclass is another component, so it does not inherit the name.
    const name = Object.hasOwn(type, 'componentName') ? (type as Saveable).componentName : type.name;
    if (typeof name !== 'string' || !name) throw expected(this.#call, 'a class with a name or a componentName', name);
    if ((this.find(name) ?? type) !== type) {
      throw failure(
        'COMPONENT_NAME_CONFLICT',
        `${this.#call}: two classes are saved as "${name}", as after minifying; give each a static componentName`,
      );
    }
    this.#classes.set(name, type);
    return name;
  }
}

export function encodeComponents(components: ReadonlyMap<Class, object>, names: SavedNames, place: Place): PlainObject {
  const saved = {};
  for (const [type, component] of components) {
    const name = names.claim(type);
    const { serialize } = component as { serialize?: unknown };
    const data = typeof serialize === 'function' ? serialize.call(component) : { ...component };
    place.enter(name);
    setOwn(saved, name, encodeData(data, place, `give ${name} a serialize() that returns plain data`));
    place.leave();
  }
  return saved;
}

/** Checks the data, and returns the function that makes the component. */
export function componentMaker(type: Class, data: unknown, place: Place): () => object {
  const { deserialize } = type as Saveable;
  if (typeof deserialize === 'function') {
    return () => {
      const component = deserialize.call(type, data);
      if (Object.getPrototypeOf(Object(component)) === type.prototype) {
        return component as object;
      }
      throw invalid(`deserialize: ${type.name}.deserialize must return an instance of ${type.name}`);
    };
  }
  // The constructor is not run: it may need arguments, or make things that the save already describes.
  const component = Object.create(type.prototype);
  for (const [key, value] of Object.entries(place.object(data))) {
    if (key === '__proto__') setOwn(component, key, value);
    else if (!Reflect.set(component, key, value)) throw place.error('the class does not let this be set', key);
  }
  return () => component;
}
