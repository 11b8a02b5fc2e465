import type { PlainObject } from './data.js';
import type { Field } from './fields.js';
import { Group } from './group.js';
import { keyOf } from './hash.js';
import type { ComponentSchema } from './types.js';

let layoutCount = 0;

/** The inside of a component, which is the same for every world. */
export class Layout {
  /** Unique among all layouts, so that a world can find its record of this one in an array. */
  readonly index = layoutCount++;
  /** A hash of the name. */
  readonly key = keyOf(this.name);
  readonly root: Group;
  /** The fields that C stores. */
  readonly columns: Field[] = [];
  /** The default of each. */
  readonly initials: number[];
  /** The data fields and attachments. */
  readonly held: Field[] = [];
  /** The bytes that its columns take for one entity. */
  readonly rowBytes: number = 0;

  constructor(
    readonly name: string,
    shape: PlainObject,
    readonly schema: ComponentSchema,
  ) {
    this.root = new Group([name], shape);
    for (const field of this.root.fields()) {
      field.index = (field.column ? this.columns : this.held).push(field) - 1;
      this.rowBytes += field.column?.Array.BYTES_PER_ELEMENT ?? 0;
    }
    // Starting from a fraction makes V8 store every component's numbers in the same way, as unboxed doubles.
    this.initials = [0.5, ...this.columns.map((field) => field.initial as number)].slice(1);
  }
}
