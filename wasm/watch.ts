// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class WatchCalls {
  readonly wasm: Record<string, (...values: (number | boolean)[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Runs after each call that may have raised the world's counters. */
  changed(): void {}
  baselineSetBytes(store: number, selection: number, shape: number): number { const result = this.wasm.baseline_set_bytes(store, selection, shape); this.changed(); return result; }
  initBaselineSet(set: number, old: number, store: number, selection: number, shape: number): void { this.wasm.init_baseline_set(set, old, store, selection, shape); this.changed(); }
  baselineAt(set: number, index: number): number { const result = this.wasm.baseline_at(set, index); this.changed(); return result; }
  clearMarks(set: number): void { this.wasm.clear_marks(set); this.changed(); }
  entityCount(baseline: number): number { const result = this.wasm.entity_count(baseline); this.changed(); return result; }
  compareColumn(baseline: number, offset: number, store: number, component: number, index: number, targetsMayHaveDied: boolean): boolean { const result = this.wasm.compare_column(baseline, offset, store, component, index, targetsMayHaveDied); this.changed(); return result !== 0; }
  countMarked(baseline: number, mark: abi.Mark): number { const result = this.wasm.count_marked(baseline, mark); this.changed(); return result; }
  takeMarked(baseline: number, mark: abi.Mark, ids: number, most: number): number { const result = this.wasm.take_marked(baseline, mark, ids, most); this.changed(); return result; }
  takeMarkedSorted(store: number, baseline: number, mark: abi.Mark, count: number): number { const result = this.wasm.take_marked_sorted(store, baseline, mark, count); this.changed(); return result; }
}
