// Fields: a class for each component and for each group, whose accessors go through a cursor.

import { identityOf, nameClass } from '../../base/brand.js';
import { isReference, type PlainObject } from '../../base/data.js';
import { DataCopier } from '../../base/data-copy.js';
import { DataHasher } from '../../base/hash.js';
import type { Field } from '../../schema/fields.js';
import { Group, type Member } from '../../schema/group.js';
import { CURSOR as IMPORTED_CURSOR } from '../../schema/input.js';
import type { Layout } from '../../schema/layout.js';
import type { Cursor } from '../store/cursor.js';

// V8 does not treat an import as a constant in the CommonJS build. Without this copy, the benchmark's row "get + two
// reads, after ten components and some misses" takes two fifths longer in Node.
const CURSOR: typeof IMPORTED_CURSOR = IMPORTED_CURSOR;

/** On the prototype of each class, the group that it shows. */
const GROUP = Symbol();

type Accessors = PropertyDescriptor & ThisType<Fields>;
type View = new (cursor: Cursor) => Fields;

/** Text that is the same for equal values and differs for others. Attachments are equal only to themselves. */
function show(field: Field, value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (!isReference(value)) return Object.is(value, -0) ? '-0' : String(value);
  if (field.kind === 'attachment') return identityOf(value);
  const { high, low } = new DataHasher(identityOf).hash(value);
  return `data ${high} ${low}`;
}

/**
 * What the classes have in common. They share its prototype but do not extend it: V8 cannot optimise away an instance of
 * a derived class, and the benchmark's row "get + two reads" would take eight times as long.
 */
abstract class Fields {
  declare [CURSOR]: Cursor;
  declare readonly [GROUP]: Group;

  static {
    // An assignment that no accessor takes arrives here, so a misspelt field costs the others nothing.
    const set = (_: object, key: string | symbol, __: unknown, fields: Fields): never => {
      throw fields[GROUP].unknownField(String(key));
    };
    nameClass(Fields, 'the fields of a component');
    Object.defineProperty(Fields.prototype, CURSOR, { writable: true });
    Object.setPrototypeOf(Fields.prototype, new Proxy({}, { set }));
  }

  toJSON(): PlainObject {
    return this[GROUP].map((field) => this[CURSOR].read(field, this));
  }

  toString(): string {
    return JSON.stringify(this);
  }

  // Test libraries compare own properties, and a view's values are not among those. They also compare this.
  get [Symbol.toStringTag](): string {
    const shown = (field: Field): string =>
      `${field.path.slice(this[GROUP].path.length + 1)}: ${show(field, this[CURSOR].read(field, this))}`;
    try {
      return `{ ${this[GROUP].fields().map(shown).sort().join(', ')} }`;
    } catch (error) {
      return `${(error as Error).message} ${identityOf(this)}`;
    }
  }

  [Symbol.for('nodejs.util.inspect.custom')](): unknown {
    try {
      return this.toJSON();
    } catch (error) {
      return `[${(error as Error).message}]`;
    }
  }
}

// Every component shares the code of these accessors, so V8 cannot specialise it. It can inline them into the caller,
// which knows the component, but only up to a budget of bytes. Keep them short. With `any` for floats too, the
// benchmark's row "move by each" takes over three times as long.
function accessorsOf(member: Member): Accessors {
  if (member instanceof Group) {
    const View = viewOf(member);
    return {
      get(): object {
        return open(View, this[CURSOR].copy(this));
      },
      set(value: unknown): void {
        this[CURSOR].assign(member, value, this);
      },
    };
  }
  const { kind } = member;
  const before = member.offset >> member.cellShift;
  const any: Accessors = {
    get(): unknown {
      return this[CURSOR].read(member, this);
    },
    set(value: unknown): void {
      this[CURSOR].write(member, value, this);
    },
  };
  if (member.column === undefined) {
    const { index } = member;
    return {
      ...any,
      get(): unknown {
        return this[CURSOR].readJs(index, this);
      },
    };
  }
  const f32: Accessors = {
    get(): number {
      return this[CURSOR].readF32(before, this);
    },
    set(value: unknown): void {
      if (typeof value === 'number') this[CURSOR].writeF32(before, value, this);
      else this[CURSOR].write(member, value, this);
    },
  };
  const f64: Accessors = {
    get(): number {
      return this[CURSOR].readF64(before, this);
    },
    set(value: unknown): void {
      if (typeof value === 'number') this[CURSOR].writeF64(before, value, this);
      else this[CURSOR].write(member, value, this);
    },
  };
  return kind === 'f32' ? f32 : kind === 'f64' ? f64 : any;
}

/** The class for a group. Some world must have defined its component, which gives the fields their offsets. */
export function viewOf(group: Group): View {
  if (group.view) return group.view as View;
  function View(this: Fields, cursor: Cursor): void {
    this[CURSOR] = cursor;
  }
  Object.defineProperty(View, 'name', { value: group.path });
  const properties: PropertyDescriptorMap = { constructor: { value: View }, [GROUP]: { value: group } };
  if (group.isArray) {
    properties.length = { value: group.members.length };
    properties[Symbol.iterator] = { value: Array.prototype[Symbol.iterator] };
  }
  for (const member of group.members) properties[member.name] = { ...accessorsOf(member), enumerable: true };
  View.prototype = Object.create(Fields.prototype, properties);
  group.view = View;
  return group.view as View;
}

function open(View: View, cursor: Cursor): object {
  const fields = new View(cursor);
  cursor.fields = fields;
  return fields;
}

/**
 * What `get` returns for a miss. V8 leaves out a call that has never run, and while `get` can return nothing but a new
 * Fields, it need not allocate that or its cursor. That takes a fifth off the benchmark's row "get + two reads".
 */
const noFields = (): null => null;

/** Where V8 inlines this for a constant component, it knows the class, and can inline the accessors too. */
export function fieldsAt(cursor: Cursor, { root }: Layout): object | null {
  if (!cursor.found) return noFields();
  if (root.view === undefined) viewOf(root);
  return open(root.view as View, cursor);
}

export function valuesAt(cursor: Cursor, { root }: Layout): object {
  const copier = new DataCopier();
  return root.map((field) => (field.kind === 'data' ? copier.copy(cursor.read(field)) : cursor.read(field)));
}
