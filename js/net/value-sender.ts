// Finds the JSON values that one client does not have yet. It makes no JSON for any other.
import { isScalar } from '../base/data.js';
import { encodeItem } from '../base/data-encoder.js';
import { type DataNode, DataWalk, refuseAt } from '../base/data-walk.js';
import { DocumentPath } from '../base/document-path.js';
import { Hash } from '../base/hash.js';
import type { Internals } from '../core/internal.js';
import type { Layout } from '../schema/layout.js';
import { DATA_REMEDY, type EncodedValue, forEachValue, type ListedField, listedFieldsOf } from './field-values.js';
import { hashEncoded, isKept, type Occurrence, SharedTable, tableKeyOf } from './shared-table.js';
import type { View } from './view.js';

/** What the client has for one listed field, in id order: each scalar, and a hash of each other value. */
interface Sent {
  readonly ids: number[];
  readonly values: unknown[];
}

const NOTHING_SENT: Sent = { ids: [], values: [] };
const UNSENT = Symbol('unsent');

/** A value that is an object. Whether it has changed is known only once all are, since they may share. */
interface Root {
  readonly id: number;
  readonly listed: ListedField;
  readonly node: DataNode;
  readonly before: unknown;
  /** Where its hash is to be kept. */
  readonly values: unknown[];
  readonly position: number;
}

/** One look at the world. */
class Survey {
  readonly changed: EncodedValue[] = [];
  readonly roots: Root[] = [];
  readonly walk = new DataWalk({});
  /** By root, the index in the walk of the first node that was not met before it. */
  private readonly starts: number[] = [];
  private readonly path: DocumentPath;

  constructor(
    call: string,
    private readonly world: Internals,
    private readonly view: View,
  ) {
    this.path = DocumentPath.writing(call);
  }

  /** Returns what the client will have. */
  addField(listed: ListedField, sent: Sent): Sent {
    const { path } = this;
    const ids: number[] = [];
    const values: unknown[] = [];
    const refuse = refuseAt(path, DATA_REMEDY);
    let at = 0;
    path.enter(listed.field?.path ?? '');
    forEachValue(this.world, this.view, listed, (id, value) => {
      while (at < sent.ids.length && sent.ids[at] < id) at++;
      const before = at < sent.ids.length && sent.ids[at] === id ? sent.values[at] : UNSENT;
      if (!isScalar(value)) {
        path.entity = id || undefined;
        this.starts.push(this.walk.nodes.length);
        const node = this.walk.add(value, refuse) as DataNode;
        this.roots.push({ id, listed, node, before, values, position: values.length });
      } else if (!Object.is(value, before)) {
        this.send(id, listed, value);
      }
      ids.push(id);
      values.push(value);
    });
    path.leave();
    return { ids, values };
  }

  /** The nodes that the receiver is to keep by key. */
  keptNodes(): Occurrence[] {
    const { nodes } = this.walk;
    const kept: Occurrence[] = [];
    for (const [number, { id, listed }] of this.roots.entries()) {
      const start = this.starts[number];
      const end = this.starts[number + 1] ?? nodes.length;
      for (let i = start; i < end; i++)
        if (isKept(nodes[i])) kept.push({ node: nodes[i], listed, id, index: i - start });
    }
    return kept;
  }

  /** For after the table has given its keys. */
  compareRoots(): void {
    for (const { id, listed, node, before, values, position } of this.roots) {
      const hash = new Hash();
      hashEncoded(hash, node);
      values[position] = hash.toBigInt();
      if (values[position] !== before) this.send(id, listed, node);
    }
  }

  private send(id: number, { componentIndex, fieldIndex }: ListedField, item: unknown): void {
    this.changed.push([id, componentIndex, fieldIndex, encodeItem(item, tableKeyOf)]);
  }
}

export class ValueSender {
  private readonly listedFields: readonly ListedField[];
  /** By listed field. */
  private sent: readonly Sent[] = [];
  private table = new SharedTable();

  constructor(
    private readonly call: string,
    private readonly world: Internals,
    layouts: readonly Layout[],
  ) {
    this.listedFields = listedFieldsOf(layouts);
  }

  /** The values for the next message, which from now on count as sent. */
  changes(view: View): unknown[] {
    const survey = new Survey(this.call, this.world, view);
    this.sent = this.listedFields.map((listed, index) => survey.addField(listed, this.sent[index] ?? NOTHING_SENT));
    const tableChanges = this.table.update(survey.keptNodes());
    survey.compareRoots();
    return tableChanges ? [tableChanges, ...survey.changed] : survey.changed;
  }

  /** Makes the next message have everything. */
  clear(): void {
    this.sent = [];
    this.table = new SharedTable();
  }
}
