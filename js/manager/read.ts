import { isPlainObject } from '../base/data.js';
import { DocumentPath } from '../base/document-path.js';
import { checkList } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';
import { parseJson } from '../base/json-text.js';
import type { Class } from '../classes/class-store.js';
import { checkVersion } from '../core/save/format.js';
import { type ClassesByName, claimName, parseComponent } from './components.js';
import { type Entity, restoreEntity } from './entity.js';
import { FORMAT, VERSION } from './format.js';
import { reserveIds } from './ids.js';

type ParsedEntity = [id: number, name: string, factories: (() => object)[]];

/** In id order, and by id the name that the manager is to know an entity by. */
type ParsedSave = [parsed: ParsedEntity[], knownAs: Map<number, string>];

function refuseKeys(rest: object, path: DocumentPath): void {
  for (const key of Object.keys(rest)) throw path.error('unknown key; remove it', key);
}

/** Reads a save of version 1, in which each entity is known by its own name. */
function readList(items: unknown[], classes: ClassesByName, path: DocumentPath): ParsedSave {
  const knownAs = new Map<number, string>();
  const parsed = items.map((item, at): ParsedEntity => {
    path.enter(at);
    const { id: savedId, name, components, ...rest } = path.object(item);
    const id = path.integer(savedId, 1, MAX_ID, 'id');
    path.entity = id;
    if (knownAs.has(id)) throw path.error('a duplicate id; use another', 'id');
    if (typeof name !== 'string') throw path.expected('a string', name, 'name');
    knownAs.set(id, name);
    refuseKeys(rest, path);
    path.enter('components');
    const factories = Object.entries(path.object(components)).map(([savedName, data]) => {
      const type = classes.get(savedName);
      path.enter(savedName);
      if (!type) throw path.error('unknown component; pass its class');
      const factory = parseComponent(type, savedName, data, path);
      path.leave();
      return factory;
    });
    path.leave();
    path.leave();
    path.entity = undefined;
    return [id, name, factories];
  });
  return [parsed.sort(([a], [b]) => a - b), knownAs];
}

function readVersioned(document: unknown, classes: ClassesByName, path: DocumentPath): ParsedSave {
  if (!isPlainObject(document) || document.format !== FORMAT) {
    throw path.expected('a save from serialize(), not another format', document);
  }
  const { format: _, version, names, entities, ...rest } = document;
  if (Number.isInteger(version)) checkVersion(version as number, VERSION, path);
  if (version !== VERSION) throw path.expected(`${VERSION}`, version, 'version');
  refuseKeys(rest, path);
  path.enter('entities');
  const [parsed, all] = readList(path.array(entities), classes, path);
  path.leave();
  const knownAs = new Map<number, string>();
  path.enter('names');
  for (const [name, savedId] of Object.entries(path.object(names))) {
    const id = path.integer(savedId, 1, MAX_ID, name);
    if (!all.has(id)) throw path.error(`no entity has the id ${id}; remove it`, name);
    if (knownAs.has(id)) throw path.error(`another name has the id ${id}; remove it`, name);
    knownAs.set(id, name);
  }
  return [parsed, knownAs];
}

/** The entities of a manager's save, in id order and in no manager, each with the name that leads to it, if any. */
export function readEntities(text: unknown, listed: Iterable<Class>): [Entity, string | undefined][] {
  const call = 'deserialize';
  checkList(call, 'a list of component classes', listed);
  const classes: ClassesByName = new Map();
  for (const type of listed) claimName(call, classes, type);
  const path = DocumentPath.reading(call);
  const document = parseJson(call, text, path);
  const [parsed, knownAs] = Array.isArray(document)
    ? readList(document, classes, path)
    : readVersioned(document, classes, path);

  // Everything that can fail comes before the counter moves.
  const made = parsed.map(([, , factories]) => factories.map((make) => make()));
  reserveIds(parsed.map(([id]) => id));
  return parsed.map(([id, name], i) => {
    const entity = restoreEntity(id, name);
    for (const component of made[i]) entity.addComponent(component);
    return [entity, knownAs.get(id)];
  });
}
