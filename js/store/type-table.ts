export interface TypeRecord {
  readonly name: string;
  /** What C knows the type by. */
  readonly id: number;
  /** How many live entities have it. */
  uses: number;
}

const RECENT = 64;

function recentIndex(name: string): number {
  return name.length && (name.charCodeAt(0) + 7 * name.length) & (RECENT - 1);
}

/** The type strings of live entities. A string is forgotten with its last entity, and its id reused. */
export class TypeTable {
  readonly #byName = new Map<string, TypeRecord>();
  readonly #freeIds: number[] = [];
  /** Recent records by `recentIndex`, which finds one in a third of the time that the Map takes. */
  readonly #recent: (TypeRecord | undefined)[] = Array.from({ length: RECENT });

  find(name: string): TypeRecord | undefined {
    return this.#byName.get(name);
  }

  /** The name's record. A new one is not in the table until `acquire`, so a refused spawn leaves nothing. */
  prepare(name: string): TypeRecord {
    const record = this.#recent[recentIndex(name)];
    return record !== undefined && record.name === name ? record : this.#lookUp(name);
  }

  #lookUp(name: string): TypeRecord {
    const record = this.#byName.get(name);
    this.#recent[recentIndex(name)] = record;
    return record ?? { name, id: this.#freeIds.at(-1) ?? this.#byName.size + 1, uses: 0 };
  }

  acquire(record: TypeRecord): void {
    if (record.uses++ === 0) this.#insert(record);
  }

  release(record: TypeRecord): void {
    if (--record.uses === 0) this.#delete(record);
  }

  #insert(record: TypeRecord): void {
    this.#byName.set(record.name, record);
    this.#freeIds.pop();
  }

  #delete(record: TypeRecord): void {
    this.#byName.delete(record.name);
    this.#freeIds.push(record.id);
    this.#recent[recentIndex(record.name)] = undefined;
  }

  /** Returns this table's records by id. The free ids are copied too, since placement depends on them. */
  copyFrom(source: TypeTable): TypeRecord[] | undefined {
    this.#recent.fill(undefined);
    this.#freeIds.length = 0;
    for (let i = 0; i < source.#freeIds.length; i++) this.#freeIds.push(source.#freeIds[i]);
    if (this.#byName.size > 0) this.#byName.clear();
    if (source.#byName.size === 0) return undefined;
    const byId: TypeRecord[] = [];
    for (const { name, id, uses } of source.#byName.values()) {
      byId[id] = { name, id, uses };
      this.#byName.set(name, byId[id]);
    }
    return byId;
  }
}
