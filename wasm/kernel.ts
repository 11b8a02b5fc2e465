// Generated from src/ by build.sh.
import type * as abi from './abi.js';
export class KernelCalls {
  readonly wasm: Record<string, (...values: (number | boolean)[]) => number>;
  constructor(exports: object) { this.wasm = exports as never; }
  /** Runs after each call that may have raised the world's counters. */
  changed(): void {}
  compileProgram(store: number, recorded: number): number { const result = this.wasm.compile_program(store, recorded); this.changed(); return result; }
  emitModule(store: number, program: number, isShared: boolean): number { const result = this.wasm.emit_module(store, program, isShared); this.changed(); return result; }
  emitNames(store: number, name: number, length: number): number { const result = this.wasm.emit_names(store, name, length); this.changed(); return result; }
  createRun(store: number, program: number, inputs: number, components: number, grids: number, terms: number, subset: number, keptOrder: number, backend: abi.Backend, arrays: number, helperCount: number): number { const result = this.wasm.create_run(store, program, inputs, components, grids, terms, subset, keptOrder, backend, arrays, helperCount); this.changed(); return result; }
  followIds(run: number, ids: number, count: number): boolean { const result = this.wasm.follow_ids(run, ids, count); this.changed(); return result !== 0; }
  interpretSlices(context: number): void { this.wasm.interpret_slices(context); this.changed(); }
  nextJob(run: number): boolean { const result = this.wasm.next_job(run); this.changed(); return result !== 0; }
  nextJobOrFree(store: number, run: number, firstAllocation: number): boolean { const result = this.wasm.next_job_or_free(store, run, firstAllocation); this.changed(); return result !== 0; }
  listMessages(store: number, run: number): number { const result = this.wasm.list_messages(store, run); this.changed(); return result; }
  allocScratchIfRoom(store: number, bytes: number): number { const result = this.wasm.alloc_scratch_if_room(store, bytes); this.changed(); return result; }
  sortIfRoom(store: number, ids: number, count: number): boolean { const result = this.wasm.sort_if_room(store, ids, count); this.changed(); return result !== 0; }
  collectTuples(store: number, run: number, keyBytes: number, valueBytes: number, isSorted: boolean): number { const result = this.wasm.collect_tuples(store, run, keyBytes, valueBytes, isSorted); this.changed(); return result; }
  arrangeTuples(list: number): number { const result = this.wasm.arrange_tuples(list); this.changed(); return result; }
  outputTuples(list: number, start: number): number { const result = this.wasm.output_tuples(list, start); this.changed(); return result; }
  gridBytes(capacity: number): number { const result = this.wasm.grid_bytes(capacity); this.changed(); return result; }
  initGrid(grid: number, capacity: number, cell: number): void { this.wasm.init_grid(grid, capacity, cell); this.changed(); }
  relocateGrid(grid: number, capacity: number): void { this.wasm.relocate_grid(grid, capacity); this.changed(); }
  collectSpheres(store: number, run: number): number { const result = this.wasm.collect_spheres(store, run); this.changed(); return result; }
  buildGrid(grid: number, store: number, input: number, helperCount: number): void { this.wasm.build_grid(grid, store, input, helperCount); this.changed(); }
  removeStaleMembers(grid: number, store: number, terms: number): boolean { const result = this.wasm.remove_stale_members(grid, store, terms); this.changed(); return result !== 0; }
  findWithin(store: number, grid: number, terms: number, question: number, firstMember: number): number { const result = this.wasm.find_within(store, grid, terms, question, firstMember); this.changed(); return result; }
  findNearest(store: number, grid: number, question: number): number { const result = this.wasm.find_nearest(store, grid, question); this.changed(); return result >>> 0; }
  findRanked(store: number, grid: number, terms: number, kind: abi.SearchKind, question: number, lastId: number, most: number): number { const result = this.wasm.find_ranked(store, grid, terms, kind, question, lastId, most); this.changed(); return result; }
  findPairs(store: number, first: number, second: number, reach: number, expectedCount: number, helperCount: number): number { const result = this.wasm.find_pairs(store, first, second, reach, expectedCount, helperCount); this.changed(); return result; }
  useStack(stacks: number, seat: number): void { this.wasm.use_stack(stacks, seat); this.changed(); }
  helpTask(task: number, seat: number): void { this.wasm.help_task(task, seat); this.changed(); }
  helperContext(run: number, seat: number): number { const result = this.wasm.helper_context(run, seat); this.changed(); return result; }
  slicesRun(context: number): number { const result = this.wasm.slices_run(context); this.changed(); return result; }
  leaveJob(run: number, seat: number): void { this.wasm.leave_job(run, seat); this.changed(); }
}
