import { checkArguments, checkOneId, ONE_EACH } from '../base/arguments.js';
import { brandOpaque } from '../base/brand.js';
import { busy, invalid } from '../base/errors.js';
import { isId, type MaybeId } from '../base/ids.js';
import { type ComponentChange, type Internals, internalsOf, type World } from '../core/internal.js';
import { type Envelope, invalidMessage, unseal } from './envelope.js';
import { writeValues } from './field-values.js';
import { IdMap } from './id-map.js';
import { ENTERED, OPENING, type Protocol, type ReplicationOptions, replicationProtocol } from './protocol.js';
import { Scatterer } from './scatter.js';
import { EMPTY_SECTION, SectionCodec } from './sections.js';
import { ValueReceiver } from './value-receiver.js';

/** What {@link mirror} returns. */
export interface Receiver {
  /**
   * Brings the world up to date with a sender's next message, or with any full one.
   *
   * Hooks run once all the message's values are in: first those for what has gone, and then `onAdd`. A full message
   * keeps the local ids of the entities that are already mirrored, and destroys the mirrored ones that it lacks.
   * @throws `INVALID_MESSAGE`, having changed nothing; `WORLD_BUSY` in a hook; `OUT_OF_MEMORY` or `MEMORY_PINNED`, after
   * which it takes only a full message.
   */
  apply(bytes: Uint8Array | ArrayBuffer): void;
  /** This world's id for one of the sender's entities, or `null`. */
  localId(remoteId: MaybeId): number | null;
  /** The sender's id for a mirrored entity, or `null`. */
  remoteId(localId: MaybeId): number | null;
  /** Destroys the mirrored entities, with their hooks. The resources stay. `apply` then throws `INVALID_ARGUMENT`. */
  dispose(): void;
}

const APPLY = 'apply';

class LiveReceiver implements Receiver {
  readonly #world: Internals;
  readonly #protocol: Protocol;
  readonly #codec: SectionCodec;
  readonly #idMap: IdMap;
  readonly #scatterer: Scatterer;
  readonly #values: ValueReceiver;
  /** The checksum of the last message. Undefined before the first, and after one that was left half applied. */
  #lastChecksum: number | undefined;
  /** The world's counter at the last message. */
  #resets = 0;
  /** The additions whose `onAdd` has yet to run. Those of a half-applied message wait here for the full one. */
  #additions: ComponentChange[] = [];
  #disposed = false;

  constructor(world: Internals, protocol: Protocol) {
    this.#world = world;
    this.#protocol = protocol;
    this.#codec = new SectionCodec(world, APPLY);
    this.#idMap = new IdMap(this.#codec);
    this.#scatterer = new Scatterer(this.#codec, protocol, this.#idMap);
    this.#values = new ValueReceiver(APPLY, protocol.layouts);
  }

  apply(bytes: Uint8Array | ArrayBuffer): void {
    checkArguments(APPLY, arguments, 1, 'apply one message at a time');
    if (this.#disposed) throw invalid(`${APPLY}: this receiver has been disposed; make a new one with mirror()`);
    const world = this.#world;
    const idMap = this.#idMap;
    if (world.hookIsRunning) throw busy(APPLY, 'a hook');
    const envelope = unseal(APPLY, bytes);
    this.#checkAcceptable(envelope);
    const isFull = envelope.preface.components !== undefined;
    const incoming = this.#values.read(envelope.preface.values, isFull);
    const sections = this.#codec.unpack(this.#protocol, envelope.sections);
    // This throws for a definition that has been replaced, so it comes before any change.
    for (const layout of this.#protocol.layouts) world.numberOf(layout);

    if (this.#resets !== world.counters.resets) this.#additions = [];
    this.#resets = world.counters.resets;
    this.#lastChecksum = undefined;
    const entered = sections[ENTERED] ?? EMPTY_SECTION;
    if (entered.ids.length > 0) idMap.spawnMissing(entered.ids);
    this.#scatterer.scatter(sections, this.#additions);
    writeValues(APPLY, world, incoming.accept(), idMap);
    const left = isFull ? idMap.others(entered.ids) : idMap.localIds((sections[OPENING] ?? EMPTY_SECTION).ids);
    const removals = isFull ? this.#scatterer.impliedRemovals(sections) : this.#scatterer.listedRemovals(sections);
    this.#lastChecksum = envelope.checksum;

    // Nothing from here on needs memory. No mirrored ref points at those that have left any longer, so destroying them
    // sets off no cascade among the mirrored entities.
    const additions = this.#additions.splice(0);
    const factoryHasReset = this.#resets !== world.counters.resets;
    if (!factoryHasReset) world.finishBatch({ removals, destroyed: left, additions });
  }

  /** Throws unless it is a full message with our components, or the one that follows the last. */
  #checkAcceptable({ follows, preface }: Envelope): void {
    if (preface.state) throw invalidMessage(APPLY, 'these bytes are from exportState(); pass them to importState()');
    if (preface.components) {
      this.#protocol.checkComponents(APPLY, preface.components);
      return;
    }
    const remedy = 'call restart() on the sender, so that its next message is a full one';
    if (this.#lastChecksum !== undefined && this.#resets !== this.#world.counters.resets) {
      throw invalidMessage(APPLY, `this world has been reset since the last message; ${remedy}`);
    }
    if (follows !== this.#lastChecksum) {
      throw invalidMessage(APPLY, `a message was missed or repeated, or the last one ran out of memory; ${remedy}`);
    }
  }

  localId(remoteId: MaybeId): number | null {
    checkArguments('localId', arguments, 1, ONE_EACH);
    checkOneId('localId', remoteId);
    return isId(remoteId) ? this.#idMap.localId(remoteId) || null : null;
  }

  remoteId(localId: MaybeId): number | null {
    checkArguments('remoteId', arguments, 1, ONE_EACH);
    checkOneId('remoteId', localId);
    return isId(localId) ? this.#idMap.remoteId(localId) || null : null;
  }

  dispose(): void {
    checkArguments('dispose', arguments, 0);
    this.#disposed = true;
    this.#additions = [];
    this.#values.clear();
    try {
      this.#world.finishBatch({ removals: [], destroyed: this.#idMap.all(), additions: [] });
    } finally {
      // Until now a hook could ask for an entity's remote id.
      this.#idMap.clear();
    }
  }
}

brandOpaque(LiveReceiver, 'a receiver');

/**
 * Makes the receiver for the messages of a {@link replicate} sender. It spawns entities with ids of this world's own,
 * and leaves other entities and unlisted components alone.
 *
 * It leaves `onDead` to the server: when a target leaves the view, the mirrored entities that point at it stay as they
 * are, though the client's own entities follow their `onDead`. Its pairs of ids take about 26 bytes each and are part
 * of the world's state, so a restore brings them back. If a receiver is dropped without `dispose()`, its entities stay.
 * @throws `INVALID_ARGUMENT` for a local component.
 */
export function mirror(world: World, options: ReplicationOptions): Receiver {
  checkArguments('mirror', arguments, 2, 'list the components in the options');
  const target = internalsOf('mirror', world);
  return new LiveReceiver(target, replicationProtocol('mirror', target, options));
}
