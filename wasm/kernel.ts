// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class KernelCalls {
  readonly wasm: Record<string, (...values: (number | boolean)[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Runs after each call that may have raised the world's counters. */
  changed(): void {}
  workspace(): number { const result = this.wasm.workspace(); this.changed(); return result; }
  layOutFields(fields: number, count: number): void { this.wasm.lay_out_fields(fields, count); this.changed(); }
  layOutProgram(program: number): void { this.wasm.lay_out_program(program); this.changed(); }
  compile(program: number, instructions: number, bytes: number, capacity: number): number { const result = this.wasm.compile(program, instructions, bytes, capacity); this.changed(); return result; }
  includeIds(store: number, selection: number, ids: number, count: number): void { this.wasm.include_ids(store, selection, ids, count); this.changed(); }
  narrowIds(store: number, selection: number, terms: number): number { const result = this.wasm.narrow_ids(store, selection, terms); this.changed(); return result; }
  scratchBytes(store: number, count: number, copyBytes: number, parentsFirst: boolean): number { const result = this.wasm.scratch_bytes(store, count, copyBytes, parentsFirst); this.changed(); return result; }
  begin(run: number, store: number, selection: number, count: number, scratch: number): void { this.wasm.begin(run, store, selection, count, scratch); this.changed(); }
  nearBytes(store: number, count: number): number { const result = this.wasm.near_bytes(store, count); this.changed(); return result; }
  beginNear(run: number, selection: number, count: number, room: number): void { this.wasm.begin_near(run, selection, count, room); this.changed(); }
  list(run: number, selection: number, ids: number, count: number): void { this.wasm.list(run, selection, ids, count); this.changed(); }
  interpret(run: number): abi.Slice { const result = this.wasm.interpret(run); this.changed(); return result; }
  gridBytes(capacity: number): number { const result = this.wasm.grid_bytes(capacity); this.changed(); return result; }
  initGrid(grid: number, capacity: number, cell: number): void { this.wasm.init_grid(grid, capacity, cell); this.changed(); }
  insertIntoGrid(grid: number, run: number, selection: number, count: number): void { this.wasm.insert_into_grid(grid, run, selection, count); this.changed(); }
  buildGrid(grid: number, store: number, count: number): void { this.wasm.build_grid(grid, store, count); this.changed(); }
  removeStaleMembers(grid: number, store: number, terms: number): void { this.wasm.remove_stale_members(grid, store, terms); this.changed(); }
  within(grid: number, store: number, terms: number, question: number): number { const result = this.wasm.within(grid, store, terms, question); this.changed(); return result; }
  nearest(grid: number, store: number, terms: number, question: number): number { const result = this.wasm.nearest(grid, store, terms, question); this.changed(); return result >>> 0; }
  findPairs(first: number, second: number, reach: number, pairs: number, capacity: number): number { const result = this.wasm.find_pairs(first, second, reach, pairs, capacity); this.changed(); return result; }
  sortPairs(pairs: number, count: number): number { const result = this.wasm.sort_pairs(pairs, count); this.changed(); return result; }
  get nextSlice(): unknown { return this.wasm.next_slice; }
  get locateIds(): unknown { return this.wasm.locate_ids; }
  get findNear(): unknown { return this.wasm.find_near; }
  get findNearest(): unknown { return this.wasm.find_nearest; }
}
