import { Source } from '../../wasm/abi.js';
import { brandOpaque } from '../base/brand.js';
import { busy } from '../base/errors.js';
import { isId, type MaybeId } from '../base/ids.js';
import { withCursor } from '../core/store/cursor.js';
import { destroyMany } from '../core/store/destroy.js';
import { HookDispatch } from '../core/store/hooks.js';
import { fireOnAdd } from '../core/store/pending-write.js';
import { ComponentRecord } from '../core/store/record.js';
import { listHolders } from '../core/store/referrers.js';
import { removeWithHooks } from '../core/store/remove.js';
import { listIds } from '../core/store/select.js';
import { spawnMany } from '../core/store/spawn.js';
import type { Store } from '../core/store/store.js';
import { storeOf, type World } from '../core/world/world.js';
import { defineComponent, layoutOf } from '../schema/component.js';
import { ref, u32 } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { having } from '../schema/terms.js';
import { checkComponents, refusal, unseal } from './envelope.js';
import {
  ENTERED,
  OPENING,
  type ReplicationOptions,
  replicatedIn,
  type SectionType,
  sectionTypesOf,
} from './protocol.js';
import { type Gains, writeSections } from './receive.js';
import { NO_SECTION, type Section, SectionCodec, secretFactor } from './sections.js';
import { decodeValues, writeValues } from './values.js';

/** What {@link mirror} returns. */
export interface Receiver {
  /**
   * Brings the world up to date with a sender's next message, or with any full one.
   * @throws `INVALID_MESSAGE`, having changed nothing; `WORLD_BUSY` in a hook; `OUT_OF_MEMORY` or `MEMORY_PINNED`, after
   * which it takes only a full message.
   */
  apply(bytes: Uint8Array | ArrayBuffer): void;
  /** This world's id for one of the sender's entities, or `null`. */
  localId(remoteId: MaybeId): number | null;
  /** The sender's id for a mirrored entity, or `null`. */
  remoteId(localId: MaybeId): number | null;
}

const CALL = 'apply';

class LiveReceiver implements Receiver {
  readonly #layouts: readonly Layout[];
  readonly #columns: readonly SectionType[];
  readonly #sectionCodec: SectionCodec;
  /**
   * The hidden component of this receiver's entities. No registry has it. It holds the sender's id, and the same times a
   * secret factor, so that a sender cannot choose ids that are slow to look up.
   */
  readonly #remote: ComponentRecord;
  /** The checksum of the last message, unless that was left half applied, and the world's epoch then. */
  #last: number | undefined;
  #epoch = 0;
  /** Those who are owed `onAdd`. What a half-applied message added waits here for the full one. */
  #gains: Gains = [];

  constructor(store: Store, layouts: readonly Layout[]) {
    const layout = layoutOf(
      CALL,
      defineComponent('Remote', { id: u32(), scrambled: ref({ onDead: 'clear' }) }, { local: true }),
    );
    this.#remote = new ComponentRecord(layout, store);
    store.records[layout.index] = this.#remote;
    this.#layouts = layouts;
    this.#columns = sectionTypesOf(layouts);
    this.#sectionCodec = new SectionCodec(store, CALL, secretFactor(), this.#remote);
  }

  /** Spawns an entity for each of the sender's ids that has none. */
  #admit({ ids }: Section): void {
    const [sectionCodec, remote] = [this.#sectionCodec, this.#remote];
    const { store } = sectionCodec;
    const { layout } = remote;
    const known = sectionCodec.localize(ids);
    const fresh = ids.filter((_, i) => known[i] === 0);
    store.defineInCore(CALL, remote);
    remote.defined = true;
    const spawned = spawnMany(store, fresh.length, [layout.schema]);
    for (const [i, { buffer }] of [fresh, fresh.map((id) => Math.imul(id, sectionCodec.factor))].entries()) {
      sectionCodec.writeField({ ids: spawned, cells: new Uint8Array(buffer) }, remote.number, layout.columns[i], true);
    }
  }

  /** For a full message: the mirrored entities that it lacks. */
  #others({ ids }: Section): Uint32Array {
    const { store } = this.#sectionCodec;
    const { layout } = this.#remote;
    const staying = new Set(this.#sectionCodec.localize(ids));
    return listIds(store, having(layout)).filter((id) => !staying.has(id));
  }

  apply(bytes: Uint8Array | ArrayBuffer): void {
    const [sectionCodec, columns] = [this.#sectionCodec, this.#columns];
    const { store } = sectionCodec;
    const { epoch, depth, clock } = store.hooks;
    if (depth > 0) throw busy(CALL, 'a hook');
    const { checksum, follows, preface, sections: packed } = unseal(CALL, bytes);
    const [encoded, full, componentHashes, lastId] = preface;
    if (lastId !== undefined) throw refusal(CALL, 'this is from exportState(); pass it to importState()');
    if (full) checkComponents(CALL, componentHashes, this.#layouts);
    else if (follows !== this.#last || epoch !== this.#epoch) {
      throw refusal(
        CALL,
        'a message was missed or repeated, or this world was reset or ran out of memory; restart() the sender',
      );
    }
    const values = decodeValues(CALL, this.#layouts, encoded);
    const sections = sectionCodec.unpack(columns, packed);
    const records = columns.map(({ layout }) => layout && store.recordOf(layout));

    if (epoch !== this.#epoch) this.#gains = [];
    this.#last = undefined;
    this.#epoch = epoch;
    const dispatch = new HookDispatch(store.hooks);
    if (sections[ENTERED]) this.#admit(sections[ENTERED]);
    writeSections(sectionCodec, columns, sections, this.#gains);
    writeValues(sectionCodec, values);
    const localsIn = (number: number): Uint32Array => sectionCodec.localize((sections[number] ?? NO_SECTION).ids);
    const left = full ? this.#others(sections[ENTERED] ?? NO_SECTION) : localsIn(OPENING);
    const losses = columns.flatMap(({ source }, i) =>
      source === Source.LOST && sections[i] ? { record: records[i] as ComponentRecord, ids: localsIn(i) } : [],
    );
    this.#last = checksum;

    // Nothing from here on needs memory. No mirrored ref points at those who have left any longer, so they go last.
    for (const { record, ids } of losses) for (const id of ids) removeWithHooks(store, dispatch, id, record);
    try {
      if (dispatch.live) destroyMany(store, left);
    } catch (error) {
      dispatch.fail(error);
    }
    for (const [layout, ids] of this.#gains.splice(0))
      fireOnAdd(store, dispatch, ids, () => [store.recordOf(layout)], clock);
    dispatch.finish();
  }

  localId(remoteId: MaybeId): number | null {
    const { core } = this.#sectionCodec.store;
    const { number } = this.#remote;
    return (isId(remoteId) && listHolders(core, Math.imul(remoteId, this.#sectionCodec.factor), number, 1)[0]) || null;
  }

  remoteId(localId: MaybeId): number | null {
    const { layout } = this.#remote;
    return isId(localId)
      ? withCursor(this.#sectionCodec.store, localId, layout, (at) => at.read(layout.columns[0]) as number)
      : null;
  }
}

brandOpaque(LiveReceiver, 'a receiver');

/**
 * Makes the receiver for the messages of a {@link replicate} sender. It spawns entities with ids of this world's own,
 * and leaves other entities and unlisted components alone.
 * @throws `INVALID_ARGUMENT` for a local component.
 */
export function mirror(world: World, options: ReplicationOptions): Receiver {
  const store = storeOf('mirror', world);
  return new LiveReceiver(store, replicatedIn('mirror', store, options));
}
