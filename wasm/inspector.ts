// Generated from src/ by build.sh.
export class InspectorCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  takeExcerpt(excerpt: number, store: number, selection: number, from: number, backwards: boolean, topsOnly: boolean, most: number): void { this.wasm.take_excerpt(excerpt, store, selection, from, backwards ? 1 : 0, topsOnly ? 1 : 0, most); }
  keepHolders(selection: number, store: number, component: number, field: number, target: number): void { this.wasm.keep_holders(selection, store, component, field, target); }
  takeCensus(table: number, store: number): void { this.wasm.take_census(table, store); }
}
