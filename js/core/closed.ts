// Closing every world to the user's code for a moment, as a kernel does while its body is recorded. A flag would cost
// each hot call a test, so the public members are replaced for that moment and then put back.
import { Entity } from './entity.js';
import { Cursor } from './store/cursor.js';
import { LiveQuery } from './world/query.js';
import { World } from './world/world.js';

/** Makes the error for a use of a member, which is named as in `world.spawn`. */
type Refusal = (member: string) => Error;

/** Makes each use of the owner's members throw. Returns the function that undoes that. */
function close(owner: object, refusal: Refusal): () => void {
  const keys = Reflect.ownKeys(owner).filter(
    (key) => key === Symbol.iterator || (typeof key === 'string' && key !== 'constructor'),
  );
  const originals = keys.map((key) => Object.getOwnPropertyDescriptor(owner, key) as PropertyDescriptor);
  for (const key of keys) {
    const refuse = (): never => {
      throw refusal(typeof key === 'string' ? key : 'ids');
    };
    Reflect.defineProperty(owner, key, { get: refuse, set: refuse });
  }
  return (): void => {
    for (const [i, key] of keys.entries()) Reflect.defineProperty(owner, key, originals[i]);
  };
}

/** While `run` runs, every world, query and Fields throws when it is used, and so does Entity. Calls may nest. */
export function withWorldsClosed<T>(refusal: Refusal, run: () => T): T {
  const reopens = [
    close(World.prototype, (name) => refusal(`world.${name}`)),
    close(LiveQuery.prototype, (name) => refusal(`query.${name}`)),
    close(Entity, (name) => refusal(`Entity.${name}`)),
    close(Cursor.prototype, () => refusal('a field from get(), getResource() or each()')),
  ];
  try {
    return run();
  } finally {
    for (const reopen of reopens) reopen();
  }
}
