// Local components and resources belong to this machine's present, so they are carried over a reset. src/core/local.h
// has the part that goes through the entities.
import { Reserved } from '../../../wasm/abi.js';
import { joinWords } from '../../base/words.js';
import { PartValues } from '../../schema/component.js';
import type { Field } from '../../schema/fields.js';
import type { Layout } from '../../schema/layout.js';
import { registeredLayouts } from '../../schema/registry.js';
import { EVERYTHING, having } from '../../schema/terms.js';
import { setResource } from './add.js';
import { type Cursor, cursorOn } from './cursor.js';
import { PendingWrite } from './pending-write.js';
import { removeWithoutHooks } from './remove.js';
import { listInStorageOrder, selectIds } from './selection.js';
import type { Store } from './store.js';
import { listMatching } from './subset.js';

function localLayouts(store: Store): Layout[] {
  return registeredLayouts(store.registry).filter(({ local }) => local);
}

const listIdsWith = (store: Store, layout: Layout): Uint32Array => listInStorageOrder(store, having(layout), 'ids');

/** The entities that have a local component, once for each that they have. */
export function listIdsWithLocal(store: Store): Uint32Array {
  return joinWords(localLayouts(store).map((layout) => listIdsWith(store, layout)));
}

/** A copy of the world's local resources. It shares their data and attachments. */
export class LocalResources {
  private readonly layouts = localLayouts(this.store);
  private readonly writes: PendingWrite[] = [];

  /** A ref above `lastSharedId` becomes null, since that id will not mean the same entity. */
  constructor(
    private readonly store: Store,
    private readonly call: string,
    private readonly lastSharedId: number,
  ) {
    for (const layout of this.layouts) {
      const cursor = cursorOn(store, Reserved.WORLD_ID, layout);
      if (!cursor.found) continue;
      const numbers = layout.columns.map((field) => this.numberIn(cursor, field));
      const values = layout.jsFields.map((field) => cursor.read(field));
      const write = new PendingWrite(store, call, [new PartValues(layout, numbers, values)]);
      if (values.length > 0) write.jsValues = [{ layout, values, next: undefined }];
      this.writes.push(write);
    }
  }

  private numberIn(cursor: Cursor, field: Field): number {
    const number = Number(cursor.read(field));
    return field.kind === 'ref' && number > this.lastSharedId ? 0 : number;
  }

  /** Makes these the world's only local resources. Runs none of the user's code. */
  putBack(): void {
    for (const layout of this.layouts) removeWithoutHooks(this.store, Reserved.WORLD_ID, layout);
    for (const write of this.writes) setResource(this.store, this.call, write);
  }
}

/** A copy of one local component of every entity up to some id. It shares their data and attachments. */
class LocalComponent {
  /** Each is a LocalCopy of C's. */
  private readonly blocks: Uint8Array[] = [];
  private readonly ids: Uint32Array = new Uint32Array(0);
  /** By position in `ids`. Both are empty if the component has only columns. */
  private readonly jsValues: unknown[][] = [];

  constructor(
    private readonly store: Store,
    private readonly layout: Layout,
    lastSharedId: number,
  ) {
    const { core, handles } = store;
    const number = store.numberOf(layout);
    for (let page = 1, end = core.pagesEnd(); page < end; page++) {
      const bytes = core.localCopyBytes(page, number);
      if (bytes === 0) continue;
      const copy = core.takeScratch('restore', bytes);
      try {
        core.copyLocalBlock(page, number, lastSharedId, copy);
        this.blocks.push(core.u8.slice(copy, copy + bytes));
      } finally {
        core.freeScratch(copy);
      }
    }
    if (layout.jsFields.length === 0) return;
    this.ids = listIdsWith(store, layout).filter((id) => id <= lastSharedId);
    for (const id of this.ids) this.jsValues.push(handles.valuesOf(id, layout));
  }

  /** Gives it to those of its entities that are alive. They must lack it. */
  putBack(): void {
    const { store, layout, ids } = this;
    const { core } = store;
    if (this.blocks.length > 0) store.define('restore', layout);
    for (const block of this.blocks) {
      const copy = core.takeScratch('restore', block.length);
      core.u8.set(block, copy);
      const isAdded = core.addLocalCopy(copy);
      core.freeScratch(copy);
      core.orOutOfMemory('restore', isAdded);
    }
    for (let i = 0; i < ids.length; i++) {
      if (core.isAlive(ids[i]))
        store.handles.setJsValues(ids[i], { layout, values: this.jsValues[i], next: undefined });
    }
  }
}

/** A copy of all that is local in a world, to put back once a snapshot has been restored. */
export class LocalState {
  private readonly layouts = localLayouts(this.store);
  private readonly components: LocalComponent[];
  private readonly resources: LocalResources;
  /** The entities that must not get the snapshot's local components back. */
  private readonly presentIds: Uint32Array;

  /** Only the ids up to `lastSharedId` mean the same entities in the snapshot. */
  constructor(
    private readonly store: Store,
    private readonly lastSharedId: number,
    idsWithLocalInSnapshot: Uint32Array,
  ) {
    this.components = this.layouts.map((layout) => new LocalComponent(store, layout, lastSharedId));
    this.resources = new LocalResources(store, 'restore', lastSharedId);
    this.presentIds = listMatching(store, idsWithLocalInSnapshot, EVERYTHING);
  }

  /** Runs none of the user's code. If it throws for lack of memory, the world is good only to be replaced. */
  putBack(): void {
    if (this.presentIds.length > 0) this.removeRestored();
    for (const component of this.components) component.putBack();
    this.resources.putBack();
  }

  private removeRestored(): void {
    const { store } = this;
    const withJsValues = this.layouts.filter(({ jsFields }) => jsFields.length > 0);
    const idsByLayout = withJsValues.map((layout) => listIdsWith(store, layout));
    store.core.removeLocalSelected(selectIds(store, this.presentIds), this.lastSharedId);
    for (const [index, layout] of withJsValues.entries()) {
      for (const id of idsByLayout[index]) if (!store.has(id, layout)) store.handles.dropJsValues(id, layout);
    }
  }
}
