import { Reaction } from '../../wasm/abi.js';
import type { PlainObject } from '../base/data.js';
import { invalid } from '../base/errors.js';
import { keyOf } from '../base/hash.js';
import type { Field } from './fields.js';
import { Group } from './group.js';
import type { ComponentSchema } from './types.js';

let layoutCount = 0;

function byPath(a: Field, b: Field): number {
  // Two fields have one path if a name has a dot in it.
  if (a.path === b.path) return a.key - b.key;
  return a.path < b.path ? -1 : 1;
}

/** The package's own description of a component, which is the same for every world. */
export class Layout {
  /** Unique among all layouts, so that a world can find its record of this one in an array. */
  readonly index = layoutCount++;
  /** A hash of the name. */
  readonly key = keyOf(this.name);
  readonly root: Group;
  /**
   * The fields that C stores. They are sorted by path, not by declaration, so that two definitions with
   * the same fields can share one storage.
   */
  readonly columns: Field[] = [];
  /** The default of each column. */
  readonly initials: number[];
  /** The data fields and attachments, also sorted by path. */
  readonly jsFields: Field[] = [];
  /** The same in the order of declaration, which is the order that their factories run in. */
  readonly jsFieldsAsDeclared: Field[];
  /** The refs, by their paths without the component's name, and sorted by those. */
  readonly refs = new Map<string, Field>();
  /** The bytes that its columns take for one entity. */
  readonly rowBytes: number = 0;

  constructor(
    readonly name: string,
    shape: PlainObject,
    /** The public object, as `defineComponent` returns it. */
    readonly schema: ComponentSchema,
    /** Whether saves, checksums and placement leave it out. */
    readonly local: boolean,
  ) {
    this.root = new Group([name], shape);
    const fields = this.root.fields();
    this.jsFieldsAsDeclared = fields.filter((field) => !field.column);
    for (const field of fields.sort(byPath)) {
      if (local && field.reaction === Reaction.DESTROY) {
        throw invalid(
          `${field.path}: a local component cannot destroy its entity, since other machines would keep it; ` +
            "use onDead: 'remove', or do not make the component local",
        );
      }
      const list = field.column ? this.columns : this.jsFields;
      field.index = list.length;
      list.push(field);
      if (field.kind === 'ref') this.refs.set(field.path.slice(name.length + 1), field);
      this.rowBytes += field.column?.Array.BYTES_PER_ELEMENT ?? 0;
    }
    this.initials = this.columns.map((field) => field.initial as number);
  }
}
