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

export interface PlannedEntity {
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

export interface Plan {
  readonly nextId: number;
  readonly resources: PartValues[];
  /** In id order. */
  readonly entities: PlannedEntity[];
  readonly positionOf: PositionFinder;
}

/** Gives an id's position among a plan's entities, or -1. */
type PositionFinder = (id: number) => number;

/** The table is made on first use, since it takes an eighth of a load, and only links between entities need it. */
function positionFinder(entities: PlannedEntity[]): PositionFinder {
  let positions: Map<number, number> | undefined;
  return (id) => {
    positions ??= new Map(entities.map(({ id }, i) => [id, i]));
    return positions.get(id) ?? -1;
  };
}

const DOCUMENT_KEYS = new Set(['format', 'version', 'meta', 'nextId', 'resources', 'entities']);
const ENTITY_KEYS = new Set(['id', 'components', 'type', 'object', 'objectOf', 'parent', 'order', 'disabled']);

function readObject({ type, object, objectOf }: PlainObject, place: DocumentPath, plainObjects: boolean): unknown {
  if (type === undefined && object === undefined && objectOf === undefined) return undefined;
  if (typeof type !== 'string') throw place.expected('a type string', type, 'type');
  if ((object === undefined) === (objectOf === undefined)) throw place.error('a type needs either object or objectOf');
  if (object === undefined) return undefined;
  place.enter('object');
  const data = decodeData(object, place);
  if (plainObjects && !isContainer(data)) throw place.expected('an object, or objects.load to make one', data);
  place.leave();
  return data;
}

/** Checks what one entity says of another. */
function checkLinks({ entities, nextId, positionOf }: Plan, place: DocumentPath): void {
  const fault = ({ id, at }: PlannedEntity, key: string, problem: string): Error => {
    place.entity = id;
    place.enter(at);
    return place.error(problem, key);
  };
  for (const [i, entity] of entities.entries()) {
    if (i > 0 && entities[i - 1].id === entity.id) throw fault(entity, 'id', 'a duplicate id; use another');
    if (entity.id >= nextId) throw fault(entity, 'id', 'it is not below nextId; raise nextId');
  }
  // Each climb marks its path. Meeting its own mark is a cycle, and meeting another's ends it.
  const marks = new Uint32Array(entities.length);
  for (const [start, entity] of entities.entries()) {
    if (entity.objectOf) {
      const owner = entities[positionOf(entity.objectOf)];
      if (owner?.type === undefined || owner.objectOf) throw fault(entity, 'objectOf', 'that entity has no object');
    }
    for (let i = start; entities[i].parent !== 0 && marks[i] === 0; ) {
      marks[i] = start + 1;
      const next = positionOf(entities[i].parent);
      if (next < 0) throw fault(entities[i], 'parent', `the parent, ${entities[i].parent}, is not in the save`);
      if (marks[next] === start + 1) throw fault(entities[i], 'parent', 'a cycle; remove it');
      i = next;
    }
  }
}

/** Checks only that the text is a save that this version can read, and that a migration can loop over. */
export function parseSave(text: unknown): SaveDocument & PlainObject {
  const place = DocumentPath.reading('load');
  const document = parseJson('load', text, place);
  if (!isPlainObject(document) || document.format !== FORMAT) {
    const found = isPlainObject(document)
      ? `its format is ${describe(document.format)}`
      : `it is ${describe(document)}`;
    throw place.error(`not a save from save(): ${found}`);
  }
  checkVersion(place.integer(document.version, 1, MAX_ID, 'version'), VERSION, place);
  if (document.resources === undefined) document.resources = {};
  place.array(document.entities, 'entities');
  return document as SaveDocument & PlainObject;
}

/** `known` are the components that it may name. With `plainObjects`, an object's data must be the object. */
export function readSave(
  document: PlainObject,
  known: ReadonlyMap<string, Layout>,
  ignoreUnknown: boolean,
  withResources: boolean,
  plainObjects: boolean,
): Plan {
  const place = DocumentPath.reading('load');
  const readParts = partReader(known, ignoreUnknown, place);
  const checkKeys = (saved: PlainObject, keys: Set<string>): void => {
    if (ignoreUnknown) return;
    for (const key of Object.keys(saved))
      if (!keys.has(key)) throw place.error(`unknown key; remove it, ${IGNORE}`, key);
  };
  checkKeys(document, DOCUMENT_KEYS);
  const nextId = place.integer(document.nextId, 1, MAX_ID + 1, 'nextId');
  const resources = withResources ? readParts(document.resources, 'resources') : [];

  place.enter('entities');
  const entities = Array.from(place.array(document.entities), (item, at): PlannedEntity => {
    place.entity = undefined;
    place.enter(at);
    const saved = place.object(item);
    const { parent = null, order = 0, objectOf, disabled = false } = saved;
    const id = place.integer(saved.id, 1, MAX_ID, 'id');
    place.entity = id;
    checkKeys(saved, ENTITY_KEYS);
    const parts = readParts(saved.components, 'components');
    if (typeof disabled !== 'boolean') throw place.expected('true or false', disabled, 'disabled');
    if (disabled) parts.push(partOf('load', Disabled));
    const entity = {
      id,
      at,
      parts,
      type: saved.type as string | undefined,
      data: readObject(saved, place, plainObjects),
      objectOf: objectOf === undefined ? 0 : place.integer(objectOf, 1, MAX_ID, 'objectOf'),
      parent: parent === null ? 0 : place.integer(parent, 1, MAX_ID, 'parent'),
      order: place.integer(order, 0, MAX_ID, 'order'),
    };
    place.leave();
    return entity;
  });
  entities.sort((a, b) => a.id - b.id);
  const plan = { nextId, resources, entities, positionOf: positionFinder(entities) };
  checkLinks(plan, place);
  return plan;
}
