// Reads and checks a whole save. Nothing here touches a world or runs the user's code.

import { isPlainObject, type PlainObject } from '../../base/data.js';
import { DataDecoder } from '../../base/data-decoder.js';
import type { DocumentPath } from '../../base/document-path.js';
import { describe, isObject } from '../../base/errors.js';
import { MAX_ID } from '../../base/ids.js';
import { Disabled, layoutOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import { checkLinks } from './check-links.js';
import { FORMAT, type SaveDocument, VERSION } from './format.js';
import { type ParsedEntity, ParsedSave } from './parsed.js';
import { PartReader, type Remedies } from './read-parts.js';

export interface ReadOptions {
  /** The components that the save may name. */
  readonly layouts: ReadonlyMap<string, Layout>;
  /** Without them, unknown components, fields and keys are skipped. */
  readonly remedies: Remedies | undefined;
  /** A merge neither uses nor checks the resources. */
  readonly skipResources: boolean;
  /** Without `objects.load`, an object's data is the object, and so must be one. */
  readonly hasObjectCodec: boolean;
}

const DOCUMENT_KEYS = new Set(['format', 'version', 'meta', 'nextId', 'resources', 'entities', 'shared', 'storage']);
const ENTITY_KEYS = new Set(['id', 'components', 'type', 'object', 'objectOf', 'parent', 'order', 'disabled']);

/** Checks only that the JSON is a save that this version can read, and that a migration can loop over. */
export function checkDocument(document: unknown, path: DocumentPath): SaveDocument & PlainObject {
  if (!isPlainObject(document) || document.format !== FORMAT) {
    const found = isPlainObject(document)
      ? `its format is ${describe(document.format)}`
      : `it is ${describe(document)}`;
    throw path.error(`this is not a save, since ${found}; pass text from save(), whose format is "${FORMAT}"`);
  }
  path.checkVersion(path.integer(document.version, 1, MAX_ID, 'version'), VERSION);
  if (document.resources === undefined) document.resources = {};
  path.array(document.entities, 'entities');
  return document as SaveDocument & PlainObject;
}

class SaveReader {
  private readonly data = new DataDecoder(this.path, { shared: this.document.shared, allowLinks: true });
  private readonly parts = new PartReader(this.options.layouts, this.options.remedies, this.path, this.data);

  constructor(
    private readonly document: PlainObject,
    private readonly path: DocumentPath,
    private readonly options: ReadOptions,
  ) {}

  read(): ParsedSave {
    const { path, document } = this;
    this.checkKeys(document, DOCUMENT_KEYS);
    const nextId = path.integer(document.nextId, 1, MAX_ID + 1, 'nextId');
    if (!this.options.skipResources) this.parts.read(document.resources, 'resources');
    const resources = { firstPart: 0, partsEnd: this.parts.table.layouts.length, firstNumber: 0 };

    path.enter('entities');
    const items = path.array(document.entities);
    const entities = new Array<ParsedEntity>(items.length);
    // Unlike `map`, this visits any holes that a migration has left.
    for (let index = 0; index < items.length; index++) entities[index] = this.readEntity(items[index], index);
    path.leave();
    entities.sort((a, b) => a.id - b.id);
    return new ParsedSave(nextId, this.parts.table, resources, entities, this.data, document.storage);
  }

  private checkKeys(saved: PlainObject, known: ReadonlySet<string>): void {
    const { remedies } = this.options;
    if (!remedies) return;
    for (const key of Object.keys(saved)) {
      if (!known.has(key)) throw this.path.error(`unknown key; ${remedies.key}`, key);
    }
  }

  private readEntity(item: unknown, documentIndex: number): ParsedEntity {
    const { path } = this;
    path.enter(documentIndex);
    const saved = path.object(item);
    const { parent = null, order = 0, objectOf, disabled = false } = saved;
    const id = path.integer(saved.id, 1, MAX_ID, 'id');
    path.entity = id;
    this.checkKeys(saved, ENTITY_KEYS);
    const { table } = this.parts;
    const firstPart = table.layouts.length;
    const firstNumber = table.numberCount;
    this.parts.read(saved.components, 'components');
    if (typeof disabled !== 'boolean') throw path.expected('true or false', disabled, 'disabled');
    if (disabled) table.add(layoutOf('load', Disabled));
    const entity: ParsedEntity = {
      id,
      documentIndex,
      firstPart,
      partsEnd: table.layouts.length,
      firstNumber,
      type: saved.type as string | undefined,
      objectData: this.readObjectData(saved),
      objectOf: objectOf === undefined ? 0 : path.integer(objectOf, 1, MAX_ID, 'objectOf'),
      parent: parent === null ? 0 : path.integer(parent, 1, MAX_ID, 'parent'),
      order: path.integer(order, 0, MAX_ID, 'order'),
    };
    path.entity = undefined;
    path.leave();
    return entity;
  }

  /** Checks the entity's type too. Undefined if it has no object of its own. */
  private readObjectData({ type, object, objectOf }: PlainObject): unknown {
    const { path } = this;
    const hasOwnObject = object !== undefined;
    const sharesObject = objectOf !== undefined;
    if (type === undefined && !hasOwnObject && !sharesObject) return undefined;
    if (typeof type !== 'string') throw path.expected('a type string for the object', type, 'type');
    if (hasOwnObject === sharesObject) {
      throw path.error('an entity with a type needs either object or objectOf, and not both; give it exactly one');
    }
    if (sharesObject) return undefined;

    path.enter('object');
    const data = this.data.decode(object);
    if (!this.options.hasObjectCodec && !isObject(data)) {
      throw path.error(`expected an object, got ${describe(data)}; pass objects.load to make an object from it`);
    }
    path.leave();
    return data;
  }
}

/** Checks everything that `checkDocument` has not. */
export function readSave(document: PlainObject, path: DocumentPath, options: ReadOptions): ParsedSave {
  const parsed = new SaveReader(document, path, options).read();
  checkLinks(parsed, path);
  return parsed;
}
