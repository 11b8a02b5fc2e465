// What every object in a kernel's body has in common. Each method adds to the recording that is under way.
import { ValueType, WriteOp } from '../../../wasm/abi.js';
import { brandOpaque } from '../../base/brand.js';
import { expected, invalid } from '../../base/errors.js';
import type { Value } from '../graph/value.js';
import { asNumber, choose, conditionOf, numberOf, type Operand, widened } from './operand.js';
import { active, checkScope, type Scope } from './recording.js';
import type { Variable } from './variable.js';

/** Where a node's value comes from: a result, a field, a variable or a constant. */
export interface Source {
  /** Undefined for what fits any kernel. */
  readonly scope?: Scope;
  read(): Operand;
  /** Throws if the body should not read it here. */
  checkRead?(): void;
  /** Only a field or a variable has it. */
  write?(operand: Operand): void;
  /** In place of that, for what is written only when the call ends. */
  defer?(op: WriteOp, operand: Operand): void;
  /** What a trace calls it, if it can be assigned. */
  readonly name?: string;
  /** Set for a field of the entity itself. To assign to one is a use of it. */
  readonly isOwn?: boolean;
  /** Set for a field of another entity. */
  readonly isForeign?: boolean;
}

/** Notes a condition that the body has been given, and must go on to use. `origin` names it for the error. */
export function mustBeUsed(source: Source, origin: string): Source {
  active().unusedConditions.set(source, origin);
  return source;
}

/** A result, which is worked out where it is written. */
export function resultSource(operand: Operand): Source {
  return { scope: active().scope, read: () => operand };
}

export function variableSource(operand: Operand, name: unknown = 'variable'): Source {
  if (typeof name !== 'string') throw expected('toVar', 'a name for the variable, or nothing', name);
  const recording = active();
  const variable: Variable = { operand: widened(operand), loop: recording.loop };
  const source: Source = {
    name,
    scope: recording.scope,
    read() {
      recording.loop?.enter(variable);
      return variable.operand;
    },
    write(next) {
      variable.operand = widened(recording.loop?.fit(variable, next) ?? next);
    },
  };
  return operand.sort === 'condition' ? mustBeUsed(source, 'toVar()') : source;
}

/** A number, a condition, an id or a vector. */
export abstract class Expression {
  /** What `condition.select(whenTrue, whenFalse)` gives, where this is one of the two. */
  abstract chosen(condition: Value, whenTrue: unknown, whenFalse: unknown): Expression;

  [Symbol.toPrimitive](hint: string): never {
    if (hint === 'string') {
      throw invalid(
        'kernel: a node has no value while the body runs, so it cannot be an index, a key or text; choose among the items with select(), or keep the value in a field',
      );
    }
    throw invalid('kernel: operators do not work on a node; use its methods, such as add() and lessThan()');
  }
}
brandOpaque(Expression, 'a kernel node');

/** An expression with one value for each entity. */
export abstract class Node extends Expression {
  readonly #source: Source;

  constructor(source: Source) {
    super();
    this.#source = source;
  }

  static read(given: unknown): Operand {
    const { graph, unusedConditions } = active();
    if (typeof given === 'number') return numberOf(graph.constant(ValueType.F64, given), true);
    if (typeof given === 'boolean') return conditionOf(graph.constant(ValueType.BITS, -given));
    if (given instanceof Node) {
      checkScope(given.#source.scope);
      unusedConditions.delete(given.#source);
      given.#source.checkRead?.();
      return given.#source.read();
    }
    if (given instanceof Expression)
      throw invalid(
        'kernel: a vector cannot stand for a number; use one of its components, or put the vector first, as in v.mul(x)',
      );
    throw expected('kernel', 'a number, a boolean or a node', given);
  }

  static isDeferred(target: Node): boolean {
    return target.#source.defer !== undefined;
  }

  /** Inside an `If` or a loop, the entities that do not get here keep their values. */
  static write(target: Node, operand: Operand): void {
    const source = target.#source;
    if (source.defer) Node.#defer(source, WriteOp.ASSIGN, operand);
    else Node.#writeNow(source, operand);
  }

  /** A compound assignment, whose result is worked out here only if the write is not deferred. */
  static update(target: Node, op: WriteOp, other: unknown, result: () => unknown): void {
    if (target.#source.defer) Node.#defer(target.#source, op, asNumber(Node.read(other)));
    else Node.#writeNow(target.#source, Node.read(result()));
  }

  static #defer(source: Source, op: WriteOp, operand: Operand): void {
    const recording = active();
    checkScope(source.scope);
    recording.unusedConditions.delete(source);
    source.defer?.(op, operand);
    recording.onAssign?.(source.name as string, operand, op);
  }

  static #writeNow(source: Source, operand: Operand): void {
    if (source.isForeign) {
      throw invalid(
        "kernel: another entity's field is read-only here; write it through its id, as in id.edit(C), or make a variable with toVar()",
      );
    }
    if (!source.write)
      throw invalid('kernel: the result of an operation is read-only; make a variable with toVar(), and assign that');
    checkScope(source.scope);
    const recording = active();
    const { scope } = recording;
    if (scope.test && scope.test !== source.scope?.test) recording.checkEffect('assign a field or an outer variable');
    const old = source.read();
    if (source.isOwn) recording.unusedConditions.delete(source);
    source.write(scope.condition ? choose(scope.condition, operand, old) : operand);
    if (!scope.test) recording.onAssign?.(source.name as string, source.read());
  }
}

export const readNumber = (given: unknown): Value => asNumber(Node.read(given)).value;

/** The remedy for an extra operand. TSL takes any number in some methods, so a caller may expect the same. */
export const ONE_OPERAND = 'chain the calls, with one operand in each';
