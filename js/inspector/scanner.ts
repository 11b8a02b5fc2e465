// The inspector's calls to its C module, for the questions that would cost a copy of every id if it asked them through
// World. They use only the reserve of scratch, so they work in a full world.
import { IdRangeWord, TypeCountsWord, TypeCountWord } from '../../wasm/abi.js';
import { InspectorCalls } from '../../wasm/inspector.js';
import { INSPECTOR_BASE64 } from '../../wasm/inspector-base64.js';
import { type Internals, OptionalModule } from '../core/internal.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { type Filter, having } from '../schema/terms.js';

const inspectorModule = new OptionalModule(InspectorCalls, INSPECTOR_BASE64);

/** A few consecutive ids from a longer list. */
export interface IdRange {
  readonly ids: number[];
  /** How long the whole list is, and how many of its ids come before `ids`. */
  readonly total: number;
  readonly skipped: number;
}

/** As in src/inspector/id_range.h. */
export interface IdRangeRequest {
  readonly from: number;
  readonly backwards: boolean;
  readonly rootsOnly: boolean;
  readonly limit: number;
}

export class Scanner {
  private readonly calls: InspectorCalls;

  constructor(private readonly internals: Internals) {
    this.calls = internals.link(inspectorModule);
  }

  /** A few of the entities that match. */
  idRange(filter: Filter, request: IdRangeRequest): IdRange {
    const selection = this.internals.select(filter);
    try {
      return this.takeRange(selection, request);
    } finally {
      this.internals.freeScratch(selection);
    }
  }

  /** The lowest few of the entities whose ref `field` points at a live `target`. */
  referrers(target: number, layout: Layout, field: Field, limit: number): IdRange {
    const { internals } = this;
    const selection = internals.select(having(layout));
    try {
      this.calls.keepReferrers(selection, internals.storeAddress, internals.numberOf(layout), field.index, target);
      return this.takeRange(selection, { from: 1, backwards: false, rootsOnly: false, limit });
    } finally {
      internals.freeScratch(selection);
    }
  }

  /** How many entities have each type string. Of very many types, only some are counted. */
  countTypes(): Map<string, number> {
    const { internals } = this;
    const address = this.calls.countTypes(internals.storeAddress);
    if (address === 0) throw internals.outOfMemory('inspect');
    const words = internals.memory.u32.subarray(address / 4);
    const counts = new Map<string, number>();
    for (let i = 0; i < words[TypeCountsWord.LENGTH]; i++) {
      const item = TypeCountsWord.ITEMS + i * TypeCountWord.WORDS;
      counts.set(internals.typeName(words[item + TypeCountWord.TYPE]) as string, words[item + TypeCountWord.COUNT]);
    }
    internals.freeScratch(address);
    return counts;
  }

  /** The scratch that this takes is freed with the selection. */
  private takeRange(selection: number, { from, backwards, rootsOnly, limit }: IdRangeRequest): IdRange {
    const { internals } = this;
    const address = this.calls.takeIdRange(internals.storeAddress, selection, from, backwards, rootsOnly, limit);
    if (address === 0) throw internals.outOfMemory('inspect');
    const words = internals.memory.u32.subarray(address / 4);
    return {
      ids: [...words.subarray(IdRangeWord.IDS, IdRangeWord.IDS + words[IdRangeWord.LENGTH])],
      total: words[IdRangeWord.TOTAL],
      skipped: words[IdRangeWord.SKIPPED],
    };
  }
}
