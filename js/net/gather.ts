// The sending side of src/net/gather.h, which replication and states share.
import { ALL_SELECTED, BaselineSet } from '../watch/baseline.js';
import { type Protocol, type SectionType, valueBytesOf } from './protocol.js';
import type { SectionCodec } from './sections.js';

/** With fewer entities than this, a segment is compared faster a cell at a time. */
const DENSE_FROM = 6;

/**
 * What a message has to cover.
 * - `fields`: only values, because no entity has come, gone, or changed its components or its parent.
 * - `changes`: all that differs from the baseline.
 * - `full`: that, and which new entities have no parent, because the receiver may know them from before.
 */
export type Coverage = 'fields' | 'changes' | 'full';

/** Compares the world with a baseline of what has been sent, and packs the differences. */
export class Gatherer {
  readonly baseline: BaselineSet;
  private readonly widestValue: number;

  constructor(
    private readonly codec: SectionCodec,
    private readonly protocol: Protocol,
  ) {
    this.baseline = new BaselineSet(codec.world, codec.call, protocol.baselineShapes, DENSE_FROM);
    this.widestValue = protocol.sectionTypes.reduce((widest, type) => Math.max(widest, valueBytesOf(type)), 0);
  }

  /**
   * The bytes of each section that is not empty. It brings the baselines up to date. `removed` is what their `renew` has
   * returned.
   */
  gather(coverage: Coverage, removed: readonly (Uint32Array | undefined)[] = []): Uint8Array[] {
    const { codec, baseline } = this;
    const packed: Uint8Array[] = [];
    codec.withRoom(baseline.entityCount, this.widestValue, (section) => {
      const view = baseline.addressOf(ALL_SELECTED);
      for (const [number, type] of this.protocol.sectionTypes.entries()) {
        if (coverage === 'fields' && type.kind !== 'field') continue;
        if (type.kind === 'opening' || type.kind === 'lost') {
          const ids = removed[type.kind === 'lost' ? type.baseline : ALL_SELECTED];
          if (ids) packed.push(codec.withIds(ids, (list) => codec.pack(list, number, 0)));
        } else {
          this.fill(section.address, view, type, coverage === 'full');
          if (section.count > 0) packed.push(codec.pack(section, number, valueBytesOf(type)));
        }
      }
    });
    if (coverage !== 'fields') baseline.clearMarks();
    return packed;
  }

  private fill(section: number, view: number, type: SectionType, isFull: boolean): void {
    const { calls, world, call } = this.codec;
    const store = world.storeAddress;
    switch (type.kind) {
      case 'entered':
        calls.gatherNew(section, view);
        break;
      case 'gained':
        calls.gatherNew(section, this.baseline.addressOf(type.baseline));
        break;
      case 'field': {
        const baseline = this.baseline.addressOf(type.baseline);
        calls.gatherField(section, store, view, baseline, type.offset, world.numberOf(type.layout), type.field.index);
        break;
      }
      case 'parents':
        calls.gatherParents(section, store, view, type.offset, isFull);
        break;
      case 'order':
        if (!calls.gatherOrder(section, store, view, type.offset)) throw world.outOfMemory(call);
        break;
    }
  }
}
