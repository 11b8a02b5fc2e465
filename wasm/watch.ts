// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class WatchCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Runs after each call that may have raised the world's counters. */
  changed(): void {}
  layOutBaseline(baseline: number, selection: number, leastDense: number, rowBytes: number): number { const result = this.wasm.lay_out_baseline(baseline, selection, leastDense, rowBytes); this.changed(); return result; }
  matchBaselines(baseline: number, old: number, store: number): void { this.wasm.match_baselines(baseline, old, store); this.changed(); }
  carryColumn(baseline: number, old: number, offset: number, cellBytes: number): void { this.wasm.carry_column(baseline, old, offset, cellBytes); this.changed(); }
  compareColumn(baseline: number, offset: number, store: number, component: number, field: number, deaths: boolean): boolean { const result = this.wasm.compare_column(baseline, offset, store, component, field, deaths ? 1 : 0); this.changed(); return result !== 0; }
  listMarked(baseline: number, mark: abi.Mark, ids: number): number { const result = this.wasm.list_marked(baseline, mark, ids); this.changed(); return result; }
}
