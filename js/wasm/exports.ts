import type { Area, Kind, Status } from '../../wasm/abi.js';

/**
 * The calls of src/exports.c. Results arrive as signed 32-bit numbers, so an id needs `>>> 0`.
 * "Parts", "terms" and "the batch" are the areas of the same names, which the caller fills or reads.
 */
export interface Exports {
  init(memoryBytes: number, maxBytes: number): void;
  area(area: Area): number;
  clear(): void;
  usedBytes(): number;
  /** Makes what room it can, then refuses to grow until `unpinMemory`. Returns whether that binds. */
  pinMemory(room: number): number;
  unpinMemory(): void;

  count(): number;
  lastId(): number;
  /** Raises the id counter. */
  skipTo(lastId: number): void;
  /** The slot, or 0. */
  find(id: number): number;
  idAt(slot: number): number;
  /** Where the component's columns start in the slot's page, or 0 if the slot lacks it. */
  columnsAt(slot: number, component: number): number;

  /** The slot, or a status. The id is left in the signals, and each part's columns in the parts. */
  spawn(partCount: number, type: number): number;
  /** Selects the new entities. */
  spawnMany(partCount: number, count: number): Status;
  /** Destroys the entities after `lastId`, and lowers the counter to it. */
  unspawn(lastId: number): void;
  /** The slot, or a status. Each part's columns are left in the parts. */
  add(id: number, partCount: number): number;
  /** The slot, or 0 if there was nothing to remove. */
  remove(id: number, component: number): number;
  /** The slot that it had, or 0. With `onlyTyped`, an entity with no type string is left alone. */
  destroy(id: number, onlyTyped: 0 | 1): number;
  /** Destroys the ids in the batch. Returns how many were alive, and leaves their slots there. */
  destroyBatch(count: number): number;

  setParent(childSlot: number, parentSlot: number): Status;
  /** The parent's id, or 0. */
  parentAt(slot: number): number;
  disabledAt(slot: number): number;
  /** Fills the batch with the children, or the tree from its leaves up, that follow the id `after`. */
  listFamily(slot: number, after: number, wholeTree: number): number;

  /** The address of its values, or 0. */
  findResource(component: number): number;
  /** For the first part: the address of its values, or a status. */
  reserveResource(): number;
  removeResource(component: number): number;

  /** Selects what matches the terms and returns how many. */
  select(): number;
  selectNone(): void;
  selectSlot(slot: number): void;
  /** Moves some of the selection to the batch, as ids. Returns the words written. */
  takeIds(): number;
  /** Moves some of the selection to the batch, as page records. Returns the words written. */
  takePages(): number;
  addSelected(partCount: number): Status;
  /** The batch holds `count` of src/selection.h's Fill. */
  fillSelected(count: number): void;
  removeSelected(component: number): void;

  /** The slot's id if it matches the terms and is at most `lastId`, else 0. */
  visit(slot: number, lastId: number): number;
  /** Takes the rows that `visit` would refuse out of the mask in the batch. */
  narrow(page: number, lastId: number): void;
  /** Turns the mask in the batch into rows, and returns how many. */
  listRows(): number;
  pageIds(page: number): number;
  pinPage(page: number): void;
  unpinPage(page: number): void;

  /** Fills the batch with the start and end of each span of state, and returns how many. */
  listSpans(): number;
  /** For after those spans have been copied back. */
  restored(): void;

  /** Starts a checksum. */
  sumEntities(): void;
  sumField(component: number, offset: number, kind: Kind, key: number): void;
  sumFact(id: number, key: number, high: number, low: number): void;
  /** Leaves the checksum in the batch, low word first. */
  takeSum(): void;
}

/** The calls of src/exports_kernel.c. */
export interface KernelExports {
  /** Runs the program over the selection, and returns how many entities it leaves selected. */
  runKernel(store: number, program: number, inputCount: number): number;
}
