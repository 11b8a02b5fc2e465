// The questions that would cost a copy of every id if the inspector asked them through World. None needs memory.
import { CensusLimit, ExcerptWord, Family, TypeCountWord } from '../../wasm/abi.js';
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

/** As in src/inspector/excerpt.h. */
export type Excerpt = { readonly ids: number[]; readonly total: number; readonly skipped: number };
export type ExcerptRequest = { from: number; backwards: boolean; topsOnly: boolean; most: number };

export class Survey {
  private readonly core = this.store.core;
  private readonly calls = inspectorModule.callsFor(this.core);

  constructor(private readonly store: Store) {}

  /** A few of the entities that match. */
  excerpt(filter: Filter, request: ExcerptRequest): Excerpt {
    select(this.store, filter);
    return this.excerptOfSelection(request);
  }

  /** The lowest few of the entities that point at an id by one ref. */
  holders(id: number, layout: Layout, field: Field, most: number): Excerpt {
    const { core, store } = this;
    select(store, having(layout));
    this.calls.keepHolders(core.selectionAddress(), core.storeAddress(), store.numberOf(layout), field.index, id);
    return this.excerptOfSelection({ from: 1, backwards: false, topsOnly: false, most });
  }

  /** The first few children, in their order. */
  children(id: number, most: number): number[] {
    return [...listFamily(this.store, id, Family.CHILDREN, most)];
  }

  /** How many entities have each type string. Of very many types, only some are counted. */
  census(): [string, number][] {
    const { batch } = this.core;
    const counts: [string, number][] = [];
    this.calls.takeCensus(batch.byteOffset, this.core.storeAddress());
    for (let at = 0; at < CensusLimit.PLACES * TypeCountWord.WORDS; at += TypeCountWord.WORDS) {
      const type = this.store.types.byNumber.get(batch[at + TypeCountWord.TYPE]);
      if (type) counts.push([type.name, batch[at + TypeCountWord.COUNT]]);
    }
    return counts;
  }

  private excerptOfSelection({ from, backwards, topsOnly, most }: ExcerptRequest): Excerpt {
    const { core } = this;
    const { batch } = core;
    const [store, selection] = [core.storeAddress(), core.selectionAddress()];
    this.calls.takeExcerpt(batch.byteOffset, store, selection, from, backwards, topsOnly, most);
    const ids = [...batch.subarray(ExcerptWord.IDS, ExcerptWord.IDS + batch[ExcerptWord.LENGTH])];
    return { ids, total: batch[ExcerptWord.TOTAL], skipped: batch[ExcerptWord.SKIPPED] };
  }
}
