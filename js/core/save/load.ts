import { Status } from '../../../wasm/abi.js';
import { checkFunction, checkList, checkOptions, expected, invalid, isObject } from '../../base/errors.js';
import { MAX_ID } from '../../base/ids.js';
import { partOf } from '../../schema/component.js';
import { layoutsByName } from '../../schema/registry.js';
import type { ComponentSchema } from '../../schema/types.js';
import { setResource } from '../store/add.js';
import { HookDispatch } from '../store/hooks.js';
import { unspawnLoaded } from '../store/load.js';
import { relabel } from '../store/objects.js';
import { fireOnAdd, PendingWrite, recordsWithOnAdd } from '../store/pending-write.js';
import { checkResettable, replaceState } from '../store/reset.js';
import type { Store } from '../store/store.js';
import { storeOf, type World } from '../world/world.js';
import { build, type Made, make } from './build.js';
import { checkCodec, type ObjectCodec, type SaveDocument } from './format.js';
import { type ParsedSave, parseSave, readSave } from './read.js';

/** The options of {@link load}. */
export interface LoadOptions {
  /** The components that the save may name, besides those that the world has registered. */
  components?: Iterable<ComponentSchema>;
  /** Makes registered objects from their data. Without it, the data is the object. */
  objects?: ObjectCodec;
  /** Skips unknown components, fields and keys in place of refusing the save. */
  ignoreUnknown?: boolean;
  /** Adds the entities under new ids, in place of replacing the world. */
  merge?: boolean;
  /** Changes an old save in path, before its entities are checked. */
  migrate?: (document: SaveDocument) => void;
}

function replace(store: Store, parsed: ParsedSave, made: Made): undefined {
  const [, , jsValues] = made;
  const resources = parsed.resources.map((part, i) =>
    Object.assign(new PendingWrite(store, 'load', [part]), { jsValues: [jsValues[i]] }),
  );
  replaceState(store, 'load', () => {
    build(store, parsed, made, (i) => parsed.entities[i].id, parsed.nextId - 1);
    for (const resource of resources) setResource(store, 'load', resource);
  });
}

function merge(store: Store, parsed: ParsedSave, made: Made): Map<number, number> {
  const { core, hooks, lastId } = store;
  if (parsed.entities.length > MAX_ID - lastId) throw core.exhausted('load', Status.IDS_EXHAUSTED);
  const ids = new Map(parsed.entities.map(({ id }, i) => [id, lastId + 1 + i]));
  const registered = store.registry.count;
  try {
    build(store, parsed, made, (i) => lastId + 1 + i, lastId + ids.size);
  } catch (error) {
    unspawnLoaded(store, lastId);
    store.unregisterFrom(registered);
    throw error;
  }
  const dispatch = new HookDispatch(hooks);
  const { clock } = hooks;
  const owed = parsed.entities.map(({ parts }) => recordsWithOnAdd(store, parts));
  relabel(store, dispatch, ids.values());
  fireOnAdd(store, dispatch, [...ids.values()], (i) => owed[i], clock);
  dispatch.finish();
  return ids;
}

/**
 * Adds a save's entities to the world under new ids, with references and parents remapped, and then runs
 * `onAdd`. The save's resources are ignored. Returns the new id for each old one.
 */
export function load(world: World, text: string, options: LoadOptions & { merge: true }): Map<number, number>;
/**
 * Replaces the world with a save, keeping its ids. This is a reset, so of the hooks only `onReset` runs.
 * A field that the save lacks takes its default. A load that fails has changed nothing.
 * @throws `INVALID_SAVE` saying where, `OUT_OF_MEMORY`, or `WORLD_BUSY` under `chunks`.
 */
export function load(world: World, text: string, options?: LoadOptions & { merge?: false }): undefined;
/** Either, by `merge`. */
export function load(world: World, text: string, options?: LoadOptions): Map<number, number> | undefined;
export function load(world: World, text: string, options: LoadOptions = {}): Map<number, number> | undefined {
  const store = storeOf('load', world);
  checkOptions('load', options, ['components', 'objects', 'ignoreUnknown', 'merge', 'migrate']);
  const { components = [], objects, ignoreUnknown = false, merge: merging = false, migrate } = options;
  for (const flag of [ignoreUnknown, merging]) {
    if (typeof flag !== 'boolean') throw expected('load', 'ignoreUnknown and merge to be true or false', flag);
  }
  checkCodec('load', objects);
  if (migrate !== undefined) checkFunction('load: migrate', migrate);
  if (!merging) checkResettable(store, 'load');
  checkList('load', 'components to be a list', components);
  const layouts = [...store.registry.schemas(), ...components].map(
    (part) => store.getOrCreateRecord(partOf('load', part).layout).layout,
  );
  const known = layoutsByName('load', layouts);
  const document = parseSave(text);
  const returned: unknown = migrate?.(document);
  if (isObject(returned) && returned !== document) {
    throw invalid('load: migrate returned another object; change the save in path, without await');
  }
  const parsed = readSave(document, known, ignoreUnknown, !merging, !objects);
  return (merging ? merge : replace)(store, parsed, make(parsed, objects));
}
