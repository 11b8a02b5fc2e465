// The calls to C that `redefine` needs. They run no hooks and leave JavaScript values alone.
import { ExchangeWord, PartBits, Reserved, SignatureWord } from '../../../wasm/abi.js';
import { EVERYTHING } from '../../schema/terms.js';
import type { ComponentRecord } from './record.js';
import { removeFromMatches } from './remove.js';
import type { Store } from './store.js';

/** Adds a component that only `defineInCore` has defined, to an entity or to WORLD_ID. */
export function addUnregistered(store: Store, record: ComponentRecord, id: number, numbers: readonly number[]): void {
  const { core, staging } = store;
  staging.forget();
  core.exchange[ExchangeWord.TO_ADD + SignatureWord.PART_COUNT] = 1;
  core.exchange[ExchangeWord.TO_ADD + SignatureWord.PARTS] = (record.number << PartBits.SHIFT) | PartBits.HAS_VALUES;
  core.f64.set(numbers, staging.valuesAt);
  const status = core.add(id);
  if (status < 0) throw core.exhausted('redefine', status);
}

/** Takes the component off every entity, and removes its resource. */
export function removeEverywhere(store: Store, record: ComponentRecord): void {
  removeFromMatches(store, EVERYTHING, record);
  store.core.remove(Reserved.WORLD_ID, record.number);
}
