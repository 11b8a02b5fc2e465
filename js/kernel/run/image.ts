import { ArrayArgumentWord, ProgramWord, RoutineWord } from '../../../wasm/abi.js';
import type { ExternalBuffer, FieldCopy, Internals } from '../../core/internal.js';
import type { Layout } from '../../schema/layout.js';
import { type Filter, termWordCount } from '../../schema/terms.js';
import type { DefaultInput, Recording, ResourceInput, SearchedGrid } from '../body/recording.js';

interface UsedResource {
  readonly layout: Layout;
  /** To the program's inputs. */
  readonly copies: readonly FieldCopy[];
}

function byResource(inputs: readonly ResourceInput[]): UsedResource[] {
  return Array.from(new Set(inputs.map(({ layout }) => layout)), (layout) => ({
    layout,
    copies: inputs.filter((each) => each.layout === layout).map(({ field, input }) => ({ field, to: input })),
  }));
}

/**
 * A compiled program, followed by the arrays that a call passes to it (Arguments, in src/kernel/run/job.h) and by its
 * query's terms. They share a buffer so that each call moves them into wasm memory with one copy.
 */
export class CallImage {
  readonly words: Uint32Array;
  /** The uniforms come first, and the caller sets them. */
  readonly inputs: Float64Array;
  /** Where each array starts, in bytes. */
  readonly inputsAt: number;
  readonly componentsAt: number;
  readonly gridsAt: number;
  readonly arraysAt: number;
  readonly termsAt: number;
  readonly #world: Internals;
  readonly #filter: Filter;
  readonly #layouts: readonly Layout[];
  readonly #defaults: readonly DefaultInput[];
  readonly #resources: readonly UsedResource[];
  readonly #grids: readonly SearchedGrid[];
  readonly #buffers: readonly ExternalBuffer[];
  /** The number of a type string changes without notice, so a query that has one is looked up in every call. */
  readonly #hasTypeTerm: boolean;
  /** Whether it has grids, defaults or resources, which every call looks up. */
  readonly #hasLiveInputs: boolean;
  /** The world's count when the numbers were last looked up. */
  #definitionChanges = -1;

  constructor(recording: Recording, program: Uint32Array, isInterpreted: boolean) {
    this.#world = recording.world;
    this.#filter = recording.filter;
    this.#layouts = recording.componentSlots.map((slot) => slot.layout);
    this.#defaults = [...recording.defaults.values()];
    this.#resources = byResource([...recording.resourceInputs.values()]);
    this.#grids = recording.grids;
    this.#buffers = recording.passedArrays?.buffers ?? recording.grids.map((grid) => grid.buffer);
    this.#hasTypeTerm = this.#filter.conditions.some(({ operands }) =>
      operands.some((each) => typeof each === 'string'),
    );
    this.#hasLiveInputs = this.#grids.length + this.#defaults.length + this.#resources.length > 0;

    const programBytes =
      program[isInterpreted ? ProgramWord.BYTES : ProgramWord.ROUTINES + RoutineWord.INSTRUCTIONS_AT];
    const inputCount = recording.inputNames.length;
    this.inputsAt = Math.ceil(programBytes / 8) * 8;
    this.componentsAt = this.inputsAt + 8 * inputCount;
    this.gridsAt = this.componentsAt + 4 * (1 + this.#layouts.length);
    this.arraysAt = this.gridsAt + 4 * this.#grids.length;
    this.termsAt = this.arraysAt + 4 * ArrayArgumentWord.WORDS * recording.arrays.length;
    this.words = new Uint32Array(this.termsAt / 4 + termWordCount(this.#filter));
    this.words.set(program.subarray(0, programBytes / 4));
    this.inputs = new Float64Array(this.words.buffer, this.inputsAt, inputCount);
  }

  /** Sets all but the uniforms. */
  bind(call: string): void {
    if (this.#hasLiveInputs) this.#bindLiveInputs(call);
    // Skipping this takes a tenth off the benchmark's row "call".
    if (this.#definitionChanges !== this.#world.definitionChanges || this.#hasTypeTerm) this.#bindNumbers();
  }

  #bindLiveInputs(call: string): void {
    for (let i = 0; i < this.#grids.length; i++) {
      this.words[(this.gridsAt >>> 2) + i] = this.#grids[i].prepare(call, this.#buffers);
    }
    for (let i = 0; i < this.#defaults.length; i++) {
      const { input, column } = this.#defaults[i];
      this.inputs[input] = this.#world.currentLayout(column.layout).initials[column.field.index];
    }
    for (let i = 0; i < this.#resources.length; i++) {
      const { layout, copies } = this.#resources[i];
      this.#world.copyResourceFields(layout, copies, this.inputs);
    }
  }

  /** A kernel can be older than the numbers of its components and types. */
  #bindNumbers(): void {
    const world = this.#world;
    const { words } = this;
    // Component slot 0 is the entity itself, which has no number.
    const firstComponent = (this.componentsAt >>> 2) + 1;
    for (let i = 0; i < this.#layouts.length; i++) words[firstComponent + i] = world.numberOf(this.#layouts[i]);
    const { u32 } = world.memory;
    let staged = world.stageTerms(this.#filter) >>> 2;
    for (let i = this.termsAt >>> 2; i < words.length; i++) words[i] = u32[staged++];
    this.#definitionChanges = world.definitionChanges;
  }
}
