// What a body can assign: a variable, a member of one of its own objects, or a function's result.
import { choose, conditionOf, idOf, type Operand, widened } from '../../kernel/body/operand.js';
import { active, type Scope } from '../../kernel/body/recording.js';
import type { LoopVariables, Variable } from '../../kernel/body/variable.js';
import { known, never } from '../values/logic.js';
import {
  constantOf,
  fitsId,
  idTerm,
  kindsOf,
  Primitive,
  standingFor,
  toId,
  toNumber,
  undefinedIn,
} from '../values/primitive.js';
import { refusal, type Term } from '../values/term.js';
import { VectorTerm } from '../values/vector.js';
import { merge } from './choice.js';

/** A loop carries a term as these, if it has the form of `model`. Undefined if it has not, or is of a kind that no loop carries. */
function partsOf(term: Term, model: Term): readonly Operand[] | undefined {
  if (model instanceof VectorTerm) {
    return term instanceof VectorTerm && term.components.length === model.components.length
      ? term.components
      : undefined;
  }
  if (!(model instanceof Primitive && term instanceof Primitive)) return undefined;
  const { sort } = model.operand;
  if (sort === 'number') return [toNumber(term), ...kindsOf(term.operand).map(conditionOf)];
  if (sort === 'id') return fitsId(term) ? [idOf(toId(term)), conditionOf(undefinedIn(term.operand))] : undefined;
  return term.operand.sort === sort ? [term.operand] : undefined;
}

/** The point of a body at which a cell is made. */
export interface Home {
  readonly condition: Scope['condition'];
  readonly test: Scope['test'];
  readonly loop: LoopVariables | undefined;
}

export function here(): Home {
  const { scope, loop } = active();
  return { condition: scope.condition, test: scope.test, loop };
}

export class Cell {
  readonly #name: string;
  readonly #home: Home;
  #term: Term;
  /** Once a loop has used the cell, these have its value, in the form of the term. */
  #parts: Variable[] | undefined;
  /** By part, whether it has only ever been false. A number that never stands for anything else then needs no test. */
  #staysFalse: boolean[] = [];

  constructor(name: string, term: Term, home = here()) {
    this.#name = name;
    this.#term = term;
    this.#home = home;
  }

  read(): Term {
    const { loop } = active();
    const parts = loop === this.#home.loop ? this.#parts : this.#carry();
    if (!parts) return this.#term;
    const operands = parts.map(({ operand }) => operand);
    if (this.#term instanceof VectorTerm) return new VectorTerm(operands);
    if (operands.length === 1) return new Primitive(operands[0]);
    const kind = (i: number): Operand['value'] =>
      loop === this.#home.loop && this.#staysFalse[i] ? known(false) : operands[i].value;
    if (operands[0].sort === 'id') return idTerm(operands[0].value, kind(1));
    return new Primitive(standingFor(operands[0], [kind(1), kind(2), kind(3)]));
  }

  /** For inside a loop that began after the cell was made. */
  #carry(): Variable[] | undefined {
    if (!this.#parts) {
      const operands = partsOf(this.#term, this.#term);
      this.#parts = operands?.map((operand) => ({ operand: widened(operand), loop: this.#home.loop }));
      this.#staysFalse = operands?.map(({ value }) => never(value)) ?? [];
    }
    for (const part of this.#parts ?? []) active().loop?.enter(part);
    return this.#parts;
  }

  write(term: Term): void {
    const recording = active();
    const { scope, loop } = recording;
    if (scope.test !== this.#home.test) recording.checkEffect(`assign ${this.#name}`);
    if (loop && loop !== this.#home.loop) {
      this.#writeInLoop(loop, term);
      return;
    }
    // Only the entities that were there when the cell was made can read it.
    this.#term =
      scope.condition && scope.condition !== this.#home.condition ? merge(scope.condition, term, this.read()) : term;
    this.#parts = undefined;
  }

  #writeInLoop(loop: LoopVariables, term: Term): void {
    const parts = this.#carry();
    const operands = partsOf(term, this.#term);
    if (!parts || !operands) {
      throw refusal(
        `${this.#name} is ${this.#kind} before this loop, so the loop cannot assign it ${term.description}; a loop can only change a number, a boolean, an id or a vector, each to another of its kind, so for an entity keep its id, and use world.get() after the loop`,
      );
    }
    const { condition } = active().scope;
    for (const [i, part] of parts.entries()) {
      this.#staysFalse[i] &&= never(operands[i].value);
      part.operand = widened(loop.fit(part, condition ? choose(condition, operands[i], part.operand) : operands[i]));
    }
  }

  get #kind(): string {
    return typeof constantOf(this.#term)?.value === 'boolean' ? 'a boolean' : this.#term.description;
  }
}
