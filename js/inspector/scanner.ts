// The questions that would cost a copy of every id if the inspector asked them through World. None needs memory.
import { Family, IdRangeWord, TypeCountWord, TypeTableLimit } from '../../wasm/abi.js';
import { InspectorCalls } from '../../wasm/inspector.js';
import { INSPECTOR_BASE64 } from '../../wasm/inspector-base64.js';
import { listFamily } from '../core/store/hierarchy.js';
import { select } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import { OptionalModule } from '../core/wasm/optional.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { type Filter, having } from '../schema/terms.js';

const inspectorModule = new OptionalModule(InspectorCalls, INSPECTOR_BASE64);

/** As in src/inspector/id_range.h. */
export type IdRange = { readonly ids: number[]; readonly total: number; readonly skipped: number };
export type IdRangeRequest = { from: number; backwards: boolean; rootsOnly: boolean; limit: number };

export class Scanner {
  private readonly core = this.store.core;
  private readonly calls = inspectorModule.callsFor(this.core);

  constructor(private readonly store: Store) {}

  /** A few of the entities that match. */
  idRange(filter: Filter, request: IdRangeRequest): IdRange {
    select(this.store, filter);
    return this.rangeOfSelection(request);
  }

  /** The lowest few of the entities that point at an id by one ref. */
  referrers(id: number, layout: Layout, field: Field, limit: number): IdRange {
    const { core, store } = this;
    select(store, having(layout));
    this.calls.keepReferrers(core.selectionAddress(), core.storeAddress(), store.numberOf(layout), field.index, id);
    return this.rangeOfSelection({ from: 1, backwards: false, rootsOnly: false, limit });
  }

  /** The first few children, in their order. */
  children(id: number, limit: number): number[] {
    return [...listFamily(this.store, id, Family.CHILDREN, limit)];
  }

  /** How many entities have each type string. Of very many types, only some are counted. */
  countTypes(): [string, number][] {
    const { batch } = this.core;
    const counts: [string, number][] = [];
    this.calls.countTypes(batch.byteOffset, this.core.storeAddress());
    for (let at = 0; at < TypeTableLimit.TABLE_BUCKETS * TypeCountWord.WORDS; at += TypeCountWord.WORDS) {
      const type = this.store.types.byNumber.get(batch[at + TypeCountWord.TYPE]);
      if (type) counts.push([type.name, batch[at + TypeCountWord.COUNT]]);
    }
    return counts;
  }

  private rangeOfSelection({ from, backwards, rootsOnly, limit }: IdRangeRequest): IdRange {
    const { core } = this;
    const { batch } = core;
    const [store, selection] = [core.storeAddress(), core.selectionAddress()];
    this.calls.takeIdRange(batch.byteOffset, store, selection, from, backwards, rootsOnly, limit);
    const ids = [...batch.subarray(IdRangeWord.IDS, IdRangeWord.IDS + batch[IdRangeWord.LENGTH])];
    return { ids, total: batch[IdRangeWord.TOTAL], skipped: batch[IdRangeWord.SKIPPED] };
  }
}
