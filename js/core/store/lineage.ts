// Which ids mean the same entities in two states of one world. After a reset the world issues ids again, so an id that
// is alive both now and in a snapshot may belong to two entities that have nothing to do with each other.
import type { Store } from './store.js';

/**
 * A stretch of a world's history in which no id was issued twice. Branches form a tree whose links all lead to the
 * present one, so a branch is collected once no snapshot needs it.
 */
class Branch {
  /** The next branch on the way to the present. */
  next: Branch | undefined;
  /** The ids up to this one mean the same entities there as here. */
  lastSharedId = 0;
}

/** A moment in a world's history. */
export interface Moment {
  readonly branch: Branch;
  readonly lastId: number;
}

const presentBranches = new WeakMap<Store, Branch>();

export function presentBranch(store: Store): Branch {
  let branch = presentBranches.get(store);
  if (!branch) {
    branch = new Branch();
    presentBranches.set(store, branch);
  }
  return branch;
}

/** The ids up to this one mean the same entities now as they did then. */
export function lastIdSharedWith(moment: Moment): number {
  let id = moment.lastId;
  for (let { branch } = moment; branch.next; branch = branch.next) id = Math.min(id, branch.lastSharedId);
  return id;
}

/** For when the world has gone to a moment. A new branch starts there, and the links on the way turn to face it. */
export function branchFrom(store: Store, moment: Moment): void {
  let next = new Branch();
  let lastSharedId = moment.lastId;
  presentBranches.set(store, next);
  for (let branch: Branch | undefined = moment.branch; branch; ) {
    const former: Branch = { ...branch };
    branch.next = next;
    branch.lastSharedId = lastSharedId;
    next = branch;
    lastSharedId = former.lastSharedId;
    branch = former.next;
  }
}

/** For when the world has been replaced by one that has none of its entities. */
export function branchAfresh(store: Store): void {
  branchFrom(store, { branch: presentBranch(store), lastId: 0 });
}
