import { keyOf } from '../schema/hash.js';

export interface Type {
  readonly name: string;
  /** What C knows the type by. */
  readonly number: number;
  /** A hash of the name, for placement. */
  readonly key: number;
}

const RECENT = 64;

function recentIndex(name: string): number {
  return name.length && (name.charCodeAt(0) + 7 * name.length) & (RECENT - 1);
}

/** Numbers for type strings. A table only grows, so snapshots can share it; a smaller one replaces it. */
export class TypeTable {
  readonly byName = new Map<string, Type>();
  readonly byNumber = new Map<number, Type>();
  #lastNumber = 0;
  /** Types by `recentIndex`, which finds one in a third of the time that the Map takes. */
  readonly #recent: (Type | undefined)[] = Array.from({ length: RECENT });

  constructor(types: Iterable<Type> = []) {
    for (const type of types) this.#insert(type);
  }

  /** The type, if `intern` has given it lately. */
  recent(name: string): Type | undefined {
    const type = this.#recent[recentIndex(name)];
    return type !== undefined && type.name === name ? type : undefined;
  }

  intern(name: string): Type {
    while (this.byNumber.has(this.#lastNumber + 1)) this.#lastNumber++;
    const type = this.byName.get(name) ?? this.#insert({ name, number: this.#lastNumber + 1, key: keyOf('', name) });
    this.#recent[recentIndex(name)] = type;
    return type;
  }

  #insert(type: Type): Type {
    this.byName.set(type.name, type);
    this.byNumber.set(type.number, type);
    return type;
  }
}
