// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class WatchCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  layOutShadow(shadow: number, selection: number, leastWide: number, rowBytes: number): number { return this.wasm.lay_out_shadow(shadow, selection, leastWide, rowBytes); }
  matchShadows(shadow: number, old: number, store: number): void { this.wasm.match_shadows(shadow, old, store); }
  carryColumn(shadow: number, old: number, offset: number, cellBytes: number): void { this.wasm.carry_column(shadow, old, offset, cellBytes); }
  compareColumn(shadow: number, offset: number, store: number, component: number, field: number, deaths: boolean): boolean { return this.wasm.compare_column(shadow, offset, store, component, field, deaths ? 1 : 0) !== 0; }
  listMarked(shadow: number, mark: abi.Mark, ids: number): number { return this.wasm.list_marked(shadow, mark, ids); }
}
