// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class KernelCalls {
  readonly wasm: Record<string, (...values: number[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  workspace(): number { return this.wasm.workspace(); }
  layOutFields(fields: number, count: number): void { this.wasm.lay_out_fields(fields, count); }
  layOutProgram(program: number): void { this.wasm.lay_out_program(program); }
  compile(program: number, instructions: number, bytes: number, capacity: number): number { return this.wasm.compile(program, instructions, bytes, capacity); }
  includeIds(store: number, selection: number, ids: number, count: number): void { this.wasm.include_ids(store, selection, ids, count); }
  narrowIds(store: number, selection: number, terms: number): number { return this.wasm.narrow_ids(store, selection, terms); }
  scratchBytes(store: number, count: number, copyBytes: number, parentsFirst: boolean): number { return this.wasm.scratch_bytes(store, count, copyBytes, parentsFirst ? 1 : 0); }
  begin(run: number, store: number, selection: number, count: number, scratch: number): void { this.wasm.begin(run, store, selection, count, scratch); }
  nearBytes(store: number, count: number): number { return this.wasm.near_bytes(store, count); }
  beginNear(run: number, selection: number, count: number, room: number): void { this.wasm.begin_near(run, selection, count, room); }
  list(run: number, selection: number, ids: number, count: number): void { this.wasm.list(run, selection, ids, count); }
  interpret(run: number): abi.Slice { return this.wasm.interpret(run); }
  gridBytes(capacity: number): number { return this.wasm.grid_bytes(capacity); }
  initGrid(grid: number, capacity: number, cell: number): void { this.wasm.init_grid(grid, capacity, cell); }
  insertIntoGrid(grid: number, run: number, selection: number, count: number): void { this.wasm.insert_into_grid(grid, run, selection, count); }
  buildGrid(grid: number, store: number, count: number): void { this.wasm.build_grid(grid, store, count); }
  removeStaleMembers(grid: number, store: number, terms: number): void { this.wasm.remove_stale_members(grid, store, terms); }
  within(grid: number, store: number, terms: number, question: number): number { return this.wasm.within(grid, store, terms, question); }
  nearest(grid: number, store: number, terms: number, question: number): number { return this.wasm.nearest(grid, store, terms, question) >>> 0; }
  findPairs(first: number, second: number, reach: number, pairs: number, capacity: number): number { return this.wasm.find_pairs(first, second, reach, pairs, capacity); }
  sortPairs(pairs: number, count: number): number { return this.wasm.sort_pairs(pairs, count); }
  get nextSlice(): unknown { return this.wasm.next_slice; }
  get locateIds(): unknown { return this.wasm.locate_ids; }
  get findNear(): unknown { return this.wasm.find_near; }
  get findNearest(): unknown { return this.wasm.find_nearest; }
}
