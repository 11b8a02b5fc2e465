// Generated from src/ by build.sh.
export class NetCalls {
  readonly wasm: Record<string, (...values: (number | boolean)[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Runs after each call that may have raised the world's counters. */
  changed(): void {}
  allocSection(store: number, count: number, valueBytes: number): number { const result = this.wasm.alloc_section(store, count, valueBytes); this.changed(); return result; }
  packSection(section: number, number: number, valueBytes: number, bytes: number): number { const result = this.wasm.pack_section(section, number, valueBytes, bytes); this.changed(); return result; }
  unpackSection(section: number, bytes: number, end: number): number { const result = this.wasm.unpack_section(section, bytes, end); this.changed(); return result; }
  selectView(store: number, terms: number, ids: number, count: number): number { const result = this.wasm.select_view(store, terms, ids, count); this.changed(); return result; }
  gatherNew(section: number, baseline: number): void { this.wasm.gather_new(section, baseline); this.changed(); }
  gatherField(section: number, store: number, view: number, baseline: number, offset: number, component: number, index: number): void { this.wasm.gather_field(section, store, view, baseline, offset, component, index); this.changed(); }
  gatherParents(section: number, store: number, view: number, offset: number, isFull: boolean): void { this.wasm.gather_parents(section, store, view, offset, isFull); this.changed(); }
  gatherOrder(section: number, store: number, view: number, offset: number): boolean { const result = this.wasm.gather_order(section, store, view, offset); this.changed(); return result !== 0; }
  keepLacking(section: number, store: number, component: number): void { this.wasm.keep_lacking(section, store, component); this.changed(); }
  selectUnlisted(section: number, store: number, subset: number, component: number): number { const result = this.wasm.select_unlisted(section, store, subset, component); this.changed(); return result; }
  scatterField(section: number, store: number, component: number, index: number): void { this.wasm.scatter_field(section, store, component, index); this.changed(); }
  scatterParents(section: number, store: number): boolean { const result = this.wasm.scatter_parents(section, store); this.changed(); return result !== 0; }
  scatterOrder(section: number, store: number): void { this.wasm.scatter_order(section, store); this.changed(); }
  localId(store: number, key: number, remoteId: number): number { const result = this.wasm.local_id(store, key, remoteId); this.changed(); return result >>> 0; }
  remoteId(store: number, key: number, localId: number): number { const result = this.wasm.remote_id(store, key, localId); this.changed(); return result >>> 0; }
  localizeIds(store: number, key: number, ids: number, count: number): void { this.wasm.localize_ids(store, key, ids, count); this.changed(); }
  keepMissing(store: number, key: number, remoteIds: number, count: number): number { const result = this.wasm.keep_missing(store, key, remoteIds, count); this.changed(); return result; }
  addNewest(store: number, key: number, factor: number, remoteIds: number, count: number): boolean { const result = this.wasm.add_newest(store, key, factor, remoteIds, count); this.changed(); return result !== 0; }
  mapIds(store: number, key: number): number { const result = this.wasm.map_ids(store, key); this.changed(); return result; }
  mapLength(store: number, key: number): number { const result = this.wasm.map_length(store, key); this.changed(); return result; }
  freeMap(store: number, key: number): void { this.wasm.free_map(store, key); this.changed(); }
  listOthers(store: number, key: number, remoteIds: number, count: number): number { const result = this.wasm.list_others(store, key, remoteIds, count); this.changed(); return result; }
}
