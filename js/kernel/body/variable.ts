// What a body can assign: a variable, or the cell of one of its own fields.
import { Op, ValueType } from '../../../wasm/abi.js';
import { Carries } from '../graph/loop.js';
import type { Value } from '../graph/value.js';
import { asCondition, asId, asNumber, conditionOf, idOf, numberOf, type Operand } from './operand.js';

export interface Variable {
  operand: Operand;
  /** The loop that it was made in, or that is carrying it. */
  loop: LoopVariables | undefined;
}

/** A loop follows the variables that it uses but that were made before it. */
export class LoopVariables {
  /** For each, what it was before the loop, and what stands for it at the start of each round. */
  readonly #entered = new Map<Variable, { before: Operand; carried: Operand }>();
  readonly carries: Carries;
  /** Counts the rounds from 0. A `near` has none. */
  readonly counter: Value | undefined;

  /** `start` is its OP_LOOP or OP_NEAR. */
  constructor(
    start: Value,
    readonly outer: LoopVariables | undefined,
  ) {
    this.carries = new Carries(start);
    this.counter = start.op === Op.LOOP ? this.carries.add(start.graph.constant(ValueType.BITS, 0)) : undefined;
    if (this.counter) this.carries.setNext(this.counter, this.counter.add(1));
  }

  /** The counters of this loop and those around it, outermost first. */
  rounds(): Value[] {
    return [...(this.outer?.rounds() ?? []), ...(this.counter ? [this.counter] : [])];
  }

  get isInNear(): boolean {
    return this.carries.start.op === Op.NEAR || this.outer?.isInNear === true;
  }

  /** For before any use of a variable in the loop. */
  enter(variable: Variable): void {
    if (variable.loop === this) return;
    this.outer?.enter(variable);
    const before = variable.operand;
    // Which type it will take is not known yet, so it is carried in both, and the one that is not used is dropped.
    const carried = { ...before, value: this.carries.add(before.value, before.adapts) };
    this.#entered.set(variable, { before, carried });
    variable.operand = carried;
    variable.loop = this;
  }

  /** The carried values of the variables that the loop has only read so far. */
  unassigned(): Value[] {
    const onlyRead = Array.from(this.#entered).filter(([{ operand }, { carried }]) => operand === carried);
    return onlyRead.flatMap(([{ operand }]) => [operand.value, operand.value.narrow ?? operand.value]);
  }

  /** An operand in the type that the variable has to keep. */
  fit(variable: Variable, operand: Operand): Operand {
    const { sort, value, adapts } = variable.operand;
    if (!this.#entered.has(variable)) return operand;
    if (sort === 'id') return idOf(asId(operand));
    if (sort === 'condition') return conditionOf(asCondition('this variable in a loop', operand));
    return adapts ? asNumber(operand) : numberOf(asNumber(operand).value.as(value.type));
  }

  /**
   * Ends the loop, and gives each variable its value from after that. `counts` holds in the rounds that are real. `repeats`
   * holds if there is to be another, and a `near` has none.
   */
  end(counts: Value, repeats?: Value): void {
    const { carries } = this;
    for (const [{ operand }, { carried }] of this.#entered) {
      for (const value of [carried.value.narrow, carried.value]) {
        if (!value || operand === carried) continue;
        if (repeats) carries.setNextUntilLeft(value, operand.value.as(value.type), counts);
        else carries.setNext(value, operand.value.as(value.type), counts);
      }
    }
    carries.end(repeats);
    for (const [variable, { before, carried }] of this.#entered) {
      const { operand } = variable;
      const last = (operand.value.type === ValueType.F32 && carried.value.narrow) || carried.value;
      variable.operand = operand === carried ? before : { ...operand, value: carries.after(last) };
      variable.loop = this.outer;
    }
  }
}
