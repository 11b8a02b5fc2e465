import { checkArguments } from '../../base/arguments.js';
import { brandOpaque } from '../../base/brand.js';
import { busy, expected, invalid } from '../../base/errors.js';
import { checksum } from '../store/checksum.js';
import { checkResettable } from '../store/reset.js';
import { RestorePoint } from '../store/rollback.js';
import { readStateCopy } from '../store/snapshot-reader.js';
import type { StateCopy } from '../store/state-copy.js';
import type { Store } from '../store/store.js';

declare const brand: unique symbol;

/** The state of one world at one moment, held in memory. Only that world can restore it. */
export interface Snapshot {
  /** @hidden */
  readonly [brand]: true;
  /** What `world.checksum()` gave when the snapshot was taken. It is computed in each call, and leaves the world alone. */
  checksum(): string;
}

/** What a Snapshot is at run time: the key to its copy. */
class SnapshotKey {
  checksum(this: Snapshot): string {
    const call = 'snapshot.checksum';
    checkArguments(call, arguments, 0);
    // It needs no definitions, so it works after a `redefine` too.
    return readStateCopy(call, copyOf(call, this), checksum);
  }
}
brandOpaque(SnapshotKey, 'a snapshot');

/** By snapshot, what it stands for. */
const points = new WeakMap<Snapshot, RestorePoint>();

function pointOf(store: Store, call: string, snapshot: Snapshot): RestorePoint {
  const point = points.get(snapshot);
  if (point?.store === store) return point;
  throw expected(
    call,
    'a snapshot of this world',
    snapshot,
    'a snapshot works only in the world that it was taken from; to move to another, use save() and load()',
  );
}

export function takeSnapshot(store: Store, reuse: Snapshot | undefined): Snapshot {
  const point = reuse === undefined ? new RestorePoint(store) : pointOf(store, 'snapshot', reuse);
  if (store.hooks.depth > 0) throw busy('snapshot', 'a hook');
  point.capture();
  if (reuse !== undefined) return reuse;
  const snapshot = Object.freeze(new SnapshotKey()) as unknown as Snapshot;
  points.set(snapshot, point);
  return snapshot;
}

export const isSnapshot = (value: unknown): value is Snapshot => points.has(value as Snapshot);

function copyOf(call: string, snapshot: Snapshot): StateCopy {
  const copy = points.get(snapshot)?.copy;
  if (!copy) throw expected(call, 'a snapshot', snapshot);
  return copy;
}

function checkUpToDate(call: string, copy: StateCopy): void {
  if (copy.redefinitions !== copy.store.core.redefinitions) {
    throw invalid(
      `${call}: the snapshot was taken before redefine() changed a component's fields, so it no longer fits; ` +
        'take a new one, or use save() and load() to carry a world across',
    );
  }
}

/** What a snapshot of any world stands for. Throws if its definitions are no longer that world's. */
export function readableCopyOf(call: string, snapshot: Snapshot): StateCopy {
  const copy = copyOf(call, snapshot);
  checkUpToDate(call, copy);
  return copy;
}

export function restoreSnapshot(store: Store, snapshot: Snapshot): void {
  const point = pointOf(store, 'restore', snapshot);
  checkResettable(store, 'restore');
  checkUpToDate('restore', point.copy);
  point.restore();
}
