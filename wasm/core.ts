// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class CoreCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  init(memoryBytes: number, maxBytes: number): number { return this.wasm.init(memoryBytes, maxBytes); }
  storeAddress(): number { return this.wasm.store_address(); }
  countersAddress(): number { return this.wasm.counters_address(); }
  allocScratch(bytes: number): number { return this.wasm.alloc_scratch(bytes); }
  freeScratch(allocation: number): void { this.wasm.free_scratch(allocation); }
  allocExternal(bytes: number): number { return this.wasm.alloc_external(bytes); }
  freeExternal(buffer: number): void { this.wasm.free_external(buffer); }
  usedBytes(): number { return this.wasm.used_bytes(); }
  pinMemory(room: number): boolean { return this.wasm.pin_memory(room) !== 0; }
  unpinMemory(): void { this.wasm.unpin_memory(); }
  listSpans(withExternal: boolean): number { return this.wasm.list_spans(withExternal ? 1 : 0); }
  restored(withExternal: boolean): void { this.wasm.restored(withExternal ? 1 : 0); }
  clear(): void { this.wasm.clear(); }
  countReset(): void { this.wasm.count_reset(); }
  countRedefinition(fieldsChanged: boolean): void { this.wasm.count_redefinition(fieldsChanged ? 1 : 0); }
  define(component: number, key: number, fieldCount: number, traits: number): boolean { return this.wasm.define(component, key, fieldCount, traits) !== 0; }
  defineField(component: number, field: number, kind: abi.Kind, key: number, reaction: abi.Reaction, initial: number): void { this.wasm.define_field(component, field, kind, key, reaction, initial); }
  layOut(component: number): void { this.wasm.lay_out(component); }
  setNameOrder(component: number, order: number): void { this.wasm.set_name_order(component, order); }
  fieldOffset(component: number, field: number): number { return this.wasm.field_offset(component, field); }
  valuesAddress(): number { return this.wasm.values_address(); }
  count(): number { return this.wasm.count(); }
  objectCount(): number { return this.wasm.object_count(); }
  lastId(): number { return this.wasm.last_id() >>> 0; }
  skipTo(lastId: number): void { this.wasm.skip_to(lastId); }
  isAlive(id: number): boolean { return this.wasm.is_alive(id) !== 0; }
  spawn(type: number, typeKey: number): number { return this.wasm.spawn(type, typeKey) >>> 0; }
  spawnMany(count: number): abi.Status { return this.wasm.spawn_many(count); }
  beginLoad(lastId: number, count: number): abi.Status { return this.wasm.begin_load(lastId, count); }
  spawnLoaded(type: number, typeKey: number, id: number, remaining: number): abi.Status { return this.wasm.spawn_loaded(type, typeKey, id, remaining); }
  createPage(number: number, group: number): number { return this.wasm.create_page(number, group); }
  giveType(id: number, type: number): boolean { return this.wasm.give_type(id, type) !== 0; }
  unspawn(lastId: number): void { this.wasm.unspawn(lastId); }
  destroy(id: number, onlyObjects: boolean, depth: number): number { return this.wasm.destroy(id, onlyObjects ? 1 : 0, depth); }
  destroyMany(ids: number, count: number): number { return this.wasm.destroy_many(ids, count); }
  cascade(depth: number, withHooks: boolean): boolean { return this.wasm.cascade(depth, withHooks ? 1 : 0) !== 0; }
  handleOf(id: number): number { return this.wasm.handle_of(id); }
  typeOf(id: number): number { return this.wasm.type_of(id); }
  locate(id: number, component: number): number { return this.wasm.locate(id, component); }
  assign(id: number, component: number, count: number): boolean { return this.wasm.assign(id, component, count) !== 0; }
  add(id: number): abi.Status { return this.wasm.add(id); }
  remove(id: number, component: number): boolean { return this.wasm.remove(id, component) !== 0; }
  writeRef(id: number, component: number, field: number, target: number): void { this.wasm.write_ref(id, component, field, target); }
  findHolders(target: number, component: number, field: number): number { return this.wasm.find_holders(target, component, field); }
  setParent(child: number, parent: number, index: number): abi.Status { return this.wasm.set_parent(child, parent, index); }
  parentOf(id: number): number { return this.wasm.parent_of(id) >>> 0; }
  isDisabled(id: number): boolean { return this.wasm.is_disabled(id) !== 0; }
  listFamily(id: number, after: number, family: abi.Family, ids: number): number { return this.wasm.list_family(id, after, family, ids); }
  select(): number { return this.wasm.select(); }
  selectNone(): number { return this.wasm.select_none(); }
  selectId(selection: number, id: number): void { this.wasm.select_id(selection, id); }
  take(selection: number, handles: boolean, list: number): number { return this.wasm.take(selection, handles ? 1 : 0, list); }
  sortSelected(selection: number): number { return this.wasm.sort_selected(selection); }
  lowestSelected(selection: number): number { return this.wasm.lowest_selected(selection) >>> 0; }
  addSelected(selection: number): abi.Status { return this.wasm.add_selected(selection); }
  removeSelected(selection: number, component: number): void { this.wasm.remove_selected(selection, component); }
  matches(id: number): boolean { return this.wasm.matches(id) !== 0; }
  visit(page: number, row: number, lastId: number): number { return this.wasm.visit(page, row, lastId) >>> 0; }
  narrow(lastId: number): void { this.wasm.narrow(lastId); }
  listRows(): number { return this.wasm.list_rows(); }
  pageIds(page: number): number { return this.wasm.page_ids(page); }
  pageColumns(page: number, component: number): number { return this.wasm.page_columns(page, component); }
  pinPage(page: number): void { this.wasm.pin_page(page); }
  unpinPage(page: number): void { this.wasm.unpin_page(page); }
  sumStore(): void { this.wasm.sum_store(); }
  sumFact(id: number, key: number, high: number, low: number): void { this.wasm.sum_fact(id, key, high, low); }
  sumHalf(high: boolean): number { return this.wasm.sum_half(high ? 1 : 0); }
  selectionAddress(): number { return this.wasm.selection_address(); }
  keepSelection(selection: number): number { return this.wasm.keep_selection(selection); }
  scratch(bytes: number, mayGrow: boolean): number { return this.wasm.scratch(bytes, mayGrow ? 1 : 0); }
  sortIds(ids: number, count: number): number { return this.wasm.sort_ids(ids, count); }
  updateRefIndex(id: number): void { this.wasm.update_ref_index(id); }
}
