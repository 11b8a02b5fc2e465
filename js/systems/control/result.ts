// What a function returns. Each entity returns once, so the first `return` can give its value to all.
import { conditionOf, idOf } from '../../kernel/body/operand.js';
import { active } from '../../kernel/body/recording.js';
import type { Value } from '../../kernel/graph/value.js';
import { known } from '../values/logic.js';
import { constantOf, constantTerm, Primitive, undefinedTerm } from '../values/primitive.js';
import { refusal, type Term } from '../values/term.js';
import { VectorTerm } from '../values/vector.js';
import { Cell, here } from './cell.js';

/** A term of the same form, which can stand before the loop that this one is from. */
function blankLike(term: Term): Term {
  if (term instanceof VectorTerm) return new VectorTerm(term.components.map(() => constantTerm(0).operand));
  if (!(term instanceof Primitive)) {
    throw refusal(
      `inside a loop, a function cannot return ${term.description}; keep its numbers in variables, break, and return after the loop`,
    );
  }
  const { sort } = term.operand;
  const none: Value = known(false);
  return sort === 'number' ? constantTerm(0) : new Primitive(sort === 'id' ? idOf(none) : conditionOf(none));
}

export class Result {
  /** Where the function was called. */
  readonly #home = here();
  #cell: Cell | undefined;
  /** Set while every `return` has given this constant. */
  #only: ReturnType<typeof constantOf>;

  add(term: Term): void {
    const constant = constantOf(term);
    if (constant && this.#only && Object.is(constant.value, this.#only.value)) return;
    this.#only = this.#cell ? undefined : constant;
    if (this.#cell || (!constant && active().loop !== this.#home.loop)) {
      this.#cell ??= new Cell('the result', blankLike(term), this.#home);
      this.#cell.write(term);
    } else {
      this.#cell = new Cell('the result', term, this.#home);
    }
  }

  /** A function that never ends has none. */
  read(): Term {
    return this.#cell?.read() ?? undefinedTerm();
  }
}
