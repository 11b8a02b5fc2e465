// Generated from src/ by build.sh.
export class InspectorCalls {
  readonly wasm: Record<string, (...values: (number | boolean)[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Runs after each call that may have raised the world's counters. */
  changed(): void {}
  takeIdRange(store: number, selection: number, from: number, backwards: boolean, rootsOnly: boolean, limit: number): number { const result = this.wasm.take_id_range(store, selection, from, backwards, rootsOnly, limit); this.changed(); return result; }
  keepReferrers(selection: number, store: number, component: number, field: number, target: number): void { this.wasm.keep_referrers(selection, store, component, field, target); this.changed(); }
  countTypes(store: number): number { const result = this.wasm.count_types(store); this.changed(); return result; }
}
