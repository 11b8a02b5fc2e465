import { checkOptions } from '../errors.js';
import { layoutOf } from '../schema/component.js';
import { type MaybeId, storeOf, type World } from '../world/world.js';
import { Encoder } from './encoder.js';
import { checkCodec, FORMAT, type ObjectCodec, VERSION } from './format.js';
import { stringifyJson } from './json.js';
import { encodeData } from './values.js';

/** The options of {@link save}. */
export interface SaveOptions {
  /** Turns registered objects into plain data. */
  objects?: ObjectCodec;
  /** A query or a list of ids: the entities to save. A ref to any other is saved as `null`, and its children as roots. */
  only?: Iterable<MaybeId>;
  /** Plain data, kept under the key `meta`. A version number here tells `migrate` what to do. */
  meta?: unknown;
}

/**
 * The world as JSON text that every later version of the package can load. Attachments and local components are left out.
 * Registered objects must be plain data, unless `objects.save` converts them.
 * @throws `NOT_SERIALIZABLE` for a class instance or a cycle that would be lost, or for data that is shared
 * at so many levels that its copies would be huge. The message names the place.
 */
export function save(world: World, options: SaveOptions = {}): string {
  const store = storeOf('save', world);
  checkOptions('save', options, ['objects', 'only', 'meta']);
  checkCodec('save', options.objects);
  const encoder = new Encoder(store, options.only);
  const { place, entities } = encoder;
  place.enter('meta');
  const meta = options.meta === undefined ? undefined : encodeData(options.meta, place, 'use plain data');
  place.leave();
  // By name, so that equal worlds give equal text.
  const layouts = store.registry
    .schemas()
    .map((schema) => layoutOf('save', schema))
    .filter(({ local }) => !local);
  layouts.sort((a, b) => (a.name < b.name ? -1 : 1));

  const resources = encoder.encodeResources(layouts);
  const nextId = store.lastId + 1;
  encoder.encodeEntities(layouts);
  encoder.encodeObjects(options.objects);
  const version = meta !== undefined || encoder.linked ? VERSION : 1;
  return stringifyJson('save', { format: FORMAT, version, meta, nextId, resources, entities });
}
