// Numbers, booleans, ids, null and undefined. Which of them a term is may differ by entity, as for `a && b` or `list[i]`.
//
// One that is not sure to be a boolean or an id is kept as the number that JavaScript converts it to. Arithmetic and
// truthiness need no more than that. The conditions that tell its kind are dropped unless `===`, `??` or the like reads them.
import { Op, ValueType } from '../../../wasm/abi.js';
import { idNodeOf, parentId } from '../../kernel/body/id.js';
import { Node } from '../../kernel/body/node.js';
import {
  asNumber,
  choose,
  conditionOf,
  idOf,
  numberOf,
  type Operand,
  type OtherPrimitives,
} from '../../kernel/body/operand.js';
import { active } from '../../kernel/body/recording.js';
import { type Scalar, scalarOf } from '../../kernel/body/scalar.js';
import type { IdNode } from '../../kernel/body/types.js';
import { fromUnsigned, nearestInteger } from '../../kernel/graph/encoding.js';
import type { Value } from '../../kernel/graph/value.js';
import { always, and, either, known, never, not, or } from './logic.js';
import { describeKey, type Key, refusal, Term } from './term.js';

export type Constant = number | boolean | null | undefined;

export class Primitive extends Term {
  readonly #operand: Operand;

  constructor(operand: Operand) {
    super();
    this.#operand = operand;
  }

  override get operand(): Operand {
    return this.#operand;
  }

  get description(): string {
    const constant = constantOf(this);
    if (constant) return String(constant.value);
    return { number: 'a number', condition: 'a boolean', id: 'an id' }[this.#operand.sort];
  }

  override get(key: Key): never {
    const mayBeEmpty = this.#operand.value.uniform && !constantOf(this) && !never(this.isNullish());
    const remedy = mayBeEmpty
      ? 'what is null, undefined or an empty array when the kernel is made is taken for numbers, so make the kernel once it has its objects'
      : "for an entity's fields, use world.get(id, C)";
    throw refusal(`a body cannot read ${describeKey(key)} of ${this.description}; ${remedy}`);
  }

  override isTruthy(): Value {
    const { sort, value } = this.#operand;
    if (sort === 'condition') return value;
    const constant = constantOf(this);
    if (constant) return known(Boolean(constant.value));
    // NaN is not above 0.
    return sort === 'id' ? exists(value) : value.abs().greater(0);
  }

  override isNullish(): Value {
    if (this.#operand.sort === 'id') return not(this.isTruthy());
    const [, isNull, isUndefined] = kindsOf(this.#operand);
    return or(isNull, isUndefined);
  }
}

export const booleanTerm = (condition: Value): Primitive => new Primitive(conditionOf(condition));
/** Where it is undefined, the id must be 0. */
export const idTerm = (id: Value, isMissing = known(false)): Primitive =>
  new Primitive(standingFor(idOf(id), [known(false), known(false), isMissing]));
export const termOfNode = (node: unknown): Primitive => new Primitive(Node.read(node));

export function constantTerm(value: Constant): Primitive {
  if (typeof value === 'boolean') return booleanTerm(known(value));
  const number = Node.read(Number(value));
  return new Primitive(
    typeof value === 'number'
      ? number
      : standingFor(number, [known(false), known(value === null), known(value === undefined)]),
  );
}

export const undefinedTerm = (): Term => constantTerm(undefined);

/** Undefined unless it is known now. */
export function constantOf(term: Term): { readonly value: Constant } | undefined {
  if (!(term instanceof Primitive)) return undefined;
  const { sort, value, adapts, standsFor } = term.operand;
  const { constant } = value.immediate;
  if (constant === undefined) return undefined;
  if (sort !== 'number') return { value: sort === 'id' ? null : constant !== 0 };
  if (!adapts || standsFor?.some(({ op }) => op !== Op.CONSTANT)) return undefined;
  const kind = standsFor?.findIndex(always) ?? -1;
  return { value: kind < 0 ? constant : [constant !== 0, null, undefined][kind] };
}

export const undefinedIn = ({ standsFor }: Operand): Value => standsFor?.[2] ?? known(false);

export const isUndefined = (term: Term): boolean => term instanceof Primitive && always(undefinedIn(term.operand));

export function standingFor(number: Operand, kinds: OtherPrimitives): Operand {
  return { ...number, standsFor: kinds.every(never) ? undefined : kinds };
}

export function kindsOf(operand: Operand): OtherPrimitives {
  const { sort, value, standsFor } = operand;
  const no = known(false);
  if (sort === 'number') return standsFor ?? [no, no, no];
  if (sort === 'condition') return [known(true), no, no];
  const isMissing = undefinedIn(operand);
  return [no, and(not(exists(value)), not(isMissing)), isMissing];
}

/** By recording, the id of the running entity's parent, once a body has asked for it. */
const parents = new WeakMap<object, Value>();

export function parentTerm(): Primitive {
  const recording = active();
  const id = recording.parentId();
  parents.set(recording, id);
  return idTerm(id);
}

/** The parent has a node of its own, through which it is read as the call leaves it. */
export const nodeOfId = (id: Value): IdNode => (parents.get(active()) === id ? parentId : idNodeOf(id));

function exists(id: Value): Value {
  return id.op === Op.CONSTANT ? known(false) : Node.read(nodeOfId(id).exists()).value;
}

/** JavaScript's ToNumber. */
export function toNumber(term: Term): Operand {
  const { operand } = term;
  const constant = constantOf(term);
  if (constant) return Node.read(Number(constant.value));
  if (operand.sort !== 'id') return { ...asNumber(operand), standsFor: undefined };
  const number = fromUnsigned(active().live(operand.value));
  return numberOf(operand.standsFor ? number.unless(operand.standsFor[2], Number.NaN) : number);
}

export const numberNode = (term: Term): Scalar => scalarOf(toNumber(term));

/** What is no id becomes 0, which no entity has. */
export function toId(term: Term): Value {
  const { sort, value } = term.operand;
  if (sort === 'id') return value;
  if (sort === 'condition') throw refusal('expected an id or null, got a boolean');
  if (value.immediate.constant !== undefined && !value.immediate.constant) return known(false);
  if (value.op === Op.FROM_UNSIGNED) return value.operands[0];
  const number = value.as(ValueType.F64);
  const { bits } = nearestInteger(number);
  return bits.and(fromUnsigned(bits).equal(number));
}

/** As `toId`, for one that is to be kept. An id that no entity has yet would come to stand for one. */
export const toKeptId = (term: Term): Value =>
  term.operand.sort === 'id' ? term.operand.value : active().live(toId(term));

/** Whether it is sure to be an id, null or undefined. */
export const fitsId = (term: Term): boolean =>
  term.operand.sort === 'id' || (constantOf(term) !== undefined && always(term.isNullish()));

/** As a key. Only a number can be an index. */
export function toKey(term: Term): Key {
  const constant = constantOf(term);
  if (constant) return String(constant.value);
  const number = toNumber(term);
  const isOther = kindsOf(term.operand).slice(0, 2).reduce(or);
  return never(isOther) ? number : { ...number, value: number.value.unless(isOther, Number.NaN) };
}

/** `test ? a : b` */
export function mergePrimitives(test: Value, a: Primitive, b: Primitive): Primitive {
  const [x, y] = [a.operand, b.operand];
  if (x.sort === 'condition' && y.sort === 'condition') return booleanTerm(either(test, x.value, y.value));
  if ((x.sort === 'id' || y.sort === 'id') && fitsId(a) && fitsId(b)) {
    return idTerm(toId(b).unless(test, toId(a)), either(test, undefinedIn(x), undefinedIn(y)));
  }
  const [first, second] = [toNumber(a), toNumber(b)];
  const [ofA, ofB] = [kindsOf(x), kindsOf(y)];
  const kind = (i: number): Value => either(test, ofA[i], ofB[i]);
  const number = first.value === second.value ? first : choose(test, first, second);
  return new Primitive(standingFor(number, [kind(0), kind(1), kind(2)]));
}

/** `===`, or else `==`. */
export function arePrimitivesEqual(a: Term, b: Term, isStrict: boolean): Value {
  const [x, y] = [a.operand, b.operand];
  const [first, second] = [constantOf(a), constantOf(b)];
  if (first && !second) return arePrimitivesEqual(b, a, isStrict);
  if (second && (second.value ?? null) === null) {
    return isStrict ? kindsOf(x)[second.value === null ? 1 : 2] : a.isNullish();
  }
  if (x.sort === 'id' && y.sort === 'id' && !x.standsFor && !y.standsFor)
    return Node.read(idNodeOf(x.value).equal(idNodeOf(y.value))).value;
  if (x.sort === 'condition' && y.sort === 'condition')
    return second ? either(y.value, x.value, not(x.value)) : not(x.value.xor(y.value));

  const sameNumber =
    first && second
      ? known(Number(first.value) === Number(second.value))
      : Node.read(numberNode(a).equal(numberNode(b))).value;
  // No other primitive converts to such a number.
  if (typeof second?.value === 'number' && second.value !== 0 && second.value !== 1) return sameNumber;
  const [[aIsBoolean, aIsNull, aIsUndefined], [bIsBoolean, bIsNull, bIsUndefined]] = [kindsOf(x), kindsOf(y)];
  const same = (p: Value, q: Value): Value => either(q, p, not(p));
  // `undefined` is NaN, so it never has the same number.
  const sameValue = and(sameNumber, same(aIsNull, bIsNull));
  if (!isStrict) return or(sameValue, and(a.isNullish(), b.isNullish()));
  return or(and(sameValue, same(aIsBoolean, bIsBoolean)), and(aIsUndefined, bIsUndefined));
}

/** The term, but a constant for the entities where it is undefined. */
export function withDefault(term: Term, fallback: Constant): Term {
  const isMissing = term instanceof Primitive ? undefinedIn(term.operand) : known(false);
  if (never(isMissing)) return term;
  return always(isMissing)
    ? constantTerm(fallback)
    : mergePrimitives(isMissing, constantTerm(fallback), term as Primitive);
}
