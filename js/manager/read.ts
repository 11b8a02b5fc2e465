// Reading a manager's save. docs/manager.md describes the format.
import { isPlainObject } from '../base/data.js';
import { DocumentPath } from '../base/document-path.js';
import { checkList, describe } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';
import { parseJson } from '../base/json-text.js';
import type { Class } from '../classes/component-class.js';
import { type ClassesByName, claimName } from './class-names.js';
import { type ComponentFactory, parseComponent } from './components.js';
import { type Entity, restoreEntity } from './entity.js';
import { FORMAT, VERSION } from './format.js';
import { reserveIds } from './ids.js';

export interface LoadedEntity {
  /** It is in no manager yet. */
  readonly entity: Entity;
  /** The key that leads to it in the manager's `entities`, if any. */
  readonly key: string | undefined;
}

interface ParsedEntity {
  readonly id: number;
  readonly name: string;
  readonly components: ComponentFactory[];
}

interface ParsedSave {
  /** In id order. */
  readonly entities: ParsedEntity[];
  /** By id, the key that leads to the entity. */
  readonly keys: Map<number, string>;
}

const DOCUMENT_KEYS = ['format', 'version', 'names', 'entities'];
const ENTITY_KEYS = ['id', 'name', 'components'];

function checkKeys(saved: object, known: readonly string[], path: DocumentPath): void {
  for (const key of Object.keys(saved)) {
    if (!known.includes(key))
      throw path.error(`unknown key; remove it, or rename it to one of ${known.join(', ')}`, key);
  }
}

function parseComponents(json: unknown, classes: ClassesByName, path: DocumentPath): ComponentFactory[] {
  return Object.entries(path.object(json)).map(([name, data]) => {
    const type = classes.get(name);
    path.enter(name);
    if (!type) throw path.error('unknown component; add its class to the list that is passed to deserialize()');
    const factory = parseComponent(type, name, data, path);
    path.leave();
    return factory;
  });
}

/** Gives them in id order. */
function parseEntities(items: unknown[], classes: ClassesByName, path: DocumentPath): ParsedEntity[] {
  const ids = new Set<number>();
  const entities = items.map((item, index): ParsedEntity => {
    path.enter(index);
    const saved = path.object(item);
    const id = path.integer(saved.id, 1, MAX_ID, 'id');
    path.entity = id;
    if (ids.has(id)) throw path.error('a duplicate id; give each entity its own', 'id');
    ids.add(id);
    const { name } = saved;
    if (typeof name !== 'string') throw path.expected('a string', name, 'name');
    checkKeys(saved, ENTITY_KEYS, path);
    path.enter('components');
    const components = parseComponents(saved.components, classes, path);
    path.leave();
    path.entity = undefined;
    path.leave();
    return { id, name, components };
  });
  return entities.sort((a, b) => a.id - b.id);
}

/** Version 1 is a bare list of entities, each of which has its own name as its key. */
function parseVersion1(items: unknown[], classes: ClassesByName, path: DocumentPath): ParsedSave {
  const entities = parseEntities(items, classes, path);
  return { entities, keys: new Map(entities.map(({ id, name }) => [id, name])) };
}

function parseVersion2(document: unknown, classes: ClassesByName, path: DocumentPath): ParsedSave {
  if (!isPlainObject(document) || document.format !== FORMAT) {
    throw path.error(
      `the text holds ${describe(document)} in another format; ` +
        `pass what serialize() wrote, which is an array or has the format "${FORMAT}"`,
    );
  }
  const { version } = document;
  if (Number.isInteger(version)) path.checkVersion(version as number, VERSION);
  if (version !== VERSION) throw path.expected(String(VERSION), version, 'version');
  checkKeys(document, DOCUMENT_KEYS, path);

  path.enter('entities');
  const entities = parseEntities(path.array(document.entities), classes, path);
  path.leave();

  const ids = new Set(entities.map(({ id }) => id));
  const keys = new Map<number, string>();
  path.enter('names');
  for (const [key, savedId] of Object.entries(path.object(document.names))) {
    const id = path.integer(savedId, 1, MAX_ID, key);
    if (!ids.has(id)) throw path.error(`no entity has the id ${id}; remove the name, or correct its id`, key);
    if (keys.has(id)) throw path.error(`another name already leads to entity ${id}; remove one of the two`, key);
    keys.set(id, key);
  }
  path.leave();
  return { entities, keys };
}

/** The entities of a manager's save, in id order. If it throws, no id has been used up. */
export function readEntities(text: unknown, listedClasses: Iterable<Class>): LoadedEntity[] {
  const call = 'deserialize';
  checkList(call, 'a list of component classes', listedClasses);
  const classes: ClassesByName = new Map();
  for (const type of listedClasses) claimName(call, classes, type);

  const path = DocumentPath.reading(call);
  const document = parseJson(call, text, path);
  const { entities, keys } = Array.isArray(document)
    ? parseVersion1(document, classes, path)
    : parseVersion2(document, classes, path);

  // The classes' own `deserialize` may throw, so it runs before the ids are reserved.
  const components = entities.map((entity) => entity.components.map((makeComponent) => makeComponent()));
  reserveIds(entities.map(({ id }) => id));
  return entities.map(({ id, name }, index) => {
    const entity = restoreEntity(id, name);
    for (const component of components[index]) entity.addComponent(component);
    return { entity, key: keys.get(id) };
  });
}
