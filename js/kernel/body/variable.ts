// What a body can assign: a variable, or the cell of one of its own fields.
import { Kind } from '../../../wasm/abi.js';
import type { Loop } from '../graph/loop.js';
import { asCondition, asId, asNumber, conditionOf, idOf, numberOf, type Operand } from './operand.js';

export interface Variable {
  operand: Operand;
  /** The loop that it was made in, or that is carrying it. */
  carrier: Carrier | undefined;
}

/** Follows the variables that a loop uses but that were made before it. */
export class Carrier {
  /** For each, what it was before the loop, and what stands for it at the start of each round. */
  private readonly entered = new Map<Variable, { before: Operand; carried: Operand }>();

  constructor(readonly loop: Loop) {}

  /** For before any use of a variable in the loop. */
  enter(variable: Variable): void {
    if (variable.carrier === this) return;
    const before = variable.operand;
    // Which type it will take is not known yet, so it is carried in both, and the one that is not used is dropped.
    const carried = { ...before, value: this.loop.carry(before.value, before.adapts) };
    this.entered.set(variable, { before, carried });
    variable.operand = carried;
    variable.carrier = this;
  }

  /** An operand in the type that the variable has to keep. */
  fit(variable: Variable, operand: Operand): Operand {
    const { sort, value, adapts } = variable.operand;
    if (!this.entered.has(variable)) return operand;
    if (sort === 'id') return idOf(asId(operand));
    if (sort === 'condition') return conditionOf(asCondition('in near(), a variable that was a condition', operand));
    return adapts ? asNumber(operand) : numberOf(asNumber(operand).value.as(value.type));
  }

  /** Ends the loop, and gives each variable its value from after that. */
  end(): void {
    const assigned = [...this.entered].filter(([{ operand }, { carried }]) => operand !== carried);
    for (const [{ operand }, { carried }] of assigned) this.loop.update(carried.value, operand.value);
    const lastOf = this.loop.end();
    for (const [variable, { before, carried }] of this.entered) {
      const { operand } = variable;
      const { value } = carried;
      const isNarrowed = operand.value.type === Kind.F32 && value.narrow;
      variable.operand = operand === carried ? before : { ...operand, value: lastOf(isNarrowed || value) };
    }
  }
}
