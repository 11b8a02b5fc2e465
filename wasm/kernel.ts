// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class KernelCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  workspace(): number { return this.wasm.k0(); }
  layOutFields(fields: number, count: number): void { this.wasm.k1(fields, count); }
  layOutProgram(program: number): void { this.wasm.k2(program); }
  compile(program: number, steps: number, bytes: number, capacity: number): number { return this.wasm.k3(program, steps, bytes, capacity); }
  includeIds(store: number, selection: number, ids: number, count: number): void { this.wasm.k4(store, selection, ids, count); }
  narrowIds(store: number, selection: number, terms: number): number { return this.wasm.k5(store, selection, terms); }
  scratchBytes(store: number, count: number, copyBytes: number, parentsFirst: boolean): number { return this.wasm.k6(store, count, copyBytes, parentsFirst ? 1 : 0); }
  begin(run: number, store: number, selection: number, count: number, scratch: number): void { this.wasm.k7(run, store, selection, count, scratch); }
  nearBytes(store: number, count: number): number { return this.wasm.k8(store, count); }
  beginNear(run: number, selection: number, count: number, room: number): void { this.wasm.k9(run, selection, count, room); }
  list(run: number, selection: number, ids: number, count: number): void { this.wasm.k10(run, selection, ids, count); }
  interpret(run: number): abi.Slice { return this.wasm.k11(run); }
  gridBytes(capacity: number): number { return this.wasm.k12(capacity); }
  initGrid(grid: number, capacity: number, cell: number): void { this.wasm.k13(grid, capacity, cell); }
  enrol(grid: number, run: number, selection: number, count: number): void { this.wasm.k14(grid, run, selection, count); }
  buildGrid(grid: number, store: number, count: number): void { this.wasm.k15(grid, store, count); }
  siftGrid(grid: number, store: number, terms: number): void { this.wasm.k16(grid, store, terms); }
  within(grid: number, store: number, terms: number, question: number): number { return this.wasm.k17(grid, store, terms, question); }
  nearest(grid: number, store: number, terms: number, question: number): number { return this.wasm.k18(grid, store, terms, question) >>> 0; }
  findPairs(first: number, second: number, reach: number, pairs: number, capacity: number): number { return this.wasm.k19(first, second, reach, pairs, capacity); }
  sortPairs(pairs: number, count: number): number { return this.wasm.k20(pairs, count); }
  get nextSlice(): unknown { return this.wasm.k21; }
  get locateIds(): unknown { return this.wasm.k22; }
  get findNear(): unknown { return this.wasm.k23; }
  get findNearest(): unknown { return this.wasm.k24; }
}
