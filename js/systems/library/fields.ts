// The fields of a component, and the arrays that a call is given, over the chain's nodes for them.
import { WriteOp } from '../../../wasm/abi.js';
import type { PlainObject } from '../../base/data.js';
import type { Compound } from '../../base/syntax.js';
import { type ArrayNode, hasElement, isArrayNode } from '../../kernel/body/array.js';
import { Node } from '../../kernel/body/node.js';
import { conditionOf, idOf, type Operand } from '../../kernel/body/operand.js';
import { counted } from '../../kernel/body/recording.js';
import { scalarOf } from '../../kernel/body/scalar.js';
import type { Field } from '../../schema/fields.js';
import { Group } from '../../schema/group.js';
import { known, not } from '../values/logic.js';
import {
  constantTerm,
  numberNode,
  Primitive,
  standingFor,
  termOfNode,
  toKeptId,
  toNumber,
  undefinedTerm,
} from '../values/primitive.js';
import { describeKey, type Key, refusal, Term } from '../values/term.js';
import { noMethod, pickItem, setPickedItem } from './objects.js';

const WRITE_OPS: Partial<Record<Compound['operator'], WriteOp>> = {
  '+': WriteOp.ADD,
  '-': WriteOp.SUB,
  '*': WriteOp.MUL,
  '/': WriteOp.DIV,
  '|': WriteOp.BIT_OR,
  min: WriteOp.MIN,
  max: WriteOp.MAX,
};

function deferCompound(target: Node, operator: Compound['operator'], value: Term): boolean {
  const op = WRITE_OPS[operator];
  if (op === undefined) return false;
  counted(() => Node.update(target, op, numberNode(value), () => undefined));
  return true;
}

/** A term as what a field of this kind holds. */
export function operandFor({ kind }: Field, value: Term): Operand {
  if (kind === 'ref') return idOf(toKeptId(value));
  return kind === 'bool' ? conditionOf(new Primitive(value.operand).isTruthy()) : toNumber(value);
}

/** How a body reaches some fields. `readOnly` is the remedy for assigning one. */
export type Access = 'own' | 'deferred' | { readonly readOnly: string };

export class Fields extends Term {
  /** The chain's nodes can be used only in the scope that made them, so `nodes` may make them anew. */
  constructor(
    readonly group: Group,
    readonly nodes: () => object,
    readonly access: Access,
  ) {
    super();
  }

  get description(): string {
    return `the fields of ${this.group.path}`;
  }

  override get length(): number | undefined {
    return this.group.isArray ? this.group.members.length : undefined;
  }

  override keys(): readonly string[] {
    return [...this.group.byName.keys()];
  }

  /** Without data and attachments. */
  readableKeys(): string[] {
    return this.group.members.filter((member) => member instanceof Group || member.column).map(({ name }) => name);
  }

  #node(key: string): object {
    return (this.nodes() as PlainObject)[key] as object;
  }

  override get(key: Key): Term {
    if (typeof key !== 'string') return pickItem(this, key);
    const member = this.group.byName.get(key);
    if (member instanceof Group) return new Fields(member, () => this.#node(key), this.access);
    if (member || !this.group.isArray) return termOfNode(this.#node(key));
    if (key === 'length') return constantTerm(this.length);
    if (key in Array.prototype) throw noMethod(this, key);
    return undefinedTerm();
  }

  override set(key: Key, value: Term): void {
    if (typeof this.access === 'object')
      throw refusal(`${this.description} are read-only here; ${this.access.readOnly}`);
    if (typeof key !== 'string') {
      setPickedItem(this, key, value);
      return;
    }
    const member = this.group.byName.get(key);
    if (!member) throw this.group.unknownField(key);
    if (member instanceof Group) {
      // As for a world's Fields, the members that the value has are all read before any is assigned.
      const given = value.keys().map((name) => [name, value.get(name)] as const);
      for (const [name, each] of given) this.get(key).set(name, each);
      return;
    }
    const target = this.#node(key) as Node;
    counted(() => Node.write(target, operandFor(member, value)));
  }

  override get defers(): boolean {
    return this.access === 'deferred';
  }

  override accumulate(key: Key, operator: Compound['operator'], value: Term): boolean {
    const member = typeof key === 'string' && this.group.byName.get(key);
    if (!this.defers || !member || member instanceof Group || !member.isNumber) return false;
    return deferCompound(this.#node(key) as Node, operator, value);
  }
}

/** A typed array, an array of numbers or a table, whose length each call gives. */
export class Elements extends Term {
  constructor(
    readonly name: string,
    readonly node: ArrayNode,
  ) {
    super();
  }

  get description(): string {
    return `the array ${this.name}`;
  }

  #indexOf(key: Key): Operand {
    if (typeof key !== 'string') return key;
    // A constant that is no index has been turned into its text, as JavaScript does.
    if (String(Number(key)) !== key && !['undefined', 'null', 'true', 'false'].includes(key)) throw noMethod(this, key);
    return constantTerm(Number(key)).operand;
  }

  #element(index: Operand): Node {
    return this.node.element(scalarOf(index) as never) as unknown as Node;
  }

  /** For an index that is known to be in range. */
  at(index: Operand): Primitive {
    return termOfNode(this.#element(index));
  }

  override get(key: Key): Term {
    if (key === 'length') return termOfNode(this.node.length);
    const index = this.#indexOf(key);
    const isMissing = not(hasElement(this.node, index.value));
    return new Primitive(standingFor(this.at(index).operand, [known(false), known(false), isMissing]));
  }

  override set(key: Key, value: Term): void {
    const target = this.#element(this.#indexOf(key));
    counted(() => Node.write(target, toNumber(value)));
  }

  override get defers(): boolean {
    return true;
  }

  override accumulate(key: Key, operator: Compound['operator'], value: Term): boolean {
    return deferCompound(this.#element(this.#indexOf(key)), operator, value);
  }
}

/** A body's first argument. */
export class Uniforms extends Term {
  readonly description = 'the uniforms';
  readonly #arrays = new Map<string, Elements>();

  constructor(readonly nodes: PlainObject) {
    super();
  }

  override keys(): readonly string[] {
    return Object.keys(this.nodes);
  }

  override get(key: Key): Term {
    if (typeof key !== 'string')
      throw refusal(`a body cannot read ${describeKey(key)} of the uniforms; make one of them an array`);
    const node = this.nodes[key] as object;
    if (!isArrayNode(node)) return termOfNode(node);
    if (!this.#arrays.has(key)) this.#arrays.set(key, new Elements(key, node));
    return this.#arrays.get(key) as Elements;
  }
}
