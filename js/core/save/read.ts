// Checks a whole save and turns it into a plan. Nothing here touches a world or runs the caller's code.

import { isContainer, isPlainObject, type PlainObject } from '../../base/data.js';
import { DocumentPath } from '../../base/document-path.js';
import { describe } from '../../base/errors.js';
import { MAX_ID } from '../../base/ids.js';
import { decodeData } from '../../base/json-data.js';
import { parseJson } from '../../base/json-text.js';
import { Disabled, type PartValues, partOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import { checkVersion, FORMAT, type SaveDocument, VERSION } from './format.js';
import { IGNORE, partReader } from './read-parts.js';

export interface ParsedEntity {
  readonly id: number;
  /** Its position in the save. */
  readonly at: number;
  readonly parts: PartValues[];
  readonly type: string | undefined;
  readonly data: unknown;
  /** The entity whose object this one shares, or 0. */
  readonly objectOf: number;
  readonly parent: number;
  readonly order: number;
}

export interface ParsedSave {
  readonly nextId: number;
  readonly resources: PartValues[];
  /** In id order. */
  readonly entities: ParsedEntity[];
  readonly indexOfId: PositionFinder;
}

/** Gives an id's position among a plan's entities, or -1. */
type PositionFinder = (id: number) => number;

/** The table is made on first use, since it takes an eighth of a load, and only links between entities need it. */
function positionFinder(entities: ParsedEntity[]): PositionFinder {
  let positions: Map<number, number> | undefined;
  return (id) => {
    positions ??= new Map(entities.map(({ id }, i) => [id, i]));
    return positions.get(id) ?? -1;
  };
}

const DOCUMENT_KEYS = new Set(['format', 'version', 'meta', 'nextId', 'resources', 'entities']);
const ENTITY_KEYS = new Set(['id', 'components', 'type', 'object', 'objectOf', 'parent', 'order', 'disabled']);

function readObject({ type, object, objectOf }: PlainObject, path: DocumentPath, plainObjects: boolean): unknown {
  if (type === undefined && object === undefined && objectOf === undefined) return undefined;
  if (typeof type !== 'string') throw path.expected('a type string', type, 'type');
  if ((object === undefined) === (objectOf === undefined)) throw path.error('a type needs either object or objectOf');
  if (object === undefined) return undefined;
  path.enter('object');
  const data = decodeData(object, path);
  if (plainObjects && !isContainer(data)) throw path.expected('an object, or objects.load to make one', data);
  path.leave();
  return data;
}

/** Checks what one entity says of another. */
function checkLinks({ entities, nextId, indexOfId }: ParsedSave, path: DocumentPath): void {
  const fault = ({ id, at }: ParsedEntity, key: string, problem: string): Error => {
    path.entity = id;
    path.enter(at);
    return path.error(problem, key);
  };
  for (const [i, entity] of entities.entries()) {
    if (i > 0 && entities[i - 1].id === entity.id) throw fault(entity, 'id', 'a duplicate id; use another');
    if (entity.id >= nextId) throw fault(entity, 'id', 'it is not below nextId; raise nextId');
  }
  // Each climb marks its path. Meeting its own mark is a cycle, and meeting another's ends it.
  const marks = new Uint32Array(entities.length);
  for (const [start, entity] of entities.entries()) {
    if (entity.objectOf) {
      const owner = entities[indexOfId(entity.objectOf)];
      if (owner?.type === undefined || owner.objectOf) throw fault(entity, 'objectOf', 'that entity has no object');
    }
    for (let i = start; entities[i].parent !== 0 && marks[i] === 0; ) {
      marks[i] = start + 1;
      const next = indexOfId(entities[i].parent);
      if (next < 0) throw fault(entities[i], 'parent', `the parent, ${entities[i].parent}, is not in the save`);
      if (marks[next] === start + 1) throw fault(entities[i], 'parent', 'a cycle; remove it');
      i = next;
    }
  }
}

/** Checks only that the text is a save that this version can read, and that a migration can loop over. */
export function parseSave(text: unknown): SaveDocument & PlainObject {
  const path = DocumentPath.reading('load');
  const document = parseJson('load', text, path);
  if (!isPlainObject(document) || document.format !== FORMAT) {
    const found = isPlainObject(document)
      ? `its format is ${describe(document.format)}`
      : `it is ${describe(document)}`;
    throw path.error(`not a save from save(): ${found}`);
  }
  checkVersion(path.integer(document.version, 1, MAX_ID, 'version'), VERSION, path);
  if (document.resources === undefined) document.resources = {};
  path.array(document.entities, 'entities');
  return document as SaveDocument & PlainObject;
}

/** `known` are the components that it may name. With `plainObjects`, an object's data must be the object. */
export function readSave(
  document: PlainObject,
  known: ReadonlyMap<string, Layout>,
  ignoreUnknown: boolean,
  withResources: boolean,
  plainObjects: boolean,
): ParsedSave {
  const path = DocumentPath.reading('load');
  const readParts = partReader(known, ignoreUnknown, path);
  const checkKeys = (saved: PlainObject, keys: Set<string>): void => {
    if (ignoreUnknown) return;
    for (const key of Object.keys(saved))
      if (!keys.has(key)) throw path.error(`unknown key; remove it, ${IGNORE}`, key);
  };
  checkKeys(document, DOCUMENT_KEYS);
  const nextId = path.integer(document.nextId, 1, MAX_ID + 1, 'nextId');
  const resources = withResources ? readParts(document.resources, 'resources') : [];

  path.enter('entities');
  const entities = Array.from(path.array(document.entities), (item, at): ParsedEntity => {
    path.entity = undefined;
    path.enter(at);
    const saved = path.object(item);
    const { parent = null, order = 0, objectOf, disabled = false } = saved;
    const id = path.integer(saved.id, 1, MAX_ID, 'id');
    path.entity = id;
    checkKeys(saved, ENTITY_KEYS);
    const parts = readParts(saved.components, 'components');
    if (typeof disabled !== 'boolean') throw path.expected('true or false', disabled, 'disabled');
    if (disabled) parts.push(partOf('load', Disabled));
    const entity = {
      id,
      at,
      parts,
      type: saved.type as string | undefined,
      data: readObject(saved, path, plainObjects),
      objectOf: objectOf === undefined ? 0 : path.integer(objectOf, 1, MAX_ID, 'objectOf'),
      parent: parent === null ? 0 : path.integer(parent, 1, MAX_ID, 'parent'),
      order: path.integer(order, 0, MAX_ID, 'order'),
    };
    path.leave();
    return entity;
  });
  entities.sort((a, b) => a.id - b.id);
  const parsed = { nextId, resources, entities, indexOfId: positionFinder(entities) };
  checkLinks(parsed, path);
  return parsed;
}
