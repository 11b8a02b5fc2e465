import { checkArguments } from '../../base/arguments.js';
import { checkOptions } from '../../base/errors.js';
import type { MaybeId } from '../../base/ids.js';
import { storeOf, type World } from '../world/world.js';
import { SaveEncoder } from './encoder.js';
import { checkCodec, type ObjectCodec, type SaveDocument } from './format.js';
import { idsToSave } from './subset.js';

/** The options of {@link save}. */
export interface SaveOptions {
  /** Turns registered objects into plain data. */
  objects?: ObjectCodec;
  /**
   * A query or a list of ids: the entities to save, disabled ones included. A ref to any other is saved as `null`, and
   * its children as roots. A child whose disabled ancestor is left out is saved with a `Disabled` tag of its own.
   * Resources and the id counter are saved as usual.
   */
  only?: Iterable<MaybeId>;
  /** Plain data, kept under the key `meta`. A version number here tells `migrate` what to do. */
  meta?: unknown;
}

/**
 * The world as JSON text that every later version of the package can load. Attachments and local components are left
 * out. Registered objects must be plain data, unless `objects.save` converts them.
 * @throws `NOT_SERIALIZABLE` for a class instance or anything else that would be lost. The message names where it is.
 */
export function save(world: World, options: SaveOptions = {}): string {
  checkArguments('save', arguments, 2, 'put every option in the second');
  const store = storeOf('save', world);
  checkOptions('save', options, ['objects', 'only', 'meta']);
  const { objects, only, meta } = options;
  checkCodec('save', objects, 'save');
  const subset = only === undefined ? undefined : idsToSave(store, only);
  return new SaveEncoder('save', store, subset).encode(meta, objects);
}

/** Some entities without the world's resources, for another entry to put in a save of its own. */
export function saveEntities(call: string, world: World, ids: Iterable<number>, objects: ObjectCodec): SaveDocument {
  const store = storeOf(call, world);
  return JSON.parse(new SaveEncoder(call, store, idsToSave(store, ids)).encodeOnlyEntities(objects));
}
