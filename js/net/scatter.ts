// The receiving side of src/net/scatter.h, which replication and states share. None of it runs hooks.
import type { ComponentChange } from '../core/internal.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import type { IdMap } from './id-map.js';
import { ENTERED, type Protocol } from './protocol.js';
import { EMPTY_SECTION, type ScratchSection, type Section, type SectionCodec } from './sections.js';

/** Writes a message's sections into a world whose entities exist already. */
export class Scatterer {
  constructor(
    private readonly codec: SectionCodec,
    private readonly protocol: Protocol,
    /** Without one, ids are the same at both ends. */
    private readonly idMap?: IdMap,
  ) {}

  /**
   * Adds components, and writes their columns and the hierarchy. As it goes, it lists in `additions` who has gained
   * what, so that is right even if it throws. It leaves out the removals.
   */
  scatter(sections: readonly (Section | undefined)[], additions: ComponentChange[] = []): void {
    for (const [number, section] of sections.entries()) {
      if (!section) continue;
      const type = this.protocol.sectionTypes[number];
      switch (type.kind) {
        case 'gained':
          additions.push({ layout: type.layout, ids: this.addComponent(section, type.layout) });
          break;
        case 'field':
          this.writeField(section, type.layout, type.field);
          break;
        case 'parents':
          this.writeParents(section);
          break;
        case 'order':
          this.writeOrder(section);
          break;
      }
    }
  }

  /** The components that the message says its entities have lost. */
  listedRemovals(sections: readonly (Section | undefined)[]): ComponentChange[] {
    const removals: ComponentChange[] = [];
    for (const [number, section] of sections.entries()) {
      const type = this.protocol.sectionTypes[number];
      if (!section || type.kind !== 'lost') continue;
      removals.push({ layout: type.layout, ids: this.withLocal(section, 'plain', (local) => local.copyIds()) });
    }
    return removals;
  }

  /** For a full message, which lists only what its entities have: the components that they have here besides. */
  impliedRemovals(sections: readonly (Section | undefined)[]): ComponentChange[] {
    const { world, calls, call } = this.codec;
    const removals: ComponentChange[] = [];
    // Each selection is freed with the section before it.
    this.withLocal(sections[ENTERED] ?? EMPTY_SECTION, 'plain', (entered) => {
      const inMessage = world.createSubset(call);
      world.includeInSubset(inMessage, entered.idsAddress, entered.count);
      for (const [number, type] of this.protocol.sectionTypes.entries()) {
        if (type.kind !== 'gained') continue;
        this.withLocal(sections[number] ?? EMPTY_SECTION, 'plain', ({ address }) => {
          const unlisted = calls.selectUnlisted(address, world.storeAddress, inMessage, world.numberOf(type.layout));
          if (unlisted === 0) throw world.outOfMemory(call);
          if (world.selectedCount(unlisted) > 0)
            removals.push({ layout: type.layout, ids: world.listSelected(unlisted) });
        });
      }
    });
    return removals;
  }

  /** Uses a copy of the section that has this world's ids. */
  private withLocal<T>(section: Section, values: 'ids' | 'plain', use: (local: ScratchSection) => T): T {
    return this.codec.withCopy(section, (copy) => {
      this.idMap?.localizeAt(copy.idsAddress, copy.count);
      if (values === 'ids') this.idMap?.localizeAt(copy.valuesAddress, copy.count);
      return use(copy);
    });
  }

  /** Returns the entities that lacked it. */
  private addComponent(section: Section, layout: Layout): Uint32Array {
    const { world, calls, call } = this.codec;
    const lacking = this.withLocal(section, 'plain', (local) => {
      calls.keepLacking(local.address, world.storeAddress, world.numberOf(layout));
      return local.copyIds();
    });
    // The entities of a state must stay in their rows.
    if (this.idMap) world.addWithoutHooks(call, lacking, layout);
    else world.prepareAdd(call, lacking, layout)();
    return lacking;
  }

  private writeField(section: Section, layout: Layout, field: Field): void {
    const { world, calls } = this.codec;
    this.withLocal(section, field.kind === 'ref' ? 'ids' : 'plain', ({ address }) =>
      calls.scatterField(address, world.storeAddress, world.numberOf(layout), field.index),
    );
  }

  private writeParents(section: Section): void {
    const { world, calls, call } = this.codec;
    const isDone = this.withLocal(section, 'ids', ({ address }) => calls.scatterParents(address, world.storeAddress));
    if (!isDone) throw world.outOfMemory(call);
  }

  private writeOrder(section: Section): void {
    const { world, calls } = this.codec;
    this.withLocal(section, 'ids', ({ address }) => calls.scatterOrder(address, world.storeAddress));
  }
}
