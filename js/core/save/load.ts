import { checkArguments } from '../../base/arguments.js';
import { DocumentPath } from '../../base/document-path.js';
import {
  checkFunction,
  checkList,
  checkOptions,
  ECS_CODES,
  type EcsError,
  expected,
  invalid,
  isObject,
} from '../../base/errors.js';
import { parseJson } from '../../base/json-text.js';
import { partOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import { layoutsByName } from '../../schema/registry.js';
import type { ComponentSchema } from '../../schema/types.js';
import { setResource } from '../store/add.js';
import { mergeEntities } from '../store/merge.js';
import { PendingWrite } from '../store/pending-write.js';
import { checkResettable, empty, replaceState } from '../store/reset.js';
import type { Store } from '../store/store.js';
import { storeOf, type World } from '../world/world.js';
import { buildAsStored, buildPacked, type JsContents, makeJsContents } from './build.js';
import { checkCodec, type ObjectCodec, type SaveDocument } from './format.js';
import type { ParsedSave } from './parsed.js';
import { checkDocument, readSave } from './read.js';
import type { Remedies } from './read-parts.js';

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
  /** Changes an old save in place, before its entities are checked. */
  migrate?: (document: SaveDocument) => void;
}

const MIGRATE_OR_IGNORE = 'change the save in migrate, or pass ignoreUnknown: true';

const REMEDIES: Remedies = {
  component: `list it in the option components, ${MIGRATE_OR_IGNORE}`,
  field: `add it to the component, ${MIGRATE_OR_IGNORE}`,
  key: `remove it, ${MIGRATE_OR_IGNORE}`,
};

function checkFlag(name: string, value: unknown): void {
  if (typeof value !== 'boolean') throw expected('load', `${name} to be true or false`, value);
}

/** The components that a save may name. For one that `redefine` has made an alias, it gives the present definition. */
function knownLayouts(store: Store, components: Iterable<ComponentSchema>): Map<string, Layout> {
  checkList('load', 'components to be a list', components);
  const listed = [...store.registry.schemas(), ...components];
  const layouts = listed.map((component) => store.getOrCreateRecord(partOf('load', component).layout).layout);
  return layoutsByName('load', layouts);
}

function runMigration(migrate: (document: SaveDocument) => unknown, document: SaveDocument): void {
  const returned = migrate(document);
  if (isObject(returned) && returned !== document) {
    throw invalid(
      'load: migrate returned another object, which would be ignored; ' +
        'change the save in place, without await, and return nothing',
    );
  }
}

function replaceWorld(store: Store, parsed: ParsedSave, contents: JsContents): void {
  const ids = parsed.entities.map(({ id }) => id);
  const resourceWrites = parsed.parts.partsIn(parsed.resources).map((part, index) => {
    const write = new PendingWrite(store, 'load', [part]);
    write.jsValues = [contents.resourceValues[index]];
    return write;
  });
  const setResources = (): void => {
    for (const write of resourceWrites) setResource(store, 'load', write);
  };
  const tryAsStored = (): boolean => {
    try {
      if (!buildAsStored(store, parsed, contents, ids)) return false;
      setResources();
      return true;
    } catch (error) {
      // Packed, the entities may still fit.
      if ((error as EcsError).code === ECS_CODES.OUT_OF_MEMORY) return false;
      throw error;
    }
  };
  replaceState(store, 'load', () => {
    if (tryAsStored()) return;
    empty(store);
    buildPacked(store, parsed, contents, ids, parsed.nextId - 1);
    setResources();
  });
}

/** Returns the new id for each saved one. */
function mergeIntoWorld(store: Store, parsed: ParsedSave, contents: JsContents): Map<number, number> {
  if (contents.objects.some((object) => object && store.handles.keeper?.keeps(object))) {
    throw invalid(
      'load: objects.load returned an entity that is in a scene or a manager of this world, so a merge would give it ' +
        'a second id; return an object that is in none',
    );
  }
  const { entities, parts } = parsed;
  const newIds = mergeEntities(
    store,
    entities.length,
    (index) => parts.partsIn(entities[index]),
    (ids, lastId) => buildPacked(store, parsed, contents, ids, lastId),
  );
  return new Map(entities.map(({ id }, index) => [id, newIds[index]]));
}

/**
 * Adds a save's entities to the world under new ids, with references and parents remapped, and then runs
 * `onAdd`. The save's resources are ignored. Returns the new id for each old one.
 */
export function load(world: World, text: string, options: LoadOptions & { merge: true }): Map<number, number>;
/**
 * Replaces the world with a save, keeping its ids. This is a reset, so of the hooks only `onReset` runs.
 * Unedited, and in the version that wrote it, the save has the same future as its world. Local resources are kept.
 * A field that the save lacks takes its default. A load that fails has changed nothing.
 * @throws `INVALID_SAVE` saying where, `OUT_OF_MEMORY`, or `WORLD_BUSY` under `chunks`.
 */
export function load(world: World, text: string, options?: LoadOptions & { merge?: false }): undefined;
/** Either, by `merge`. */
export function load(world: World, text: string, options?: LoadOptions): Map<number, number> | undefined;
export function load(world: World, text: string, options: LoadOptions = {}): Map<number, number> | undefined {
  checkArguments('load', arguments, 3, 'put every option in the third');
  const store = storeOf('load', world);
  checkOptions('load', options, ['components', 'objects', 'ignoreUnknown', 'merge', 'migrate']);
  const { components = [], objects, ignoreUnknown = false, merge = false, migrate } = options;
  checkFlag('ignoreUnknown', ignoreUnknown);
  checkFlag('merge', merge);
  checkCodec('load', objects, 'load');
  if (migrate !== undefined) checkFunction('load: migrate', migrate);
  if (!merge) checkResettable(store, 'load');
  const layouts = knownLayouts(store, components);

  const path = DocumentPath.reading('load');
  const document = checkDocument(parseJson('load', text, path), path);
  if (migrate) runMigration(migrate, document);
  const hasObjectCodec = objects !== undefined;
  const remedies = ignoreUnknown ? undefined : REMEDIES;
  const parsed = readSave(document, path, { layouts, remedies, skipResources: merge, hasObjectCodec });
  const contents = makeJsContents(parsed, objects);
  if (merge) return mergeIntoWorld(store, parsed, contents);
  replaceWorld(store, parsed, contents);
  return undefined;
}

/** Merges what `saveEntities` gave into a world. `path` is where another entry's save has that. */
export function loadEntities(
  world: World,
  json: unknown,
  path: DocumentPath,
  options: { components: Iterable<ComponentSchema>; objects: ObjectCodec; remedies: Remedies },
): void {
  const { components, objects, remedies } = options;
  const store = storeOf('load', world);
  const layouts = knownLayouts(store, components);
  const document = checkDocument(json, path);
  const parsed = readSave(document, path, { layouts, remedies, skipResources: true, hasObjectCodec: true });
  mergeIntoWorld(store, parsed, makeJsContents(parsed, objects));
}
