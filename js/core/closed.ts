// Closing every world to the user's code for a moment, as a kernel does while its body is recorded. A flag would cost
// each hot call a test, so methods are replaced for that moment and then put back.
//
// Only methods are replaced, which costs V8 nothing afterwards. Redefining an accessor would turn its owner into a
// dictionary, so an accessor is closed through a method that it calls.
import { Entity } from './entity.js';
import { Cursor } from './store/cursor.js';
import { Core } from './wasm/core.js';
import { LiveQuery } from './world/query.js';
import { World } from './world/world.js';

/** Each method to replace, and what an error calls its use. */
type Method = readonly [owner: object, key: string, use: string];

function methodsOf(owner: object, ownerName: string): Method[] {
  return Object.entries(Object.getOwnPropertyDescriptors(owner))
    .filter(([key, { value }]) => typeof value === 'function' && key !== 'constructor')
    .map(([key]) => [owner, key, `${ownerName}.${key}`]);
}

function closedMethods(): Method[] {
  const coreCalls: object = Object.getPrototypeOf(Core.prototype);
  const coreCall = (key: keyof Core, use: string): Method => [coreCalls, key, use];
  return [
    ...methodsOf(World.prototype, 'world'),
    ...methodsOf(LiveQuery.prototype, 'query'),
    ...methodsOf(Entity, 'Entity'),
    [Cursor.prototype, 'check', 'a field from get(), getResource() or each()'],
    coreCall('select', 'the matches of a query'),
    coreCall('count', 'world.count'),
    coreCall('objectCount', 'Entity.count'),
    coreCall('lastId', "a world's next id"),
  ];
}

/**
 * While `run` runs, every world, query and Fields throws when it is used, and so does Entity. `refusal` makes the
 * error, from words such as `world.spawn`. Calls may nest.
 */
export function withWorldsClosed<T>(refusal: (use: string) => Error, run: () => T): T {
  const methods = closedMethods();
  const originals = methods.map(([owner, key]) => Reflect.get(owner, key));
  for (const [owner, key, use] of methods) {
    Reflect.set(owner, key, (): never => {
      throw refusal(use);
    });
  }
  try {
    return run();
  } finally {
    for (const [i, [owner, key]] of methods.entries()) Reflect.set(owner, key, originals[i]);
  }
}
