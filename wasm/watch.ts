// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class WatchCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  layOutBaseline(baseline: number, selection: number, leastDense: number, rowBytes: number): number { return this.wasm.lay_out_baseline(baseline, selection, leastDense, rowBytes); }
  matchBaselines(baseline: number, old: number, store: number): void { this.wasm.match_baselines(baseline, old, store); }
  carryColumn(baseline: number, old: number, offset: number, cellBytes: number): void { this.wasm.carry_column(baseline, old, offset, cellBytes); }
  compareColumn(baseline: number, offset: number, store: number, component: number, field: number, deaths: boolean): boolean { return this.wasm.compare_column(baseline, offset, store, component, field, deaths ? 1 : 0) !== 0; }
  listMarked(baseline: number, mark: abi.Mark, ids: number): number { return this.wasm.list_marked(baseline, mark, ids); }
}
