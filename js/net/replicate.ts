import { checkArguments, toIdArray } from '../base/arguments.js';
import { brandOpaque } from '../base/brand.js';
import { invalid } from '../base/errors.js';
import type { MaybeId } from '../base/ids.js';
import { type Internals, openQuery, type Query } from '../core/internal.js';
import type { Filter } from '../schema/terms.js';
import { seal } from './envelope.js';
import { Gatherer } from './gather.js';
import { type Protocol, type ReplicationOptions, replicationProtocol } from './protocol.js';
import { SectionCodec } from './sections.js';
import { ValueSender } from './value-sender.js';
import { ListView, QueryView, type View } from './view.js';

/** What {@link replicate} returns. It remembers what one client has been sent. */
export interface Sender {
  /**
   * The next message. The first has everything, and the others what has changed. With `ids`, only those of them and of
   * their ancestors that match the query are in view. Every message must be delivered, in order.
   *
   * Its time follows the number of entities in view, all the children of those, and the size of their data fields. A
   * data field that differs is sent whole, with two exceptions, which the client changes in place: an object that is
   * shared is sent once and again when it changes, and a typed array of 32 elements or more sends only the stretches
   * that have changed.
   * @throws `NOT_SERIALIZABLE`, `OUT_OF_MEMORY` or `MEMORY_PINNED`, after which the next message has everything.
   */
  encode(ids?: Iterable<MaybeId>): Uint8Array<ArrayBuffer>;
  /** Makes the next message have everything. */
  restart(): void;
  /** Frees the sender's copy at once. Using it afterwards throws `INVALID_ARGUMENT`. */
  dispose(): void;
}

const ENCODE = 'encode';

class LiveSender implements Sender {
  readonly #filter: Filter;
  readonly #protocol: Protocol;
  readonly #codec: SectionCodec;
  readonly #gatherer: Gatherer;
  readonly #everyMatch: View;
  readonly #values: ValueSender;
  /** The checksum of the last message. Undefined if the next is to be a full one. */
  #lastChecksum: number | undefined;
  #lastViewWasEveryMatch = false;
  #disposed = false;

  constructor(world: Internals, filter: Filter, protocol: Protocol) {
    this.#filter = filter;
    this.#protocol = protocol;
    this.#codec = new SectionCodec(world, ENCODE);
    this.#gatherer = new Gatherer(this.#codec, protocol);
    this.#values = new ValueSender(ENCODE, world, protocol.layouts);
    this.#everyMatch = new QueryView(world, filter);
  }

  encode(ids?: Iterable<MaybeId>): Uint8Array<ArrayBuffer> {
    checkArguments(ENCODE, arguments, 1, 'pass the ids as one list');
    const view = ids === undefined ? this.#everyMatch : new ListView(this.#codec, this.#filter, toIdArray(ENCODE, ids));
    this.#checkNotDisposed(ENCODE);
    try {
      const values = this.#values.changes(view);
      const isFull = this.#lastChecksum === undefined;
      const sections = this.#changedSections(view, isFull);
      const components = isFull ? this.#protocol.componentHashes() : undefined;
      const { bytes, checksum } = seal(this.#lastChecksum ?? 0, { values, components }, sections);
      this.#lastChecksum = checksum;
      return bytes;
    } catch (error) {
      // Some of what is remembered as sent never will be.
      this.#forget();
      throw error;
    }
  }

  #changedSections(view: View, isFull: boolean): Uint8Array[] {
    const gatherer = this.#gatherer;
    const isEveryMatch = view === this.#everyMatch;
    if (isEveryMatch && this.#lastViewWasEveryMatch && !gatherer.baseline.outdated) return gatherer.gather('fields');

    this.#lastViewWasEveryMatch = isEveryMatch;
    const removed = view.withSelection((selection) => gatherer.baseline.renew(selection));
    return gatherer.gather(isFull ? 'full' : 'changes', removed);
  }

  restart(): void {
    checkArguments('restart', arguments, 0);
    this.#checkNotDisposed('restart');
    this.#forget();
  }

  dispose(): void {
    checkArguments('dispose', arguments, 0);
    this.#forget();
    this.#disposed = true;
  }

  #forget(): void {
    this.#values.clear();
    this.#gatherer.baseline.clear();
    this.#lastChecksum = undefined;
  }

  #checkNotDisposed(call: string): void {
    if (this.#disposed) throw invalid(`${call}: this sender has been disposed; make a new one with replicate()`);
  }
}

brandOpaque(LiveSender, 'a sender');

/**
 * Makes the sender for one client, whose {@link mirror} applies its messages. The query picks the entities. Each is sent
 * with those of the components that it has, its parent, its place among the children and whether it is disabled.
 *
 * A disabled entity stays on the client only if the query has `includeDisabled()`. One that is disabled by a parent
 * that the client lacks has the `Disabled` tag there, for as long as that lasts. If a reset gives an id to another
 * entity, the client sees one entity whose values have changed.
 *
 * The sender keeps a copy of what is in view: about 13 bytes for each entity, and for each of its listed components 5
 * bytes plus the size of the fields. Entities that are scattered through storage take more.
 * @throws `INVALID_ARGUMENT` for a local component.
 */
export function replicate(query: Query, options: ReplicationOptions): Sender {
  checkArguments('replicate', arguments, 2, 'list the components in the options');
  const { world, filter } = openQuery('replicate', query);
  return new LiveSender(world, filter, replicationProtocol('replicate', world, options));
}
