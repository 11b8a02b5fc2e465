// Handing parts to C, which then adds them and writes their values in one call.
import { Limit, PartBits, SignatureWord } from '../../../wasm/abi.js';
import { type PartValues, partOf } from '../../schema/component.js';
import type { Store } from './store.js';

export type Parts = readonly PartValues[];

/** One of the recipes in the exchange. It remembers its parts, so a loop of like calls hands them over only once. */
export class StagedParts {
  /** How many parts are there, or -1 if they are not to be trusted. */
  count = -1;
  private readonly serials = [0];
  private needsJsWork = 0;

  constructor(
    private readonly store: Store,
    /** The recipe's first word. */
    private readonly start: number,
  ) {}

  /** Whether the arguments are staged, and the call to C is all that they need. If not, they need a Write. */
  takePlain(call: string, args: readonly unknown[]): boolean {
    return this.take(call, args) && this.needsJsWork === 0;
  }

  /** Stages parts, of which none is repeated, and first registers and defines any that are new. */
  takeParts(call: string, parts: Parts): void {
    if (this.take(call, parts)) return;
    for (const { layout } of parts) this.store.define(call, layout);
    this.take(call, parts);
  }

  /** Stages a call's arguments, unless they are still there. False if a component is repeated or not defined. */
  private take(call: string, args: readonly unknown[]): boolean {
    let same = this.count === args.length;
    for (let i = 0; same && i < args.length; i++) same = partOf(call, args[i]).serial === this.serials[i];
    return same || this.put(call, args);
  }

  private put(call: string, args: readonly unknown[]): boolean {
    const { store } = this;
    const { exchange, f64 } = store.core;
    const pass = ++store.passes;
    let needsJsWork = 0;
    this.count = -1;
    for (let i = 0, at = store.valuesAt; i < args.length; i++) {
      const { layout, numbers, serial } = partOf(call, args[i]);
      const record = store.records[layout.index];
      if (record === undefined || record.definedIn !== store.stamp || i === Limit.MAX_PARTS) return false;
      if (record.stagedIn === pass) return false;
      record.stagedIn = pass;
      needsJsWork |= record.needsJsWork;
      this.serials[i] = serial;
      exchange[this.start + SignatureWord.PARTS + i] =
        (record.number << PartBits.SHIFT) | (numbers === null ? 0 : PartBits.HAS_VALUES);
      if (numbers === null) continue;
      // The other recipe's values are in the same room.
      store.unstage();
      for (let k = 0; k < numbers.length; k++, at = (at + 1) | 0) {
        // This makes a hole NaN. A test for undefined would have V8 box every number.
        const value = +numbers[k];
        // The defaults are the record's, since the part may be of an older definition.
        f64[at] = Number.isNaN(value) && !(k in numbers) ? record.layout.initials[k] : value;
      }
    }
    exchange[this.start + SignatureWord.PART_COUNT] = args.length;
    this.count = args.length;
    this.needsJsWork = needsJsWork;
    return true;
  }
}
