// What to do about values that are not quite data: find what a copy would lose, or keep as much as can be kept.
import { type DataKind, type Flaw, Kinds } from './data-kinds.js';
import { describe } from './errors.js';

/** What is left of a flawed array when flaws are let pass: its length, and whatever it has under any key. */
const LOOSE_ARRAY: DataKind<unknown[]> = {
  ...Kinds.OBJECT,
  name: 'loose array',
  start: (array) => new Array(array.length),
};

/** The kind to go by where nothing is refused. */
export function looseKind(value: unknown, kind: DataKind | undefined): DataKind | undefined {
  return kind === Kinds.ARRAY && kind.flawOf(value as object) ? LOOSE_ARRAY : kind;
}

/** Checks values that are copied or written together. Each must be given only once. */
export class FlawFinder {
  /** By buffer, the typed arrays over it, in the order of their offsets. */
  private views: Map<object, ArrayBufferView[]> | undefined;

  flawOf(value: unknown, kind: DataKind | undefined): Flaw | undefined {
    if (!kind) return { problem: `${describe(value)} is not data` };
    if (ArrayBuffer.isView(value) && !this.claimBytes(value)) {
      return { problem: 'the typed array overlaps another in their buffer, and their copies would not' };
    }
    return kind.flawOf(value as object);
  }

  /** Returns false if another typed array has some of them. */
  private claimBytes(view: ArrayBufferView): boolean {
    if (view.byteLength === 0) return true;
    this.views ??= new Map();
    const views = this.views.get(view.buffer) ?? [];
    this.views.set(view.buffer, views);
    let low = 0;
    for (let high = views.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (views[middle].byteOffset + views[middle].byteLength <= view.byteOffset) low = middle + 1;
      else high = middle;
    }
    if (low < views.length && views[low].byteOffset < view.byteOffset + view.byteLength) return false;
    views.splice(low, 0, view);
    return true;
  }
}
