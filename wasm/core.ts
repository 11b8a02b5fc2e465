// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class CoreCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Rises whenever an entity may have lost a component, or begun or stopped matching a query. */
  version = 0;
  private changed(result: number): number { if (result !== 0) this.version++; return result; }
  init(memoryBytes: number, maxBytes: number): number { return this.wasm.c0(memoryBytes, maxBytes); }
  storeAddress(): number { return this.wasm.c1(); }
  selectionAddress(): number { return this.wasm.c2(); }
  scratch(bytes: number, mayGrow: boolean): number { return this.wasm.c3(bytes, mayGrow ? 1 : 0); }
  lend(bytes: number): number { return this.wasm.c4(bytes); }
  giveBack(loan: number): void { this.wasm.c5(loan); }
  sortIds(ids: number, count: number): number { return this.wasm.c6(ids, count); }
  usedBytes(): number { return this.wasm.c7(); }
  pinMemory(room: number): boolean { return this.wasm.c8(room) !== 0; }
  unpinMemory(): void { this.wasm.c9(); }
  listSpans(withTools: boolean): number { return this.wasm.c10(withTools ? 1 : 0); }
  restored(withTools: boolean): void { this.wasm.c11(withTools ? 1 : 0); this.changed(1); }
  clear(): void { this.wasm.c12(); this.changed(1); }
  define(component: number, key: number, fieldCount: number, traits: number): boolean { return this.wasm.c13(component, key, fieldCount, traits) !== 0; }
  defineField(component: number, field: number, kind: abi.Kind, key: number, reaction: abi.Reaction, initial: number): void { this.wasm.c14(component, field, kind, key, reaction, initial); }
  layOut(component: number): void { this.wasm.c15(component); }
  fieldOffset(component: number, field: number): number { return this.wasm.c16(component, field); }
  valuesAddress(): number { return this.wasm.c17(); }
  count(): number { return this.wasm.c18(); }
  objectCount(): number { return this.wasm.c19(); }
  lastId(): number { return this.wasm.c20() >>> 0; }
  skipTo(lastId: number): void { this.wasm.c21(lastId); }
  isAlive(id: number): boolean { return this.wasm.c22(id) !== 0; }
  spawn(type: number, typeKey: number): number { return this.wasm.c23(type, typeKey) >>> 0; }
  spawnMany(count: number): abi.Status { return this.wasm.c24(count); }
  beginLoad(lastId: number, count: number): abi.Status { return this.wasm.c25(lastId, count); }
  spawnLoaded(type: number, typeKey: number, id: number, remaining: number): abi.Status { return this.wasm.c26(type, typeKey, id, remaining); }
  createPage(number: number, lane: number): number { return this.wasm.c27(number, lane); }
  giveType(id: number, type: number): boolean { return this.wasm.c28(id, type) !== 0; }
  unspawn(lastId: number): void { this.wasm.c29(lastId); this.changed(1); }
  destroy(id: number, onlyObjects: boolean): number { return this.changed(this.wasm.c30(id, onlyObjects ? 1 : 0)); }
  destroyBatch(count: number): number { return this.changed(this.wasm.c31(count)); }
  cascade(): void { this.wasm.c32(); this.changed(1); }
  handleOf(id: number): number { return this.wasm.c33(id); }
  typeOf(id: number): number { return this.wasm.c34(id); }
  locate(id: number, component: number): number { return this.wasm.c35(id, component); }
  assign(id: number, component: number, count: number): boolean { return this.wasm.c36(id, component, count) !== 0; }
  add(id: number): abi.Status { return this.changed(this.wasm.c37(id)); }
  remove(id: number, component: number): boolean { return this.changed(this.wasm.c38(id, component)) !== 0; }
  settle(id: number): void { this.wasm.c39(id); }
  findHolders(target: number, component: number, field: number): number { return this.wasm.c40(target, component, field); }
  setParent(child: number, parent: number, index: number): abi.Status { return this.changed(this.wasm.c41(child, parent, index)); }
  parentOf(id: number): number { return this.wasm.c42(id) >>> 0; }
  isDisabled(id: number): boolean { return this.wasm.c43(id) !== 0; }
  listFamily(id: number, after: number, family: abi.Family): number { return this.wasm.c44(id, after, family); }
  select(): number { return this.wasm.c45(); }
  selectNone(): void { this.wasm.c46(); }
  selectId(id: number): void { this.wasm.c47(id); }
  selectedPages(): number { return this.wasm.c48(); }
  take(handles: boolean): number { return this.wasm.c49(handles ? 1 : 0); }
  sortSelected(count: number): number { return this.wasm.c50(count); }
  lowestSelected(): number { return this.wasm.c51() >>> 0; }
  addSelected(): abi.Status { return this.changed(this.wasm.c52()); }
  removeSelected(component: number): void { this.wasm.c53(component); this.changed(1); }
  matches(id: number): boolean { return this.wasm.c54(id) !== 0; }
  visit(page: number, row: number, lastId: number): number { return this.wasm.c55(page, row, lastId) >>> 0; }
  narrow(lastId: number): void { this.wasm.c56(lastId); }
  listRows(): number { return this.wasm.c57(); }
  pageIds(page: number): number { return this.wasm.c58(page); }
  pageColumns(page: number, component: number): number { return this.wasm.c59(page, component); }
  pinPage(page: number): void { this.wasm.c60(page); }
  unpinPage(page: number): void { this.wasm.c61(page); }
  sumStore(): void { this.wasm.c62(); }
  sumFact(id: number, key: number, high: number, low: number): void { this.wasm.c63(id, key, high, low); }
  sumHalf(high: boolean): number { return this.wasm.c64(high ? 1 : 0); }
}
