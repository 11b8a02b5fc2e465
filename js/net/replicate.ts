import { brandOpaque } from '../base/brand.js';
import { checkList, invalid } from '../base/errors.js';
import type { MaybeId } from '../base/ids.js';
import { isId } from '../base/ids.js';
import { parentOf } from '../core/store/hierarchy.js';
import { select } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import { LiveQuery, type Query } from '../core/world/query.js';
import type { Layout } from '../schema/layout.js';
import type { Filter } from '../schema/terms.js';
import type { Baseline } from '../watch/baseline.js';
import { introduction, seal } from './envelope.js';
import { baselineFor, type ReplicationOptions, replicatedIn, sectionTypesOf } from './protocol.js';
import { SectionCodec } from './sections.js';
import { encodeValues } from './values.js';

/** What {@link replicate} returns. It remembers what one client has been sent. */
export interface Sender {
  /**
   * The next message. The first has everything, and the others what has changed. With `ids`, only those of them and of
   * their ancestors that match the query are in view. Every message must be delivered, in order.
   * @throws `NOT_SERIALIZABLE`, `OUT_OF_MEMORY` or `MEMORY_PINNED`, after which the next message has everything.
   */
  encode(ids?: Iterable<MaybeId>): Uint8Array<ArrayBuffer>;
  /** Makes the next message have everything. */
  restart(): void;
  /** Frees the sender's copy. Using it afterwards throws `INVALID_ARGUMENT`. */
  dispose(): void;
}

function withAncestors(store: Store, ids: Iterable<MaybeId>): Set<number> {
  checkList('encode', 'a list of ids', ids);
  const view = new Set<number>();
  for (const given of ids) for (let id = given; isId(id) && view.size < view.add(id).size; ) id = parentOf(store, id);
  return view;
}

class LiveSender implements Sender {
  readonly #filter: Filter;
  readonly #layouts: readonly Layout[];
  readonly #columns: ReturnType<typeof sectionTypesOf>;
  readonly #baseline: Baseline;
  readonly #sectionCodec: SectionCodec;
  /** The JSON of each value that was in the last message or before. Undefined once disposed. */
  #sent: Set<string> | undefined = new Set();
  /** The checksum of the last message, unless the next is to be full. */
  #last: number | undefined;
  /** At least how many entities were in view, and whether ids chose them. */
  #count = 0;
  #narrowed = false;

  constructor(store: Store, filter: Filter, layouts: readonly Layout[]) {
    this.#filter = filter;
    this.#layouts = layouts;
    this.#columns = sectionTypesOf(layouts);
    this.#baseline = baselineFor(store, 'encode', this.#columns);
    this.#sectionCodec = new SectionCodec(store, 'encode');
  }

  #open(call: string): Set<string> {
    if (this.#sent) return this.#sent;
    throw invalid(`${call}: the sender has been disposed; make a new one`);
  }

  encode(ids?: Iterable<MaybeId>): Uint8Array<ArrayBuffer> {
    const [baseline, sectionCodec, filter, layouts] = [this.#baseline, this.#sectionCodec, this.#filter, this.#layouts];
    const { store } = baseline;
    const view = ids === undefined ? ids : withAncestors(store, ids);
    const sent = this.#open('encode');
    try {
      const now = new Set<string>();
      const values = encodeValues(store, 'encode', layouts, filter, view).filter((value) => {
        const text = JSON.stringify(value);
        return now.add(text) && !sent.has(text);
      });
      const full = this.#last === undefined;
      const restructured = baseline.outdated || this.#narrowed || !!view;
      this.#narrowed = !!view;
      if (view) sectionCodec.selectAmong(filter, view);
      if (restructured) this.#count = view?.size ?? select(store, filter);
      const left = restructured ? sectionCodec.packIds(baseline.renew()) : [];
      const changes = sectionCodec.packChanges(this.#columns, baseline, this.#count, restructured, full);
      const [bytes, checksum] = seal(this.#last ?? 0, full ? [values, ...introduction(layouts)] : [values], [
        ...left,
        ...changes,
      ]);
      this.#sent = now;
      this.#last = checksum;
      return bytes;
    } catch (error) {
      this.restart();
      throw error;
    }
  }

  restart(): void {
    this.#open('restart').clear();
    this.#baseline.clear();
    this.#last = undefined;
  }

  dispose(): void {
    this.#baseline.clear();
    this.#sent = undefined;
  }
}

brandOpaque(LiveSender, 'a sender');

/**
 * Makes the sender for one client, whose {@link mirror} applies its messages. The query picks the entities. Each is sent
 * with those of the components that it has, its parent, its place among the children and its `Disabled` tag.
 * @throws `INVALID_ARGUMENT` for a local component.
 */
export function replicate(query: Query, options: ReplicationOptions): Sender {
  const { store, filter } = LiveQuery.insideOf('replicate', query);
  return new LiveSender(store, filter, replicatedIn('replicate', store, options));
}
