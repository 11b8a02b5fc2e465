import { Kind } from '../../wasm/abi.js';
import { expected, invalid } from '../errors.js';
import { copyData, isPlainObject, type PlainObject } from './data.js';
import { type Field, parseField, storedValue } from './fields.js';
import type { ComponentSchema } from './types.js';

/** By Kind, for the kinds that have a column. */
const KIND_BYTES = [8, 4, 4, 4, 2, 2, 1, 1, 1, 4];

let layoutCount = 0;

/** The inside of a component: its fields, and where each is stored. */
export class Layout {
  /** Unique among all layouts, so that a world can find its id for this one in an array. */
  readonly index = layoutCount++;
  readonly name: string;
  readonly schema: ComponentSchema;
  readonly fields: readonly Field[];
  /** The fields that are stored in wasm. */
  readonly columns: readonly Field[];
  /** The data fields and attachments. */
  readonly held: readonly Field[];
  readonly rowBytes: number = 0;
  /** Such a component's columns are in the order of its fields, all one size. */
  readonly allF32: boolean;
  readonly byName: ReadonlyMap<string, Field>;
  /** Scratch for finding a component that is given twice in one call. */
  mark = 0;
  /** The class of this component's Fields, made on first use. */
  view: unknown;

  constructor(name: string, shape: PlainObject, schema: ComponentSchema) {
    this.name = name;
    this.schema = schema;
    this.fields = Object.keys(shape).map((key, index) => parseField(name, key, index, shape[key]));
    this.byName = new Map(this.fields.map((field) => [field.name, field]));
    // Widest first, so that every field of a resource, which is a single row, is aligned.
    this.columns = this.fields
      .filter((field) => field.kind < Kind.DATA)
      .sort((a, b) => KIND_BYTES[b.kind] - KIND_BYTES[a.kind]);
    for (const field of this.columns) {
      field.offset = this.rowBytes;
      this.rowBytes += KIND_BYTES[field.kind];
    }
    this.allF32 = this.fields.every((field) => field.kind === Kind.F32);
    this.held = this.fields.filter((field) => field.kind >= Kind.DATA);
    for (const [offset, field] of this.held.entries()) field.offset = offset;
  }

  /** Checks and copies what `input` gives for each field into `values`, by field index. */
  read(input: unknown, values: unknown[]): unknown[] {
    const { fields } = this;
    if (isPlainObject(input)) {
      let position = 0;
      for (const key in input) {
        // Literals mostly list their keys in the schema's order, which saves a lookup.
        const field =
          position < fields.length && fields[position].name === key ? fields[position] : this.byName.get(key);
        if (field !== undefined) accept(field, input[key], values);
        else if (Object.hasOwn(input, key)) throw this.unknownField(key);
        position++;
      }
    } else if (input !== null && typeof input === 'object' && this.#fits(input)) {
      for (const field of fields) accept(field, (input as PlainObject)[field.name], values);
    } else {
      throw expected(this.name, 'an object of field values', input);
    }
    return values;
  }

  /** An instance with none of the fields, such as an array or a Map, is a mistake. */
  #fits(instance: object): boolean {
    return this.fields.length === 0 || this.fields.some(({ name }) => name in instance);
  }

  unknownField(key: string): Error {
    const names = [...this.byName.keys()].join(', ');
    return invalid(`${this.name} has no field "${key}"; ${names ? `its fields are ${names}` : 'it is a tag'}`);
  }
}

function accept(field: Field, value: unknown, values: unknown[]): void {
  if (typeof value === 'number' && field.kind < Kind.BOOL) {
    values[field.index] = value;
  } else if (value !== undefined) {
    const stored = storedValue(field, value);
    values[field.index] = field.kind === Kind.DATA ? copyData(stored, field.path) : stored;
  }
}
