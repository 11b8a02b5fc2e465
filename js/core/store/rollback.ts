// What a snapshot holds, and going back to it.
import { branchFrom, lastIdSharedWith, type Moment, presentBranch } from './lineage.js';
import { LocalState, listIdsWithLocal } from './local-state.js';
import { finishReset, undoOnFailure } from './reset.js';
import { StateCopy } from './state-copy.js';
import type { Store } from './store.js';

const NO_IDS: Uint32Array = new Uint32Array(0);

export class RestorePoint implements Moment {
  readonly copy = new StateCopy(this.store);
  branch = presentBranch(this.store);
  lastId = 0;
  private hasLocal = false;
  /** The entities that have a local component in the copy. */
  private idsWithLocal = NO_IDS;
  /** From these two, C can tell how much memory it may take to put local components into the copy's state. */
  private heapReach = 0;
  private pagesEnd = 0;
  private keeperCopy: unknown;

  constructor(readonly store: Store) {}

  capture(): void {
    const { store } = this;
    this.copy.capture('snapshot', true);
    this.branch = presentBranch(store);
    this.lastId = store.lastId;
    this.hasLocal = store.core.localInUse();
    this.idsWithLocal = this.hasLocal ? listIdsWithLocal(store) : NO_IDS;
    this.heapReach = store.core.heapReach();
    this.pagesEnd = store.core.pagesEnd();
    this.keeperCopy = store.handles.keeper?.capture();
  }

  /** A reset to the copy's state, but for what is local. It fails only if that does not fit, and then changes nothing. */
  restore(): void {
    const { store } = this;
    const keepsEveryId = this.branch.next === undefined && this.lastId === store.lastId;
    if (this.hasLocal || store.core.localInUse()) this.restoreKeepingLocal();
    else this.copy.restore(true);
    if (!keepsEveryId) branchFrom(store, this);
    finishReset(store, this.keeperCopy);
  }

  private restoreKeepingLocal(): void {
    const { store } = this;
    const local = new LocalState(store, lastIdSharedWith(this), this.idsWithLocal);
    const replace = (): void => {
      this.copy.restore(true);
      local.putBack();
    };
    // Being able to undo takes a copy of the whole world, so only one that is nearly full pays for it.
    if (store.core.reserveForLocal(this.heapReach, this.pagesEnd)) replace();
    else undoOnFailure(store, 'restore', replace);
  }
}
