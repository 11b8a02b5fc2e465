// Adding to one entity, which may move it to a page of its own kind (src/core/relocation.h).
import { Reserved, Status } from '../../../wasm/abi.js';
import { Loop } from './loop.js';
import type { Store } from './store.js';

function moveAndAdd(store: Store, id: number): Status {
  const { core, handles } = store;
  if (Loop.mayVisit(store, id)) return core.add(id);
  const before = core.handleOf(id);
  const status = core.moveAndAdd(id);
  const after = core.handleOf(id);
  if (before !== Reserved.HANDLE_NONE && before !== after) {
    handles.fill(after, handles.objects[before], handles.jsValues[before]);
    handles.release(before);
  }
  return status;
}

/** Adds the staged parts. Runs no hooks. */
export function addOrMove(store: Store, id: number): Status {
  const status = store.core.addUnlessWasteful(id);
  return status === Status.WASTEFUL ? moveAndAdd(store, id) : status;
}
