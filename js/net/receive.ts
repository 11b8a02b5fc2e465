// The part of applying a message that a state and replication share.
import { Source } from '../../wasm/abi.js';
import { invalid } from '../base/errors.js';
import { addWithoutHooks } from '../core/store/add.js';
import { PendingWrite } from '../core/store/pending-write.js';
import type { Layout } from '../schema/layout.js';
import type { SectionType } from './protocol.js';
import type { Section, SectionCodec } from './sections.js';

export type Gains = [Layout, Uint32Array][];

/** Adds components, and writes their columns and the hierarchy. Runs no hooks, but adds to `gains` who has gained what. */
export function writeSections(
  sectionCodec: SectionCodec,
  columns: readonly SectionType[],
  sections: readonly Section[],
  gains: Gains = [],
): void {
  const { store, call } = sectionCodec;
  for (const [number, { source, layout, field }] of columns.entries()) {
    const section = sections[number];
    if (!section) continue;
    if (source === Source.PARENT || source === Source.ORDER) sectionCodec.writeFamilies(source, section);
    if (layout && field) sectionCodec.writeField(section, store.numberOf(layout), field);
    if (!layout || source !== Source.GAINED) continue;
    const ids = sectionCodec.lacking(section, store.numberOf(layout));
    const write = new PendingWrite(store, call, [layout.schema]).runFactories(ids.length);
    if (write.hasJsValues && !ids.every(store.isAlive, store))
      throw invalid(`${call}: a factory of ${layout.name} has destroyed entities; do that elsewhere`);
    addWithoutHooks(store, call, ids, write);
    gains.push([layout, ids]);
  }
}
