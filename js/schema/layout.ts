import { Reaction } from '../../wasm/abi.js';
import type { PlainObject } from '../base/data.js';
import { invalid } from '../base/errors.js';
import { keyOf } from '../base/hash.js';
import type { Field } from './fields.js';
import { Group } from './group.js';
import type { ComponentSchema } from './types.js';

let layoutCount = 0;

/** Two paths are equal only when a name has a dot in it. */
const byPath = (a: Field, b: Field): number => (a.path === b.path ? a.key - b.key : a.path < b.path ? -1 : 1);

/** The inside of a component, which is the same for every world. */
export class Layout {
  /** Unique among all layouts, so that a world can find its record of this one in an array. */
  readonly index = layoutCount++;
  /** A hash of the name. */
  readonly key = keyOf(this.name);
  readonly root: Group;
  /**
   * The fields that C stores. They go by path, not by the order of declaration, so that two definitions with
   * the same fields can share one storage.
   */
  readonly columns: Field[] = [];
  /** The default of each. */
  readonly initials: number[];
  /** The data fields and attachments, by path too. */
  readonly jsFields: Field[] = [];
  /** The same in the order of declaration, which is the order that their factories run in. */
  readonly jsFieldsAsDeclared: Field[];
  /** Its refs by their paths within it, in the order of those. */
  readonly refs = new Map<string, Field>();
  /** The bytes that its columns take for one entity. */
  readonly rowBytes: number = 0;

  constructor(
    readonly name: string,
    shape: PlainObject,
    readonly schema: ComponentSchema,
    /** Whether saves, checksums and placement leave it out. */
    readonly local: boolean,
  ) {
    this.root = new Group([name], shape);
    const fields = this.root.fields();
    this.jsFieldsAsDeclared = fields.filter((field) => !field.column);
    for (const field of fields.sort(byPath)) {
      if (local && field.reaction === Reaction.DESTROY) {
        throw invalid(`${field.path}: a local component cannot destroy its entity; use 'remove'`);
      }
      field.index = (field.column ? this.columns : this.jsFields).push(field) - 1;
      if (field.kind === 'ref') this.refs.set(field.path.slice(name.length + 1), field);
      this.rowBytes += field.column?.Array.BYTES_PER_ELEMENT ?? 0;
    }
    // Starting from a fraction makes V8 store every component's numbers in the same way, as unboxed doubles.
    this.initials = [0.5, ...this.columns.map((field) => field.initial as number)].slice(1);
  }
}
