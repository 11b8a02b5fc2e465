// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class NetCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  packSection(section: number, width: number, bytes: number): number { return this.wasm.pack_section(section, width, bytes); }
  unpackSection(section: number, bytes: number, end: number): number { return this.wasm.unpack_section(section, bytes, end); }
  gatherSection(section: number, store: number, baseline: number, offset: number, source: abi.Source, component: number, field: number, overwrites: boolean): void { this.wasm.gather_section(section, store, baseline, offset, source, component, field, overwrites ? 1 : 0); }
  localizeIds(ids: number, count: number, store: number, component: number, factor: number): void { this.wasm.localize_ids(ids, count, store, component, factor); }
  keepLacking(section: number, store: number, component: number): void { this.wasm.keep_lacking(section, store, component); }
  scatterField(section: number, store: number, component: number, field: number): void { this.wasm.scatter_field(section, store, component, field); }
  scatterOrder(section: number, store: number): void { this.wasm.scatter_order(section, store); }
  rowLayoutLength(store: number): number { return this.wasm.row_layout_length(store); }
  writeRowLayout(section: number, store: number): void { this.wasm.write_row_layout(section, store); }
  readRowLayout(rowLayout: number, numbers: number, count: number, store: number, factor: number): abi.LayoutProgress { return this.wasm.read_row_layout(rowLayout, numbers, count, store, factor); }
}
