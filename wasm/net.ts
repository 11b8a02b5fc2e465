// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class NetCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Runs after each call that may have raised the world's counters. */
  changed(): void {}
  packSection(section: number, width: number, bytes: number): number { const result = this.wasm.pack_section(section, width, bytes); this.changed(); return result; }
  unpackSection(section: number, bytes: number, end: number): number { const result = this.wasm.unpack_section(section, bytes, end); this.changed(); return result; }
  gatherSection(section: number, store: number, baseline: number, offset: number, source: abi.Source, component: number, field: number, overwrites: boolean): void { this.wasm.gather_section(section, store, baseline, offset, source, component, field, overwrites ? 1 : 0); this.changed(); }
  localizeIds(ids: number, count: number, store: number, component: number, factor: number): void { this.wasm.localize_ids(ids, count, store, component, factor); this.changed(); }
  keepLacking(section: number, store: number, component: number): void { this.wasm.keep_lacking(section, store, component); this.changed(); }
  scatterField(section: number, store: number, component: number, field: number): void { this.wasm.scatter_field(section, store, component, field); this.changed(); }
  scatterOrder(section: number, store: number): void { this.wasm.scatter_order(section, store); this.changed(); }
  rowLayoutLength(store: number): number { const result = this.wasm.row_layout_length(store); this.changed(); return result; }
  writeRowLayout(section: number, store: number): void { this.wasm.write_row_layout(section, store); this.changed(); }
  readRowLayout(rowLayout: number, numbers: number, count: number, store: number, factor: number): abi.LayoutProgress { const result = this.wasm.read_row_layout(rowLayout, numbers, count, store, factor); this.changed(); return result; }
}
