// The names that component classes are saved under.
import { expected, failure } from '../base/errors.js';
import { type Class, checkClass } from '../classes/component-class.js';

/** The classes of one save. */
export type ClassesByName = Map<string, Class>;

/** Adds a class to those of a save, and returns its saved name. Throws if another class has that name. */
export function claimName(call: string, classes: ClassesByName, type: Class): string {
  checkClass(call, type);
  // A subclass is another component, so it does not inherit the name.
  const name: unknown = Object.hasOwn(type, 'componentName') ? Reflect.get(type, 'componentName') : type.name;
  if (typeof name !== 'string' || !name) throw expected(call, 'a class with a name or a static componentName', name);
  if (classes.has(name) && classes.get(name) !== type) {
    throw failure(
      'COMPONENT_NAME_CONFLICT',
      `${call}: two classes are saved as "${name}", as can happen after minifying; give each a static componentName`,
    );
  }
  classes.set(name, type);
  return name;
}
