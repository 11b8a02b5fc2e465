// TRANSITIONAL: for the entries that do not use js/core/internal.ts yet.
import type { Filter } from '../../schema/terms.js';
import { select as selectInScratch } from './selection.js';
import type { Store } from './store.js';

export const select = (store: Store, filter: Filter): number =>
  store.core.keepSelection(selectInScratch(store, filter));
