// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class WatchCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  layOutShadow(shadow: number, selection: number, leastWide: number, rowBytes: number): number { return this.wasm.w0(shadow, selection, leastWide, rowBytes); }
  matchShadows(shadow: number, old: number, store: number): void { this.wasm.w1(shadow, old, store); }
  carryColumn(shadow: number, old: number, offset: number, cellBytes: number): void { this.wasm.w2(shadow, old, offset, cellBytes); }
  compareColumn(shadow: number, offset: number, store: number, component: number, field: number, deaths: boolean): boolean { return this.wasm.w3(shadow, offset, store, component, field, deaths ? 1 : 0) !== 0; }
  listMarked(shadow: number, mark: abi.Mark, ids: number): number { return this.wasm.w4(shadow, mark, ids); }
}
