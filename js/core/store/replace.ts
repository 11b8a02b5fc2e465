// The calls to C that `redefine` needs. They run no hooks and leave held values alone.
import { ExchangeWord, PartBits, Reserved, SignatureWord } from '../../../wasm/abi.js';
import { EVERYTHING } from '../../schema/terms.js';
import type { ComponentRecord } from './record.js';
import { select } from './select.js';

/** Gives C a definition that the registry need not have yet. */
export function defineUnregistered(record: ComponentRecord): void {
  // The room for staged values may move.
  record.store.forgetDefinitions();
  record.core.granted('redefine', record.define());
}

/** Adds a component that `defineUnregistered` has defined, to an entity or to WORLD_ID. */
export function addUnregistered({ core, number }: ComponentRecord, id: number, numbers: readonly number[]): void {
  core.exchange[ExchangeWord.TO_ADD + SignatureWord.PART_COUNT] = 1;
  core.exchange[ExchangeWord.TO_ADD + SignatureWord.PARTS] = (number << PartBits.SHIFT) | PartBits.HAS_VALUES;
  core.f64.set(numbers, core.valuesAddress() >>> 3);
  const status = core.add(id);
  if (status < 0) throw core.exhausted('redefine', status);
}

/** Takes the component off every entity, and removes its resource. */
export function removeEverywhere({ store, core, number }: ComponentRecord): void {
  select(store, EVERYTHING);
  core.removeSelected(number);
  core.remove(Reserved.WORLD_ID, number);
}
