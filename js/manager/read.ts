// Reading a manager's save. docs/classes.md describes the format.
import { isPlainObject } from '../base/data.js';
import { DataDecoder } from '../base/data-decoder.js';
import { DocumentPath } from '../base/document-path.js';
import { checkList, describe, isObject } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';
import { parseJson } from '../base/json-text.js';
import type { Class } from '../classes/component-class.js';
import { isPart } from '../schema/component.js';
import type { ComponentSchema } from '../schema/types.js';
import { type ClassesByName, claimName } from './class-names.js';
import { type ComponentFactory, parseComponent } from './components.js';
import { type Entity, restoreEntity } from './entity.js';
import { FORMAT, SAME, VERSION } from './format.js';
import { reserveIds } from './ids.js';
import { checkWorldPart } from './world-part.js';

export interface LoadedSave {
  /** By id, in id order. They are in no manager yet. */
  readonly entities: Map<number, Entity>;
  /** By id, the key that leads to the entity, in the order in which to set them. */
  readonly keys: Map<number, string>;
  /** For `loadWorldPart`, if the save has one. */
  readonly worldPart: unknown;
  /** The typed components among the listed classes. */
  readonly components: ComponentSchema[];
}

interface ParsedEntity {
  readonly id: number;
  readonly name: string;
  /** By saved name. Entities that have one instance have one factory. */
  readonly components: Map<string, ComponentFactory>;
}

interface ParsedSave {
  /** In id order. */
  readonly entities: ParsedEntity[];
  readonly keys: LoadedSave['keys'];
  readonly worldPart?: unknown;
}

const DOCUMENT_KEYS = ['format', 'version', 'names', 'entities', 'shared', 'world'];
const ENTITY_KEYS = ['id', 'name', 'components', 'shared'];

function checkKeys(saved: object, known: readonly string[], path: DocumentPath): void {
  for (const key of Object.keys(saved)) {
    if (!known.includes(key))
      throw path.error(`unknown key; remove it, or rename it to one of ${known.join(', ')}`, key);
  }
}

/** Reads the list of entities of one save. */
class EntityParser {
  private readonly byId = new Map<number, ParsedEntity>();

  constructor(
    private readonly classes: ClassesByName,
    private readonly path: DocumentPath,
    private readonly decoder: DataDecoder,
  ) {}

  /** Gives them in id order. */
  parseAll(items: unknown[]): ParsedEntity[] {
    for (const [index, item] of items.entries()) {
      this.path.enter(index);
      const entity = this.parseEntity(item);
      this.byId.set(entity.id, entity);
      this.path.leave();
    }
    return [...this.byId.values()].sort((a, b) => a.id - b.id);
  }

  private parseEntity(item: unknown): ParsedEntity {
    const { path } = this;
    const saved = path.object(item);
    const id = path.integer(saved.id, 1, MAX_ID, 'id');
    path.entity = id;
    if (this.byId.has(id)) throw path.error('a duplicate id; give each entity its own', 'id');
    const { name, shared } = saved;
    if (typeof name !== 'string') throw path.expected('a string', name, 'name');
    checkKeys(saved, ENTITY_KEYS, path);
    // What an entity's own `serialize` returns has its own table.
    const decoder = shared === undefined ? this.decoder : new DataDecoder(path, { shared });
    const components = new Map<string, ComponentFactory>();
    path.enter('components');
    for (const [savedName, json] of Object.entries(path.object(saved.components))) {
      path.enter(savedName);
      components.set(savedName, this.factoryFor(savedName, json, decoder));
      path.leave();
    }
    path.leave();
    path.entity = undefined;
    return { id, name, components };
  }

  private factoryFor(name: string, json: unknown, decoder: DataDecoder): ComponentFactory {
    const { path } = this;
    const type = this.classes.get(name);
    if (!type) throw path.error('unknown component; add its class to the list that is passed to deserialize()');
    if (!isPlainObject(json) || json.$ !== SAME) return parseComponent(type, name, json, path, decoder);

    checkKeys(json, ['$', 'entity'], path);
    const id = path.integer(json.entity, 1, MAX_ID, 'entity');
    const factory = this.byId.get(id)?.components.get(name);
    if (factory) return factory;
    throw path.error(`no earlier entity has the id ${id} and this component; put it back, or write the data here`);
  }
}

/** Version 1 is a bare list of entities, each of which has its own name as its key. */
function parseList(items: unknown[], classes: ClassesByName, path: DocumentPath): ParsedSave {
  const entities = new EntityParser(classes, path, new DataDecoder(path)).parseAll(items);
  return { entities, keys: new Map(entities.map(({ id, name }) => [id, name])) };
}

/** Each key with its saved id. Version 2 has them as an object, which cannot keep their order. */
function namePairs(names: unknown, version: number, path: DocumentPath): [string, unknown][] {
  if (version === 2) return Object.entries(path.object(names));
  return path.array(names).map((pair, index) => {
    if (Array.isArray(pair) && pair.length === 2 && typeof pair[0] === 'string') return [pair[0], pair[1]];
    throw path.expected('a [name, id] pair', pair, index);
  });
}

function parseKeys(pairs: [string, unknown][], entities: ParsedEntity[], path: DocumentPath): LoadedSave['keys'] {
  const ids = new Set(entities.map(({ id }) => id));
  const keys = new Map<number, string>();
  const seen = new Set<string>();
  for (const [key, savedId] of pairs) {
    const id = path.integer(savedId, 1, MAX_ID, key);
    if (!ids.has(id)) throw path.error(`no entity has the id ${id}; remove the name, or correct its id`, key);
    if (keys.has(id)) throw path.error(`another name already leads to entity ${id}; remove one of the two`, key);
    if (seen.has(key)) throw path.error('the name is there twice; remove one of the two', key);
    seen.add(key);
    keys.set(id, key);
  }
  return keys;
}

/** For versions 2 and 3. */
function parseDocument(document: unknown, classes: ClassesByName, path: DocumentPath): ParsedSave {
  if (!isPlainObject(document) || document.format !== FORMAT) {
    throw path.error(
      `the text holds ${describe(document)} in another format; ` +
        `pass what serialize() wrote, which is an array or has the format "${FORMAT}"`,
    );
  }
  if (Number.isInteger(document.version)) path.checkVersion(document.version as number, VERSION);
  const version = path.integer(document.version, 2, VERSION, 'version');
  checkKeys(document, DOCUMENT_KEYS, path);
  const decoder = new DataDecoder(path, { shared: document.shared });

  path.enter('entities');
  const entities = new EntityParser(classes, path, decoder).parseAll(path.array(document.entities));
  path.leave();
  path.enter('names');
  const keys = parseKeys(namePairs(document.names, version, path), entities, path);
  path.leave();
  if (document.world === undefined) return { entities, keys };
  path.enter('world');
  checkWorldPart(
    document.world,
    entities.map(({ id }) => id),
    path,
  );
  path.leave();
  return { entities, keys, worldPart: document.world };
}

/** If it throws, no id has been used up. */
export function readEntities(text: unknown, listedClasses: Iterable<Class | ComponentSchema>): LoadedSave {
  const call = 'deserialize';
  checkList(call, 'a list of component classes', listedClasses);
  const classes: ClassesByName = new Map();
  const typed: ComponentSchema[] = [];
  for (const type of listedClasses) {
    if (isObject(type) && isPart(type)) typed.push(type as ComponentSchema);
    else claimName(call, classes, type as Class);
  }

  const path = DocumentPath.reading(call);
  const document = parseJson(call, text, path);
  const { entities, keys, worldPart } = Array.isArray(document)
    ? parseList(document, classes, path)
    : parseDocument(document, classes, path);

  // The classes' own `deserialize` may throw, so it runs before the ids are reserved.
  const factories = new Set(entities.flatMap(({ components }) => [...components.values()]));
  const instances = new Map(Array.from(factories, (makeComponent) => [makeComponent, makeComponent()]));
  reserveIds(entities.map(({ id }) => id));
  const loaded = new Map<number, Entity>();
  for (const { id, name, components } of entities) {
    const entity = restoreEntity(id, name);
    for (const factory of components.values()) entity.addComponent(instances.get(factory) as object);
    loaded.set(id, entity);
  }
  return { entities: loaded, keys, worldPart, components: typed };
}
