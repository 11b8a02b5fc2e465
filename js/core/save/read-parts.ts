// Reads the components and resources of a save as parts.

import type { PlainObject } from '../../base/data.js';
import type { DataDecoder } from '../../base/data-decoder.js';
import type { DocumentPath } from '../../base/document-path.js';
import { MAX_ID } from '../../base/ids.js';
import { SPECIAL_NUMBERS } from '../../base/json-data.js';
import { type Field, rangeOf } from '../../schema/fields.js';
import { Group } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';
import { PartTable } from './part-table.js';

/** What an error says to do about each kind of unknown name in a save. */
export interface Remedies {
  readonly component: string;
  readonly field: string;
  readonly key: string;
}

function readNumber(field: Field, value: unknown, path: DocumentPath): number {
  const range = rangeOf(field);
  // Wrapping an edited value into range would change it in silence.
  if (range) return path.integer(value, range.min, range.max, field.name);
  const number = typeof value === 'number' ? value : SPECIAL_NUMBERS.get(value);
  if (number === undefined) throw path.expected('a number', value, field.name);
  if (field.kind === 'f32' && Number.isFinite(number) && !Number.isFinite(Math.fround(number))) {
    const problem = `${number} is too large for an f32 field, which would hold Infinity`;
    throw path.error(`${problem}; keep it within 3.4e38 of 0, or make the field an f64`, field.name);
  }
  return number;
}

/** Checks the saved value of a number, boolean or ref field, and gives it as the field stores it. */
export function readField(field: Field, value: unknown, path: DocumentPath): number {
  if (field.isNumber) return readNumber(field, value, path);
  if (field.kind === 'ref') return value === null ? 0 : path.integer(value, 1, MAX_ID, field.name);
  if (typeof value !== 'boolean') throw path.expected(field.expectation, value, field.name);
  return Number(value);
}

export class PartReader {
  readonly table = new PartTable();

  constructor(
    /** The components that the save may name. */
    private readonly layouts: ReadonlyMap<string, Layout>,
    /** Without them, what is unknown is skipped. */
    private readonly remedies: Remedies | undefined,
    private readonly path: DocumentPath,
    private readonly data: DataDecoder,
  ) {}

  /** Reads an object of components by name, which the document has under `key`, into the table. */
  read(components: unknown, key: string): void {
    if (components === undefined) return;
    const { path } = this;
    const saved = path.object(components, key);
    path.enter(key);
    for (const name of Object.keys(saved)) {
      const layout = this.layouts.get(name);
      path.enter(name);
      if (!layout && this.remedies) throw path.error(`unknown component; ${this.remedies.component}`);
      // A save may be from before the component became local.
      if (layout && !layout.local) {
        this.table.add(layout);
        this.readGroup(layout.root, saved[name]);
      }
      path.leave();
    }
    path.leave();
  }

  private readData(field: Field, json: unknown): unknown {
    const { path } = this;
    path.enter(field.name);
    const value = this.data.decode(json);
    path.leave();
    if (!field.accepts(value)) throw path.expected(field.expectation, value, field.name);
    return value;
  }

  private readGroup(group: Group, fields: unknown): void {
    const { path, table } = this;
    const saved = (group.isArray ? path.array(fields) : path.object(fields)) as PlainObject;
    for (const name of Object.keys(saved)) {
      const member = group.byName.get(name);
      if (member instanceof Group) {
        path.enter(name);
        this.readGroup(member, saved[name]);
        path.leave();
      } else if (member?.column) {
        table.setNumber(member.index, readField(member, saved[name], path));
      } else if (member?.kind === 'data') {
        table.setJsValue(member.index, this.readData(member, saved[name]));
      } else if (this.remedies) {
        throw path.error(`unknown field; ${this.remedies.field}`, name);
      }
    }
  }
}
