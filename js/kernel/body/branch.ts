// `If`. An assignment in a branch keeps the old value for those that are not in it.
import { checkArguments } from '../../base/arguments.js';
import { brandOpaque } from '../../base/brand.js';
import { checkFunction, invalid } from '../../base/errors.js';
import type { Value } from '../graph/value.js';
import { Expression, Node } from './node.js';
import { asCondition } from './operand.js';
import { active, checkScope, checkSync, counted, type Scope } from './recording.js';
import type { Branches, Logical } from './types.js';

const ADD_A_BRANCH = 'chain another branch on, as in If(a, body).Else(body)';

type ScopeSettings = Pick<Scope, 'condition' | 'isReal' | 'test' | 'startsRound'>;

/** Runs a function in a scope of its own. */
export function inScope<T>(settings: ScopeSettings, run: (scope: Scope) => T): T {
  const recording = active();
  const outer = recording.scope;
  const scope: Scope = { recording, outer, isReal: outer.isReal, test: outer.test, ...settings, open: true };
  recording.scope = scope;
  try {
    return run(scope);
  } finally {
    scope.open = false;
    recording.scope = outer;
  }
}

/** For what is returned by a caller's function that is there for its assignments. */
export function checkUnused(call: string, returned: unknown): void {
  if (checkSync(call, returned) instanceof Expression) {
    throw invalid(
      `${call}: what its body returns is not used; assign it to a field or a variable, or choose with select()`,
    );
  }
}

export class IfBranches {
  readonly #scope = active().scope;
  /** Holds for the entities that an earlier branch has taken. */
  #taken: Value | undefined;
  #ended = false;
  readonly #writtenBefore = new Set(active().deferredWrites);

  /** No entity takes two branches, so one may read what another writes. */
  #runBranch(call: string, condition: Value, body: () => unknown): void {
    const recording = active();
    const written = recording.deferredWrites;
    recording.deferredWrites = new Set(this.#writtenBefore);
    try {
      checkUnused(
        call,
        inScope({ condition }, () => body()),
      );
    } finally {
      for (const target of recording.deferredWrites) written.add(target);
      recording.deferredWrites = written;
    }
  }

  #add(call: string, given: unknown, body: () => unknown): void {
    checkScope(this.#scope);
    if (this.#ended || this.#scope !== active().scope) {
      throw invalid(
        `${call}: it must follow an If() or an ElseIf() directly; chain it on, as in If(a, body).Else(body)`,
      );
    }
    const condition = counted(() => asCondition(call, Node.read(given)));
    const own = this.#taken?.not().and(condition) ?? condition;
    checkFunction(call, body);
    this.#runBranch(call, this.#scope.condition?.and(own) ?? own, body);
    this.#taken = this.#taken?.or(condition) ?? condition;
  }

  constructor(condition: unknown, body: () => unknown) {
    this.#add('If', condition, body);
  }

  ElseIf(condition: unknown, body: () => unknown): this {
    checkArguments('ElseIf', arguments, 2, ADD_A_BRANCH);
    this.#add('ElseIf', condition, body);
    return this;
  }

  Else(body: () => unknown): void {
    checkArguments('Else', arguments, 1, 'for a branch with a condition, use ElseIf()');
    this.#add('Else', true, body);
    this.#ended = true;
  }
}
brandOpaque(IfBranches, 'the result of If()');

/**
 * Runs `body` now. What it assigns takes effect only for the entities where the condition holds. A value that is made
 * inside cannot be used outside: make a variable before it with `toVar()`, and assign that.
 */
export function If(condition: Logical, body: () => void): Branches {
  checkArguments('If', arguments, 2, ADD_A_BRANCH);
  return new IfBranches(condition, body);
}
