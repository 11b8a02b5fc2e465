// Loops in which each entity has its own count. Four entities go round together until all four are done, and what a round
// assigns counts only for those that are still in it.
import { Op, ValueType } from '../../../wasm/abi.js';
import { checkArguments } from '../../base/arguments.js';
import { checkFunction, expected, invalid } from '../../base/errors.js';
import { fromSigned } from '../graph/encoding.js';
import { type Value, WHOLE_F32_LIMIT } from '../graph/value.js';
import { checkUnused, inScope } from './branch.js';
import { checkNextRoundReads } from './deferred.js';
import { namedNodes } from './id.js';
import { Node, readNumber } from './node.js';
import { asCondition, numberOf } from './operand.js';
import { active, checkSync, counted, type Scope } from './recording.js';
import { scalarOf } from './scalar.js';
import type { Logical, NumberNode, Numeric } from './types.js';
import { LoopVariables } from './variable.js';

/** Records one round in the loop's scope. Returns a condition that must hold for there to be another. */
type Round = (scope: Scope, counter: Value) => Value;

export function recordLoop(hasFirstRound: Value, round: Round): void {
  const recording = active();
  const enters = recording.reached().and(hasFirstRound);
  const loop = new LoopVariables(recording.graph.makeNew(Op.LOOP, ValueType.NONE, [enters]), recording.loop);
  const isInRound = loop.carries.add(enters);
  let goesOn = isInRound.and(0);
  recording.loop = loop;
  try {
    goesOn = inScope({ condition: undefined, isReal: isInRound, startsRound: true }, (scope) => {
      const next = isInRound.and(round(scope, loop.counter as Value));
      return scope.broken ? next.and(scope.broken.not()) : next;
    });
  } finally {
    // The body may catch the error and go on, so the loop must end either way.
    recording.loop = loop.outer;
    loop.carries.setNext(isInRound, goesOn);
    loop.end(isInRound, goesOn);
  }
}

/** As `recordLoop`, for the chain. It does not know which writes a `Break` follows, so a loop with one is not checked. */
function recordChainLoop(hasFirstRound: Value, round: Round): void {
  recordLoop(hasFirstRound, (scope, counter) => {
    const firstRead = active().readsInLoops.length;
    const goesOn = round(scope, counter);
    if (!scope.broken) checkNextRoundReads(firstRead);
    return goesOn;
  });
}

/** A counter that is no larger than `bound`, as an f64 which is cheap to use beside an f32. */
export function counterNumber(counter: Value, bound: number): Value {
  const narrow = fromSigned(ValueType.F32, counter);
  const isShort = bound <= WHOLE_F32_LIMIT;
  const number = isShort ? narrow : fromSigned(ValueType.F64, counter);
  number.bound = Math.min(bound, 2 ** 31);
  number.isWhole = true;
  if (!isShort) number.narrow = narrow;
  return number.as(ValueType.F64);
}

/**
 * Runs `body` now, to record a loop. For each entity, it has a round for each whole `i` from 0 that is below `count`.
 * A value that is made inside cannot be used outside: make a variable before it with `toVar()`, and assign that.
 */
export function Loop(count: Numeric, body: (round: { readonly i: NumberNode }) => void): void {
  checkArguments('Loop', arguments, 2, 'i counts up from 0, so work out any other range from it');
  const given = counted(() => readNumber(count));
  checkFunction('Loop', body);
  const limit = given.exactF32() ?? given;
  recordChainLoop(limit.greater(0), (_, counter) => {
    const i = scalarOf(numberOf(counterNumber(counter, limit.bound), true));
    const refuse = (name: string): Error =>
      invalid(`Loop: its body gets only { i }, and no ${name}; rename it as in ({ i: row })`);
    checkUnused('Loop', body(namedNodes({ i }, refuse) as { i: NumberNode }));
    return fromSigned(limit.type, counter.add(1)).less(limit);
  });
}

/** As {@link Loop}, with a round for as long as the condition holds. That is a function, since each round works it out. */
export function While(condition: () => Logical, body: () => void): void {
  checkArguments('While', arguments, 2);
  if (typeof condition !== 'function') {
    throw expected(
      'While',
      'a function that gives the condition',
      condition,
      'write While(() => condition, body), so that each round works it out',
    );
  }
  checkFunction('While', body);
  recordChainLoop(counted(() => Node.read(true)).value, (scope) => {
    const holds = asCondition('While', Node.read(checkSync('While', condition())));
    scope.condition = scope.condition?.and(holds) ?? holds;
    checkUnused('While', body());
    return holds;
  });
}

/** The entities that get here skip the rest of the round. Returns the round's scope, and the condition for them. */
function leaveRound(call: string): [Scope, Value] {
  const recording = active();
  const scopes: Scope[] = [];
  for (let scope: Scope | undefined = recording.scope; !scopes.at(-1)?.startsRound; scope = scope.outer) {
    if (!scope || scope.test !== recording.scope.test) {
      throw invalid(
        `${call}: it is only for the body of a Loop, a While or a near; to skip the rest of a kernel's body, put that in an If`,
      );
    }
    scopes.push(scope);
  }
  const leaves = counted(() => recording.scope.condition ?? Node.read(true).value);
  for (const scope of scopes) scope.condition = scope.condition?.and(leaves.not()) ?? leaves.not();
  return [scopes[scopes.length - 1], leaves];
}

/** Ends the innermost `Loop`, `While` or `near` for the entities that get here. */
export function Break(): void {
  checkArguments('Break', arguments, 0, 'put it in an If');
  const [round, leaves] = leaveRound('Break');
  round.broken = round.broken?.or(leaves) ?? leaves;
}

/** Goes on to the next round of the innermost `Loop`, `While` or `near`, for the entities that get here. */
export function Continue(): void {
  checkArguments('Continue', arguments, 0, 'put it in an If');
  leaveRound('Continue');
}
