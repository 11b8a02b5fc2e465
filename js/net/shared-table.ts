// The objects that a receiver keeps by key from one message to the next: those that are shared, so that one more use
// costs only the key, and long typed arrays, so that a change costs only its stretch. This is the sender's side.
import { belongsInTable, encodeElements, encodeNode, type TableKeys } from '../base/data-encoder.js';
import type { TypedArray } from '../base/data-kinds.js';
import type { DataNode } from '../base/data-walk.js';
import { Hash, hashNode } from '../base/hash.js';
import type { ListedField } from './field-values.js';

/** What a message says about the table. It comes before the values, unless it would be empty. */
export interface TableChanges {
  /** The new entries, by key. */
  shared?: Record<number, unknown>;
  /** The entries that are to be given other contents, in place. */
  changed?: [key: number, json: unknown][];
  stretches?: [key: number, start: number, elements: unknown[]][];
  dropped?: number[];
}

/** A node, and where it was met: in which value, and as which node of that. */
export interface Occurrence {
  readonly node: DataNode;
  readonly listed: ListedField;
  readonly id: number;
  readonly index: number;
}

interface Entry {
  readonly key: number;
  occurrence: Occurrence;
  /** What the receiver has: a typed array's bytes, or a hash of anything else. Undefined before it is sent. */
  sent: Uint8Array | bigint | undefined;
  /** How often stretches have been sent. */
  version: number;
}

/** A shorter typed array is sent whole, which costs about as much as a stretch. */
const MIN_KEPT_LENGTH = 32;
/** Changes that are closer than this many elements make one stretch. */
const MIN_GAP = 6;

export const isKept = (node: DataNode): boolean =>
  belongsInTable(node) || (ArrayBuffer.isView(node.value) && (node.value as TypedArray).length >= MIN_KEPT_LENGTH);

const entryOf = (node: DataNode): Entry | undefined => node.userData as Entry | undefined;

export const tableKeyOf: TableKeys = (node) => entryOf(node)?.key;

/** Adds what the node's JSON would say. */
export function hashEncoded(hash: Hash, node: DataNode): void {
  const entry = entryOf(node);
  // An array that is not shared is assigned again with each change, in case the client has put another in its place.
  if (entry)
    hash
      .word(-1)
      .word(entry.key)
      .word(node.isShared ? 0 : entry.version);
  else hashNode(hash, node, hashEncoded);
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return byteLength === 0 ? new Uint8Array(0) : new Uint8Array(buffer, byteOffset, byteLength);
}

/** Whether the receiver's object for the entry can be made equal to the node. */
function fits({ occurrence, sent }: Entry, { kind, value }: DataNode): boolean {
  return (
    occurrence.node.kind === kind && (typeof sent !== 'object' || sent.length === (value as TypedArray).byteLength)
  );
}

const locationOf = ({ listed, id, index }: Occurrence): string =>
  `${listed.componentIndex} ${listed.fieldIndex} ${id} ${index}`;

/** The ranges of elements that differ. */
function changedRanges(before: Uint8Array, now: Uint8Array, elementBytes: number): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  for (let at = 0; at < now.length; at++) {
    if (before[at] === now[at]) continue;
    const element = Math.floor(at / elementBytes);
    const last = ranges[ranges.length - 1];
    if (last && element - last[1] < MIN_GAP) last[1] = element + 1;
    else ranges.push([element, element + 1]);
  }
  return ranges;
}

export class SharedTable {
  private entries = new Map<object, Entry>();
  private readonly freeKeys: number[] = [];
  private lastKey = 0;

  /** Makes these nodes the table's entries. Returns what the receiver must be told, if anything. */
  update(kept: readonly Occurrence[]): TableChanges | undefined {
    if (kept.length === 0 && this.entries.size === 0) return undefined;
    const changes: TableChanges = {};
    const dropped = this.assignEntries(kept);
    if (dropped.length > 0) changes.dropped = dropped;
    for (const key of dropped) this.freeKeys.push(key);
    // The typed arrays come first, since their versions are in the hashes of the others.
    for (const { node } of kept) if (ArrayBuffer.isView(node.value)) this.sendArray(node, changes);
    for (const { node } of kept) if (!ArrayBuffer.isView(node.value)) this.sendOther(node, changes);
    return Object.keys(changes).length > 0 ? changes : undefined;
  }

  /**
   * An object keeps its entry. A new object takes that of one that is gone from the same location, since `set` and `restore`
   * replace data by copies. Returns the keys that are left over.
   */
  private assignEntries(kept: readonly Occurrence[]): number[] {
    const unclaimed = this.entries;
    this.entries = new Map();
    const claim = (entry: Entry, occurrence: Occurrence): void => {
      unclaimed.delete(entry.occurrence.node.value);
      this.entries.set(occurrence.node.value, entry);
      entry.occurrence = occurrence;
      occurrence.node.userData = entry;
    };
    const newcomers: Occurrence[] = [];
    for (const occurrence of kept) {
      const entry = unclaimed.get(occurrence.node.value);
      if (entry && fits(entry, occurrence.node)) claim(entry, occurrence);
      else newcomers.push(occurrence);
    }
    const byLocation = new Map(Array.from(unclaimed.values(), (entry) => [locationOf(entry.occurrence), entry]));
    for (const occurrence of newcomers) {
      const earlier = byLocation.get(locationOf(occurrence));
      if (earlier && fits(earlier, occurrence.node)) {
        claim(earlier, occurrence);
      } else {
        const entry: Entry = { key: this.freeKeys.pop() ?? ++this.lastKey, occurrence, sent: undefined, version: 0 };
        this.entries.set(occurrence.node.value, entry);
        occurrence.node.userData = entry;
      }
    }
    return Array.from(unclaimed.values(), ({ key }) => key);
  }

  private sendArray(node: DataNode, changes: TableChanges): void {
    const entry = entryOf(node) as Entry;
    const array = node.value as TypedArray;
    const bytes = bytesOf(array);
    if (typeof entry.sent !== 'object') {
      changes.shared ??= {};
      changes.shared[entry.key] = encodeNode(node, tableKeyOf);
      entry.sent = bytes.slice();
      return;
    }
    const ranges = changedRanges(entry.sent, bytes, array.byteLength / array.length);
    if (ranges.length === 0) return;
    changes.stretches ??= [];
    for (const [start, end] of ranges) {
      changes.stretches.push([entry.key, start, encodeElements(array.subarray(start, end))]);
    }
    entry.sent.set(bytes);
    entry.version++;
  }

  private sendOther(node: DataNode, changes: TableChanges): void {
    const entry = entryOf(node) as Entry;
    const hash = new Hash();
    hashNode(hash, node, hashEncoded);
    const { sent } = entry;
    entry.sent = hash.toBigInt();
    if (sent === undefined) {
      changes.shared ??= {};
      changes.shared[entry.key] = encodeNode(node, tableKeyOf);
    } else if (sent !== entry.sent) {
      changes.changed ??= [];
      changes.changed.push([entry.key, encodeNode(node, tableKeyOf)]);
    }
  }
}
