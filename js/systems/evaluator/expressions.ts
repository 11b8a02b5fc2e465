// Recording a plain body's expressions, in the order in which JavaScript evaluates them.
import type {
  Call,
  ComparisonOperator,
  Compound,
  Expression,
  FunctionSyntax,
  LogicalOperator,
  MemberUse,
  Pattern,
  Spread,
  VariableUse,
} from '../../base/syntax.js';
import type { Value } from '../../kernel/graph/value.js';
import { branchFor, Choice, narrowed, sidesOf } from '../control/choice.js';
import { when } from '../control/regions.js';
import type { Captures } from '../library/captures.js';
import { areEqual } from '../library/equality.js';
import { log } from '../library/log.js';
import { Literal, listOf } from '../library/objects.js';
import { and, known, never, not, or } from '../values/logic.js';
import { applyOperator, applyUnary } from '../values/operators.js';
import {
  booleanTerm,
  constantTerm,
  Primitive,
  standingFor,
  toKey,
  toNumber,
  undefinedTerm,
} from '../values/primitive.js';
import { DeferredResult, itemsOf, type Key, refusal, type Term } from '../values/term.js';
import type { Environment } from './environment.js';

/** What one side of an assignment names, with its object and key worked out. */
interface Reference {
  read(): Term;
  write(value: Term): void;
  readonly member?: { readonly object: Term; readonly key: Key };
}

/** How a pattern's variables get their values. A trace leaves out parameters, and a `let` that has no value yet. */
export type Binding = 'assignment' | 'declaration' | 'untraced';

const isLogical = (operator: string): operator is LogicalOperator =>
  operator === '&&' || operator === '||' || operator === '??';
const isEquality = (operator: string): operator is Extract<ComparisonOperator, '==' | '!=' | '===' | '!=='> =>
  /^[!=]==?$/.test(operator);

/** Whether the right side of the operator is evaluated. */
function goesOn(operator: LogicalOperator, left: Term): Value {
  if (operator === '??') return left.isNullish();
  return operator === '&&' ? left.isTruthy() : not(left.isTruthy());
}

/** The term, for the entities where it is neither null nor undefined. */
function defined(term: Term): Term {
  const present = narrowed(term, (side) => not(side.isNullish()));
  if (!(present instanceof Primitive && present.operand.standsFor)) return present;
  return new Primitive(standingFor(present.operand, [present.operand.standsFor[0], known(false), known(false)]));
}

function shortCircuit(operator: LogicalOperator, left: Term, right: () => Term): Term {
  const kept = (): Term => (operator === '??' ? defined(left) : narrowed(left, (side) => not(goesOn(operator, side))));
  return branchFor(goesOn(operator, left), right, kept);
}

export class Expressions {
  constructor(
    readonly environment: Environment,
    readonly captures: Captures,
    /** Makes the term for an inner function. */
    readonly closureOf: (syntax: FunctionSyntax, environment: Environment) => Term,
  ) {}

  /** Evaluates an expression for its truthiness alone, which spares `&&` and `||` from merging their values. */
  test(syntax: Expression): Value {
    if (syntax.type === 'unary' && syntax.operator === '!') return not(this.test(syntax.argument));
    if (syntax.type !== 'logical' || syntax.operator === '??') return this.evaluate(syntax).isTruthy();
    const left = this.test(syntax.left);
    const isAnd = syntax.operator === '&&';
    let right = known(isAnd);
    when(isAnd ? left : not(left), () => {
      right = this.test(syntax.right);
    });
    return isAnd ? and(left, right) : or(left, right);
  }

  evaluate(syntax: Expression): Term {
    const { environment } = this;
    environment.locate(syntax);
    switch (syntax.type) {
      case 'literal':
        return constantTerm(syntax.value);
      case 'variable':
        return environment.read(syntax.variable);
      case 'capture':
        return this.captures.termOf(environment.marked.captures[syntax.capture]);
      case 'function':
        return this.closureOf(syntax, environment);
      case 'array':
        return listOf(this.#list(syntax.items));
      case 'object':
        return new Literal(
          syntax.properties.flatMap((property) =>
            'key' in property
              ? [[property.key, this.evaluate(property.value)] as const]
              : this.#spreadMembers(property),
          ),
        );
      case 'member':
      case 'call':
        return this.#link(syntax, (term) => term);
      case 'chain':
        return this.#link(syntax.expression, (term) => term);
      case 'unary':
        return syntax.operator === '!'
          ? booleanTerm(this.test(syntax))
          : applyUnary(syntax.operator, this.evaluate(syntax.argument));
      case 'binary': {
        const [left, right] = [this.evaluate(syntax.left), this.evaluate(syntax.right)];
        const { operator } = syntax;
        environment.locate(syntax);
        if (!isEquality(operator)) return applyOperator(operator, left, right);
        const equal = areEqual(left, right, operator.length === 3);
        return booleanTerm(operator[0] === '!' ? not(equal) : equal);
      }
      case 'logical':
        return shortCircuit(syntax.operator, this.evaluate(syntax.left), () => this.evaluate(syntax.right));
      case 'conditional':
        return branchFor(
          this.test(syntax.test),
          () => this.evaluate(syntax.whenTrue),
          () => this.evaluate(syntax.whenFalse),
        );
      case 'sequence':
        return syntax.expressions.map((each) => this.evaluate(each)).pop() as Term;
      case 'assign':
        return this.bind(syntax.target, () => this.evaluate(syntax.value), 'assignment');
      case 'compound':
        return this.#compound(this.#reference(syntax.target), syntax.operator, () => this.evaluate(syntax.value));
      case 'update':
        return this.#update(this.#reference(syntax.target), syntax.operator, syntax.isPrefix);
      case 'log': {
        const args = syntax.args.map((arg) => (typeof arg === 'string' ? arg : this.evaluate(arg)));
        environment.locate(syntax);
        return log(args);
      }
    }
  }

  #list(items: readonly (Expression | Spread)[]): Term[] {
    return items.flatMap((item) =>
      item.type === 'spread' ? itemsOf(this.evaluate(item.argument)) : this.evaluate(item),
    );
  }

  #spreadMembers({ argument }: Spread): (readonly [string, Term])[] {
    const object = this.evaluate(argument);
    if (!never(object.isNullish()))
      throw refusal(`a body cannot spread ${object.description}; name each member that it needs`);
    return object.keys().map((key) => [key, object.get(key)]);
  }

  #key({ key }: MemberUse): Key {
    return typeof key === 'string' ? key : toKey(this.evaluate(key));
  }

  /** Evaluates a member or a call, and then `rest`, which is what follows it in a chain. A `?.` skips both. */
  #link(syntax: Expression, rest: (term: Term) => Term): Term {
    if (syntax.type !== 'member' && syntax.type !== 'call') return rest(this.evaluate(syntax));
    return this.#link(syntax.type === 'member' ? syntax.object : syntax.callee, (subject) => {
      if (!syntax.isOptional) return rest(this.#follow(syntax, subject));
      return branchFor(not(subject.isNullish()), () => rest(this.#follow(syntax, defined(subject))), undefinedTerm);
    });
  }

  #follow(syntax: MemberUse | Call, subject: Term): Term {
    if (syntax.type === 'member') {
      const key = this.#key(syntax);
      this.environment.locate(syntax);
      return subject.get(key);
    }
    const args = this.#list(syntax.args);
    this.environment.locate(syntax);
    if (subject instanceof Primitive) throw refusal(`${this.#nameOf(syntax.callee)} is not a function`);
    const result = subject.call(args);
    this.environment.locate(syntax);
    return result;
  }

  #nameOf(syntax: Expression): string {
    const { variables, captures } = this.environment.marked;
    if (syntax.type === 'member')
      return `${this.#nameOf(syntax.object)}${typeof syntax.key === 'string' ? `.${syntax.key}` : '[…]'}`;
    if (syntax.type === 'variable') return variables[syntax.variable].name;
    return syntax.type === 'capture' ? captures[syntax.capture].name : '(…)';
  }

  #reference(target: VariableUse | MemberUse): Reference {
    const { environment } = this;
    const member =
      target.type === 'member' ? { object: this.evaluate(target.object), key: this.#key(target) } : undefined;
    const { variable } = target as VariableUse;
    return {
      member,
      read: () => (member ? member.object.get(member.key) : environment.read(variable)),
      write(value): void {
        environment.locate(target);
        if (member) member.object.set(member.key, value);
        else environment.write(variable, value);
      },
    };
  }

  #compound(reference: Reference, operator: Compound['operator'], operand: () => Term): Term {
    const assign = (value: Term): Term => {
      reference.write(value);
      return value;
    };
    if (isLogical(operator)) return shortCircuit(operator, reference.read(), () => assign(operand()));
    if (!reference.member?.object.defers) return assign(applyOperator(operator, reference.read(), operand()));
    const { object, key } = reference.member;
    // A side that does not defer is read before the operand is worked out.
    const oldValues = new Map(
      sidesOf(object)
        .filter((side) => !side.defers && !(side instanceof Primitive))
        .map((side) => [side, side.get(key)]),
    );
    const value = operand();
    const replace = (side: Term): void =>
      side.set(key, applyOperator(operator, oldValues.get(side) ?? side.get(key), value));
    if (object instanceof Choice) object.accumulateEach(key, operator, value, replace);
    else if (!object.accumulate(key, operator, value)) replace(object);
    return new DeferredResult("a change to another entity's field or to an element");
  }

  #update(reference: Reference, operator: '+' | '-', isPrefix: boolean): Term {
    const old = isPrefix || reference.member?.object.defers ? undefined : new Primitive(toNumber(reference.read()));
    const result = this.#compound(reference, operator, () => constantTerm(1));
    return old ?? result;
  }

  /** Puts a value into a pattern, and returns it. A member's object and key come before the value. */
  bind(pattern: Pattern, given: () => Term, binding: Binding): Term {
    const { environment } = this;
    const isAssigned = pattern.type === 'member' || (pattern.type === 'variable' && binding === 'assignment');
    if (pattern.type === 'rest') return this.bind(pattern.target, given, binding);
    if (pattern.type === 'default')
      return this.bind(pattern.target, () => this.#orDefault(given(), pattern.value), binding);
    const reference = isAssigned ? this.#reference(pattern) : undefined;
    const value = given();
    environment.locate(pattern);
    if (reference) {
      reference.write(value);
    } else if (pattern.type === 'variable') {
      environment.declare(pattern.variable, value, binding === 'declaration');
    } else if (pattern.type === 'objectPattern') {
      for (const { key, value: target } of pattern.properties) this.bind(target, () => value.get(key), binding);
      const others = (): string[] => value.keys().filter((key) => !pattern.properties.some((each) => each.key === key));
      if (pattern.rest)
        this.bind(pattern.rest, () => new Literal(others().map((key) => [key, value.get(key)])), binding);
    } else if (pattern.type === 'arrayPattern') {
      // This throws for what is no list.
      if (value.length === undefined && !value.defers) itemsOf(value);
      for (const [i, item] of pattern.items.entries()) if (item) this.bind(item, () => value.get(String(i)), binding);
      if (pattern.rest) this.bind(pattern.rest, () => listOf(itemsOf(value).slice(pattern.items.length)), binding);
    }
    return value;
  }

  #orDefault(value: Term, fallback: Expression): Term {
    const isMissing = (term: Term): Value => areEqual(term, undefinedTerm(), true);
    return branchFor(
      isMissing(value),
      () => this.evaluate(fallback),
      () => narrowed(value, (side) => not(isMissing(side))),
    );
  }
}
