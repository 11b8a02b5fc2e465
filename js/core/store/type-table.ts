import { keyOf } from '../../base/hash.js';

/** A type string, the number that C knows it by, and a hash of it for placement. */
export type Type = { readonly name: string; readonly number: number; readonly key: number };

/**
 * How many types of one length of name can be found without the Map. That takes a tenth off the benchmark's row
 * "remove + create, 500 alive".
 */
const SLOTS_PER_LENGTH = 4;
const LENGTHS = 32;

/** Numbers for type strings. A table only grows, so snapshots can share it; a smaller one replaces it. */
export class TypeTable {
  readonly byName = new Map<string, Type>();
  readonly byNumber = new Map<number, Type>();
  private lastNumber = 0;
  /** For each length of name, the first types that have it. */
  private readonly byLength: (Type | undefined)[] = Array.from({ length: LENGTHS * SLOTS_PER_LENGTH });

  constructor(types: Iterable<Type> = []) {
    for (const type of types) this.insert(type);
  }

  find(name: string): Type | undefined {
    const first = (name.length & (LENGTHS - 1)) * SLOTS_PER_LENGTH;
    for (let i = first; i < first + SLOTS_PER_LENGTH; i++) {
      const type = this.byLength[i];
      if (type === undefined || type.name === name) return type;
    }
    return this.byName.get(name);
  }

  /** The name must be new. */
  add(name: string): Type {
    while (this.byNumber.has(++this.lastNumber));
    return this.insert({ name, number: this.lastNumber, key: keyOf('', name) });
  }

  private insert(type: Type): Type {
    const first = (type.name.length & (LENGTHS - 1)) * SLOTS_PER_LENGTH;
    const slot = this.byLength.indexOf(undefined, first);
    if (slot >= 0 && slot < first + SLOTS_PER_LENGTH) this.byLength[slot] = type;
    this.byName.set(type.name, type);
    this.byNumber.set(type.number, type);
    return type;
  }
}
