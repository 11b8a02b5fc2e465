// The code that touches the user's objects by the names of their properties.
//
// V8 makes `object[name]` fast only where that line has met one name and a few shapes. Elsewhere it is several times
// slower, and boxes each fraction. So scripts/compile.js repeats the text of `makeCopier`, and each copy serves one set of
// properties. With one copier for all, the benchmark's row "run, 10,000 objects, after other bindings" takes twice as
// long.
import type { PlainObject } from '../../base/data.js';

export type Key = string | number;
type Cells = Record<number, number>;

/** Up to four number fields of one kind and one group, with their values for each object. */
export interface NumberBatch {
  readonly keys: readonly Key[];
  /**
   * The values that go into the columns, and those that come out. Field `k` of object `i` is at `k * stride + i`. The
   * arrays are of the fields' kind, so they round and wrap as the columns do.
   */
  readonly before: Cells;
  readonly after: Cells;
  readonly stride: number;
  /** Is given a property that is not a number. */
  readOther(i: number, k: number, value: unknown): void;
  /** Is told of a write that threw. */
  writeFailed(i: number, k: number, owner: object, error: unknown): void;
}

export interface Copier {
  get(owner: PlainObject, key: Key): unknown;
  /** From the properties to `before`. */
  read(batch: NumberBatch, owners: readonly PlainObject[], count: number): void;
  /** Copies between two arrays of the fields' kind. */
  copy(source: Cells, from: number, target: Cells, to: number, count: number): void;
  /** From `after` to the properties, where it differs from `before`. It skips an object whose `columns` is 0. */
  write(batch: NumberBatch, owners: readonly PlainObject[], count: number, columns: Int32Array): void;
}

/** Its text is repeated, so it may use nothing from outside itself. Each field has lines of its own, to meet one name. */
export function makeCopier(): Copier {
  return {
    get: (owner, key) => owner[key],

    read(batch, owners, count): void {
      const { keys, before, stride } = batch;
      const [a, b, c, d] = keys;
      const width = keys.length;
      for (let i = 0; i < count; i++) {
        const owner = owners[i];
        const first = owner[a];
        if (typeof first === 'number') before[i] = first;
        else batch.readOther(i, 0, first);
        if (width === 1) continue;
        const second = owner[b];
        if (typeof second === 'number') before[stride + i] = second;
        else batch.readOther(i, 1, second);
        if (width === 2) continue;
        const third = owner[c];
        if (typeof third === 'number') before[2 * stride + i] = third;
        else batch.readOther(i, 2, third);
        if (width === 3) continue;
        const fourth = owner[d];
        if (typeof fourth === 'number') before[3 * stride + i] = fourth;
        else batch.readOther(i, 3, fourth);
      }
    },

    copy(source, from, target, to, count): void {
      for (let n = 0; n < count; n++) target[(to + n) | 0] = source[(from + n) | 0];
    },

    write(batch, owners, count, columns): void {
      const { keys, before, after, stride } = batch;
      const [a, b, c, d] = keys;
      const width = keys.length;
      for (let i = 0; i < count; i++) {
        if (columns[i] === 0) continue;
        const owner = owners[i];
        let at = i;
        try {
          if (!Object.is(before[at], after[at])) owner[a] = after[at];
        } catch (error) {
          batch.writeFailed(i, 0, owner, error);
        }
        if (width === 1) continue;
        at += stride;
        try {
          if (!Object.is(before[at], after[at])) owner[b] = after[at];
        } catch (error) {
          batch.writeFailed(i, 1, owner, error);
        }
        if (width === 2) continue;
        at += stride;
        try {
          if (!Object.is(before[at], after[at])) owner[c] = after[at];
        } catch (error) {
          batch.writeFailed(i, 2, owner, error);
        }
        if (width === 3) continue;
        at += stride;
        try {
          if (!Object.is(before[at], after[at])) owner[d] = after[at];
        } catch (error) {
          batch.writeFailed(i, 3, owner, error);
        }
      }
    },
  };
}
