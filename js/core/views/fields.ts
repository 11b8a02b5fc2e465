// Fields: a class for each component and for each group, whose accessors go through a cursor.
import type { PlainObject } from '../schema/data.js';
import type { Field } from '../schema/fields.js';
import { Group, type Member } from '../schema/group.js';
import { DataHasher, identityOf } from '../schema/hash.js';
import { SELF } from '../schema/input.js';
import type { Cursor } from '../store/cursor.js';

type Accessors = PropertyDescriptor & ThisType<Fields>;
type View = new (cursor: Cursor) => Fields;

/** On the prototype of each class, the group that it shows. */
const GROUP = Symbol();

/** Text that is the same for equal values and differs for others. Attachments are equal only to themselves. */
function show(field: Field, value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Object(value) !== value) return Object.is(value, -0) ? '-0' : String(value);
  if (field.kind === 'attachment') return identityOf(value as object);
  const { high, low } = new DataHasher(identityOf).hash(value);
  return `data ${high} ${low}`;
}

class Fields {
  readonly #cursor: Cursor;
  declare readonly [GROUP]: Group;
  declare [SELF]: this;

  static {
    // An assignment that no accessor takes arrives here, so a misspelt field costs the others nothing.
    const set = (_: object, key: string | symbol, __: unknown, fields: Fields): never => {
      throw fields[GROUP].unknownField(String(key));
    };
    Object.defineProperty(Fields.prototype, SELF, { writable: true });
    Object.setPrototypeOf(Fields.prototype, new Proxy({}, { set }));
  }

  constructor(cursor: Cursor) {
    this.#cursor = cursor;
    this[SELF] = this;
  }

  toJSON(): PlainObject {
    return this[GROUP].map((field) => this.#cursor.read(field));
  }

  toString(): string {
    return JSON.stringify(this);
  }

  // Test libraries compare own properties, and a view's values are not among those. They also compare this.
  get [Symbol.toStringTag](): string {
    const shown = (field: Field): string =>
      `${field.path.slice(this[GROUP].path.length + 1)}: ${show(field, this.#cursor.read(field))}`;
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

  static accessorsOf(member: Member): Accessors {
    if (member instanceof Group) {
      const View = viewOf(member);
      return {
        get(): Fields {
          return new View(this.#cursor);
        },
        set(value: unknown): void {
          this.#cursor.assign(member, value);
        },
      };
    }
    // The two float kinds go straight to memory. Each has accessors of its own, on one kind of array, so they inline.
    const field = member;
    const { offset } = field;
    if (field.kind === 'f32') {
      return {
        get(): number {
          const at = this.#cursor;
          if (at.version !== at.core.version) at.locate();
          return at.core.f32[((at.columns + (offset << at.shift)) >> 2) + at.row];
        },
        set(value: unknown): void {
          const at = this.#cursor;
          if (at.version !== at.core.version || typeof value !== 'number') at.write(field, value);
          else at.core.f32[((at.columns + (offset << at.shift)) >> 2) + at.row] = value;
        },
      };
    }
    if (field.kind === 'f64') {
      return {
        get(): number {
          const at = this.#cursor;
          if (at.version !== at.core.version) at.locate();
          return at.core.f64[((at.columns + (offset << at.shift)) >> 3) + at.row];
        },
        set(value: unknown): void {
          const at = this.#cursor;
          if (at.version !== at.core.version || typeof value !== 'number') at.write(field, value);
          else at.core.f64[((at.columns + (offset << at.shift)) >> 3) + at.row] = value;
        },
      };
    }
    return {
      get(): unknown {
        return this.#cursor.read(field);
      },
      set(value: unknown): void {
        this.#cursor.write(field, value);
      },
    };
  }
}

/** The group's component must have been defined in some world, which gives its fields their offsets. */
function viewOf(group: Group): View {
  const View = class extends Fields {};
  const define = (key: PropertyKey, descriptor: Accessors): unknown =>
    Object.defineProperty(View.prototype, key, descriptor);
  Object.defineProperty(View, 'name', { value: group.path });
  define(GROUP, { value: group });
  for (const member of group.members) define(member.name, { ...Fields.accessorsOf(member), enumerable: true });
  if (group.isArray) {
    define('length', { value: group.members.length });
    define(Symbol.iterator, { value: Array.prototype[Symbol.iterator] });
  }
  return View;
}

export function fieldsAt(cursor: Cursor | null): object | null {
  if (cursor === null) return null;
  const { root } = cursor.layout;
  root.view ??= viewOf(root);
  return new (root.view as View)(cursor);
}
