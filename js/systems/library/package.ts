// What the entry's own functions mean in a body.
import { active } from '../../kernel/body/recording.js';
import { random as randomNode } from '../../kernel/body/scalar.js';
import { count, entityId, highest, lowest, mod, parentId, random, sum } from '../functions.js';
import { booleanTerm, idTerm, numberNode, Primitive, parentTerm, termOfNode, toNumber } from '../values/primitive.js';
import { Builtin, refusal, Term } from '../values/term.js';
import { makeVector } from '../values/vector.js';
import { vec2, vec3 } from '../vectors.js';

/** One entity's share of a total. */
export class TotalTerm extends Term {
  readonly share: Primitive;

  constructor(
    readonly kind: 'sum' | 'lowest' | 'highest',
    share: Term,
  ) {
    super();
    this.share = new Primitive(toNumber(share));
  }

  get description(): string {
    return 'a total';
  }

  override get operand(): never {
    throw refusal(
      'a total is known only after the call; return it from the body, and work with the number that the call gives',
    );
  }

  override isTruthy(): never {
    return this.operand;
  }
}

/** It takes as many arguments as `run` names. */
const builtin = (name: string, run: (...args: Term[]) => Term): Builtin =>
  new Builtin(name, run, [run.length, run.length]);

/** By exported function. */
export const PACKAGE_FUNCTIONS: ReadonlyMap<unknown, Builtin> = new Map<unknown, Builtin>([
  [vec2, new Builtin('vec2', (...args) => makeVector(2, args))],
  [vec3, new Builtin('vec3', (...args) => makeVector(3, args))],
  [entityId, builtin('entityId', () => idTerm(active().entityId()))],
  [parentId, builtin('parentId', parentTerm)],
  [random, builtin('random', (seed) => termOfNode(randomNode(numberNode(seed) as never)))],
  [mod, builtin('mod', (a, b) => termOfNode(numberNode(a).mod(numberNode(b))))],
  [sum, builtin('sum', (value) => new TotalTerm('sum', value))],
  [lowest, builtin('lowest', (value) => new TotalTerm('lowest', value))],
  [highest, builtin('highest', (value) => new TotalTerm('highest', value))],
  [count, builtin('count', (condition) => new TotalTerm('sum', booleanTerm(condition.isTruthy())))],
]);
