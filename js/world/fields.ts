// Fields: a class for each component, whose accessors go through a cursor.
import { Kind } from '../../wasm/abi.js';
import type { PlainObject } from '../schema/data.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import type { Cursor } from './cursor.js';

class Fields {
  readonly #cursor: Cursor;

  static {
    // An assignment that no accessor takes arrives here, so a misspelt field costs the others nothing.
    const set = (_: object, key: string | symbol, __: unknown, fields: Fields): never => {
      throw fields.#cursor.layout.unknownField(String(key));
    };
    Object.setPrototypeOf(Fields.prototype, new Proxy({}, { set }));
  }

  constructor(cursor: Cursor) {
    this.#cursor = cursor;
  }

  toJSON(): PlainObject {
    const cursor = this.#cursor;
    return Object.fromEntries(cursor.layout.fields.map((field) => [field.name, cursor.read(field)]));
  }

  toString(): string {
    return JSON.stringify(this);
  }

  [Symbol.for('nodejs.util.inspect.custom')](): unknown {
    try {
      return this.toJSON();
    } catch (error) {
      return `[${(error as Error).message}]`;
    }
  }

  // The two float kinds have accessors of their own: small, and each on one kind of array, so they inline.
  static accessorsOf(field: Field): PropertyDescriptor & ThisType<Fields> {
    const { kind } = field;
    // Whole, because no narrower field comes before a float.
    const cell = field.offset >> (kind === Kind.F32 ? 2 : 3);
    if (kind === Kind.F32) {
      return {
        get(): number {
          const at = this.#cursor;
          if (at.version !== at.store.version) at.locate();
          return at.core.f32[at.base32 + at.lead.slot + (cell << at.shift)];
        },
        set(value: unknown): void {
          const at = this.#cursor;
          if (at.version !== at.store.version || typeof value !== 'number') at.write(field, value);
          else at.core.f32[at.base32 + at.lead.slot + (cell << at.shift)] = value;
        },
      };
    }
    if (kind === Kind.F64) {
      return {
        get(): number {
          const at = this.#cursor;
          if (at.version !== at.store.version) at.locate();
          return at.core.f64[at.base64 + at.lead.slot + (cell << at.shift)];
        },
        set(value: unknown): void {
          const at = this.#cursor;
          if (at.version !== at.store.version || typeof value !== 'number') at.write(field, value);
          else at.core.f64[at.base64 + at.lead.slot + (cell << at.shift)] = value;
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

function classOf(layout: Layout): typeof Fields {
  const View = class extends Fields {};
  Object.defineProperty(View, 'name', { value: layout.name });
  for (const field of layout.fields) {
    Object.defineProperty(View.prototype, field.name, { ...Fields.accessorsOf(field), enumerable: true });
  }
  return View;
}

export function fieldsAt(cursor: Cursor | null): object | null {
  if (cursor === null) return null;
  const { layout } = cursor;
  layout.view ??= classOf(layout);
  return new (layout.view as typeof Fields)(cursor);
}
