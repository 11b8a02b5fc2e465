// The sending side of src/net/gather.h, which replication and states share.
import { Baseline } from '../watch/baseline.js';
import { type Protocol, type SectionType, valueBytesOf } from './protocol.js';
import type { SectionCodec } from './sections.js';

/** With fewer entities than this, a segment is compared faster a cell at a time. */
const DENSE_FROM = 6;

/**
 * What a message has to cover.
 * - `fields`: only values, because no entity has come, gone, or changed its components or its parent.
 * - `changes`: all that differs from the baseline.
 * - `full`: that, and what each new entity lacks, because the receiver may know it from before.
 */
export type Coverage = 'fields' | 'changes' | 'full';

/** Compares the world with a baseline of what has been sent, and packs the differences. */
export class Gatherer {
  readonly baseline: Baseline;
  private readonly widestValue: number;

  constructor(
    private readonly codec: SectionCodec,
    private readonly protocol: Protocol,
  ) {
    this.baseline = new Baseline(codec.world, codec.call, protocol.baselineColumns, DENSE_FROM);
    this.widestValue = protocol.sectionTypes.reduce((widest, type) => Math.max(widest, valueBytesOf(type)), 0);
  }

  /** The bytes of each section that is not empty, other than the opening one. It brings the baseline up to date. */
  gather(coverage: Coverage): Uint8Array[] {
    const { codec } = this;
    const packed: Uint8Array[] = [];
    codec.withRoom(this.baseline.entityCount, this.widestValue, (section) => {
      for (const [number, type] of this.protocol.sectionTypes.entries()) {
        if (type.kind === 'opening' || (coverage === 'fields' && type.kind !== 'field')) continue;
        this.fill(section.address, type, coverage === 'full');
        if (section.count > 0) packed.push(codec.pack(section, number, valueBytesOf(type)));
      }
    });
    return packed;
  }

  private fill(section: number, type: SectionType, isFull: boolean): void {
    const { calls, world } = this.codec;
    const store = world.storeAddress;
    const baseline = this.baseline.address;
    const offset = 'column' in type ? this.baseline.offsetOf(type.column) : 0;
    switch (type.kind) {
      case 'entered':
        calls.gatherEntered(section, baseline);
        break;
      case 'lost':
        calls.gatherLost(section, store, baseline, offset, world.numberOf(type.layout), isFull);
        break;
      case 'gained':
        calls.gatherGained(section, store, baseline, offset, world.numberOf(type.layout));
        break;
      case 'field':
        calls.gatherField(section, store, baseline, offset, world.numberOf(type.layout), type.field.index);
        break;
      case 'parents':
        calls.gatherParents(section, store, baseline, offset, isFull);
        break;
      case 'order':
        calls.gatherOrder(section, store, baseline, offset);
        break;
    }
  }
}
