// Handing parts to C, which then adds them and writes their values in one call.
import { ExchangeWord, Limit, PartBits, SignatureWord } from '../../../wasm/abi.js';
import { type PartValues, partOf } from '../../schema/component.js';
import type { Core } from '../wasm/core.js';
import type { ComponentRecord } from './record.js';

export type Parts = readonly PartValues[];

/** The two signatures in the exchange, and the room for values that they share. */
export class Staging {
  readonly toSpawn: StagedParts = new StagedParts(this, ExchangeWord.TO_SPAWN);
  readonly toAdd: StagedParts = new StagedParts(this, ExchangeWord.TO_ADD);
  /** Where in `core.f64` the values go. */
  valuesAt = 0;
  /** How many times either signature has gone through some parts. */
  passes = 0;

  constructor(
    readonly core: Core,
    /** Components by layout index. */
    readonly records: readonly (ComponentRecord | undefined)[],
  ) {}

  /** Makes the next spawn and the next add hand over their parts again. */
  forget(): void {
    this.toSpawn.count = -1;
    this.toAdd.count = -1;
  }
}

/**
 * One of those signatures. It remembers its parts, so a loop of like calls hands them over only once. That takes a
 * quarter off the benchmark's row "destroy + spawn".
 */
export class StagedParts {
  /** How many parts are there, or -1 if they are not to be trusted. */
  count = -1;
  private readonly serials = [0];
  private needsJsWork = false;

  constructor(
    private readonly staging: Staging,
    /** The signature's first word in the exchange. */
    private readonly start: number,
  ) {}

  /** Stages a call's arguments, and says whether the call to C is all that they need. If not, they need a PendingWrite. */
  stageIfPlain(call: string, args: readonly unknown[]): boolean {
    return this.stage(call, args) && !this.needsJsWork;
  }

  /** Stages a call's arguments, unless they are still there. False if a component is repeated or not defined. */
  stage(call: string, args: readonly unknown[]): boolean {
    let same = this.count === args.length;
    for (let i = 0; same && i < args.length; i++) same = partOf(call, args[i]).serial === this.serials[i];
    return same || this.write(call, args);
  }

  private write(call: string, args: readonly unknown[]): boolean {
    const { staging } = this;
    const { exchange, f64 } = staging.core;
    const pass = ++staging.passes;
    let needsJsWork = false;
    this.count = -1;
    for (let i = 0, at = staging.valuesAt; i < args.length; i++) {
      const { layout, numbers, serial } = partOf(call, args[i]);
      const record = staging.records[layout.index];
      if (record === undefined || !record.defined || record.stagedIn === pass || i === Limit.MAX_PARTS) return false;
      record.stagedIn = pass;
      needsJsWork ||= record.needsJsWork;
      this.serials[i] = serial;
      exchange[this.start + SignatureWord.PARTS + i] =
        (record.number << PartBits.SHIFT) | (numbers === null ? 0 : PartBits.HAS_VALUES);
      if (numbers === null) continue;
      // This overwrites the other signature's values.
      staging.forget();
      for (let k = 0; k < numbers.length; k++, at++) {
        // This makes a hole NaN. A test for undefined would have V8 box every number, which is garbage.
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
