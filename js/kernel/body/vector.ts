// Vectors. Each operation is done on their components, which are ordinary nodes.
import { WriteOp } from '../../../wasm/abi.js';
import { checkArguments, countArguments } from '../../base/arguments.js';
import { expected, invalid, isObject } from '../../base/errors.js';
import type { Value } from '../graph/value.js';
import { Expression, Node, ONE_OPERAND } from './node.js';
import { asNumber } from './operand.js';
import { counted } from './recording.js';
import { constantNode, Scalar, scalarOf } from './scalar.js';
import type { NumberTarget, Numeric, Vec2Node, Vec2Target, Vec3Node, Vec3Target } from './types.js';

/** The methods that a vector applies to each of its components. */
type Componentwise = keyof Scalar & keyof Vector;

export const AXES = ['x', 'y', 'z'];

function componentOf(call: string, given: unknown): Scalar {
  if (typeof given === 'number') return constantNode(given);
  if (given instanceof Scalar) return given;
  throw expected(call, 'a number or a number node for each component', given);
}

export class Vector extends Expression {
  readonly #components: readonly Scalar[];

  constructor(components: readonly Scalar[]) {
    super();
    this.#components = components;
    Object.freeze(this);
  }

  static componentsOf(vector: Vector): readonly Scalar[] {
    return vector.#components;
  }

  get x(): Scalar {
    return this.#components[0];
  }

  set x(_: Scalar) {
    throw notRecorded('x');
  }

  get y(): Scalar {
    return this.#components[1];
  }

  set y(_: Scalar) {
    throw notRecorded('y');
  }

  get z(): Scalar {
    if (this.#components.length < 3)
      throw invalid('kernel: a vec2 has no z; make a vec3 first, as in vec3(v.x, v.y, 0)');
    return this.#components[2];
  }

  set z(_: Scalar) {
    throw notRecorded('z');
  }

  /** The components of a vector of the same size. */
  #matching(other: unknown): readonly Scalar[] {
    const { length } = this.#components;
    if (!(other instanceof Vector)) throw expected('kernel', 'a vector', other, `make one with vec${length}()`);
    if (other.#components.length === length) return other.#components;
    throw invalid('kernel: a vec2 and a vec3 do not mix; convert one, as in vec2(v) or vec3(v.x, v.y, 0)');
  }

  /** The same, or a number for each component. */
  #spread(other: unknown): readonly unknown[] {
    const isScalar = typeof other !== 'object' || other instanceof Node;
    return isScalar ? this.#components.map(() => other) : this.#matching(other);
  }

  #counted<T>(operation: () => T): T {
    return counted(operation, this.#components.length);
  }

  #each(method: Componentwise, ...given: unknown[]): Vector {
    const others = given.map((other) => this.#spread(other));
    const apply = (component: Scalar, i: number): Scalar =>
      (component[method] as (...operands: unknown[]) => Scalar)(...others.map((other) => other[i]));
    return this.#counted(() => new Vector(this.#components.map(apply)));
  }

  add(other: unknown): Vector {
    checkArguments('add', arguments, 1, ONE_OPERAND);
    return this.#each('add', other);
  }

  sub(other: unknown): Vector {
    checkArguments('sub', arguments, 1, ONE_OPERAND);
    return this.#each('sub', other);
  }

  mul(other: unknown): Vector {
    checkArguments('mul', arguments, 1, ONE_OPERAND);
    return this.#each('mul', other);
  }

  div(other: unknown): Vector {
    checkArguments('div', arguments, 1, ONE_OPERAND);
    return this.#each('div', other);
  }

  min(other: unknown): Vector {
    checkArguments('min', arguments, 1, ONE_OPERAND);
    return this.#each('min', other);
  }

  max(other: unknown): Vector {
    checkArguments('max', arguments, 1, ONE_OPERAND);
    return this.#each('max', other);
  }

  mod(other: unknown): Vector {
    checkArguments('mod', arguments, 1);
    return this.#each('mod', other);
  }

  rem(other: unknown): Vector {
    checkArguments('rem', arguments, 1);
    return this.#each('rem', other);
  }

  clamp(low: unknown = 0, high: unknown = 1): Vector {
    checkArguments('clamp', arguments, 2);
    return this.#each('clamp', low, high);
  }

  lerp(other: unknown, t: unknown): Vector {
    checkArguments('lerp', arguments, 2);
    return this.#each('lerp', other, t);
  }

  mix(from: unknown, to: unknown): Vector {
    checkArguments('mix', arguments, 2);
    return this.#each('mix', from, to);
  }

  smoothstep(low: unknown, high: unknown): Vector {
    checkArguments('smoothstep', arguments, 2);
    return this.#each('smoothstep', low, high);
  }

  negate(): Vector {
    checkArguments('negate', arguments, 0);
    return this.#each('negate');
  }

  abs(): Vector {
    checkArguments('abs', arguments, 0);
    return this.#each('abs');
  }

  trunc(): Vector {
    checkArguments('trunc', arguments, 0);
    return this.#each('trunc');
  }

  tan(): Vector {
    checkArguments('tan', arguments, 0);
    return this.#each('tan');
  }

  asin(): Vector {
    checkArguments('asin', arguments, 0);
    return this.#each('asin');
  }

  log2(): Vector {
    checkArguments('log2', arguments, 0);
    return this.#each('log2');
  }

  bitAnd(other: unknown): Vector {
    checkArguments('bitAnd', arguments, 1, ONE_OPERAND);
    return this.#each('bitAnd', other);
  }

  bitOr(other: unknown): Vector {
    checkArguments('bitOr', arguments, 1, ONE_OPERAND);
    return this.#each('bitOr', other);
  }

  bitXor(other: unknown): Vector {
    checkArguments('bitXor', arguments, 1, ONE_OPERAND);
    return this.#each('bitXor', other);
  }

  bitNot(): Vector {
    checkArguments('bitNot', arguments, 0);
    return this.#each('bitNot');
  }

  shiftLeft(count: unknown): Vector {
    checkArguments('shiftLeft', arguments, 1);
    return this.#each('shiftLeft', count);
  }

  shiftRight(count: unknown): Vector {
    checkArguments('shiftRight', arguments, 1);
    return this.#each('shiftRight', count);
  }

  shiftRightUnsigned(count: unknown): Vector {
    checkArguments('shiftRightUnsigned', arguments, 1);
    return this.#each('shiftRightUnsigned', count);
  }

  dot(other: unknown): Scalar {
    checkArguments('dot', arguments, 1);
    const others = this.#matching(other);
    return this.#counted(() => this.#components.map((a, i) => a.mul(others[i])).reduce((sum, term) => sum.add(term)));
  }

  lengthSq(): Scalar {
    checkArguments('lengthSq', arguments, 0);
    return this.dot(this);
  }

  length(): Scalar {
    checkArguments('length', arguments, 0);
    return this.#counted(() => this.lengthSq().sqrt());
  }

  distance(other: unknown): Scalar {
    checkArguments('distance', arguments, 1);
    this.#matching(other);
    return this.#counted(() => this.sub(other).length());
  }

  normalize(): Vector {
    checkArguments('normalize', arguments, 0);
    return this.#counted(() => {
      const length = this.length();
      return this.div(length.equal(0).select(1, length));
    });
  }

  cross(other: unknown): Vector {
    checkArguments('cross', arguments, 1);
    if (this.#components.length < 3)
      throw invalid('kernel: cross() is only for a vec3; make one, as in vec3(v.x, v.y, 0)');
    const [a, b] = [this.#components, this.#matching(other)];
    const across = (i: number, k: number): Scalar => a[i].mul(b[k]).sub(a[k].mul(b[i]));
    return this.#counted(() => new Vector([across(1, 2), across(2, 0), across(0, 1)]));
  }

  rotate(given: unknown): Vector {
    checkArguments('rotate', arguments, 1);
    if (this.#components.length > 2)
      throw invalid('kernel: rotate() is only for a vec2; rotate two of the components, as in vec2(v)');
    const { x, y } = this;
    const angle = componentOf('rotate', given);
    return this.#counted(() => {
      const [sin, cos] = [angle.sin(), angle.cos()];
      return new Vector([x.mul(cos).sub(y.mul(sin)), x.mul(sin).add(y.mul(cos))]);
    });
  }

  chosen(condition: Value, whenTrue: unknown, whenFalse: unknown): Vector {
    const [a, b] = [this.#matching(whenTrue), this.#matching(whenFalse)];
    return this.#counted(() => new Vector(a.map((component, i) => component.chosen(condition, component, b[i]))));
  }

  toVar(name?: unknown): Vector {
    checkArguments('toVar', arguments, 1);
    const nameOf = (i: number): unknown => (typeof name === 'string' ? `${name}.${AXES[i]}` : name);
    return this.#counted(() => new Vector(this.#components.map((component, i) => component.toVar(nameOf(i)))));
  }

  assign(other: unknown): void {
    checkArguments('assign', arguments, 1);
    const operands = this.#spread(other).map((component) => asNumber(Node.read(component)));
    this.#counted(() => {
      for (const [i, component] of this.#components.entries()) Node.write(component, operands[i]);
    });
  }

  /** As `assign`, it reads all that it needs before it writes anything. */
  #update(op: WriteOp, method: Componentwise, other: unknown): void {
    this.#counted(() => {
      const operands = this.#spread(other).map((component) => scalarOf(asNumber(Node.read(component))));
      const results = this.#components.map((component, i) =>
        Node.isDeferred(component) ? undefined : (component[method] as (operand: unknown) => Scalar)(operands[i]),
      );
      for (const [i, component] of this.#components.entries())
        Node.update(component, op, operands[i], () => results[i]);
    });
  }

  addAssign(other: unknown): void {
    checkArguments('addAssign', arguments, 1);
    this.#update(WriteOp.ADD, 'add', other);
  }

  subAssign(other: unknown): void {
    checkArguments('subAssign', arguments, 1);
    this.#update(WriteOp.SUB, 'sub', other);
  }

  mulAssign(other: unknown): void {
    checkArguments('mulAssign', arguments, 1);
    this.#update(WriteOp.MUL, 'mul', other);
  }

  divAssign(other: unknown): void {
    checkArguments('divAssign', arguments, 1);
    this.#update(WriteOp.DIV, 'div', other);
  }

  minAssign(other: unknown): void {
    checkArguments('minAssign', arguments, 1);
    this.#update(WriteOp.MIN, 'min', other);
  }

  maxAssign(other: unknown): void {
    checkArguments('maxAssign', arguments, 1);
    this.#update(WriteOp.MAX, 'max', other);
  }

  bitOrAssign(other: unknown): void {
    checkArguments('bitOrAssign', arguments, 1);
    this.#update(WriteOp.BIT_OR, 'bitOr', other);
  }
}

export const notRecorded = (name: string): Error =>
  invalid(`kernel: "=" records nothing in a body; write ${name}.assign(value)`);

function vectorOf(size: number, all: unknown[]): Vector {
  // A component that is undefined is a mistake, so only the index and the list of `map` are left out.
  const given = all.at(-1) === undefined ? all : all.slice(0, countArguments(all));
  const call = `vec${size}`;
  const axes = AXES.slice(0, size);
  const [first] = given;
  if (given.length !== 1 && given.length !== size) {
    throw invalid(
      `${call}: it got ${given.length} arguments; pass ${size} numbers, one number for all components, or an object with ${axes.join(', ')}`,
    );
  }
  const hasAxes = given.length === 1 && isObject(first) && !(first instanceof Node);

  return new Vector(
    axes.map((axis, i) => componentOf(call, hasAxes ? Reflect.get(first, axis) : given[i % given.length])),
  );
}

/** A vector of two fields or variables, which can be assigned to. */
export function vec2(fields: { readonly x: NumberTarget; readonly y: NumberTarget }): Vec2Target;
/** The same, from the two. */
export function vec2(x: NumberTarget, y: NumberTarget): Vec2Target;
/** A vector from anything that has `x` and `y`, or with one value in both. */
export function vec2(from: Numeric | { readonly x: Numeric; readonly y: Numeric }): Vec2Node;
/** A vector from two numbers. */
export function vec2(x: Numeric, y: Numeric): Vec2Node;
export function vec2(...given: unknown[]): object {
  return vectorOf(2, given);
}

/** A vector of three fields or variables, which can be assigned to. */
export function vec3(fields: {
  readonly x: NumberTarget;
  readonly y: NumberTarget;
  readonly z: NumberTarget;
}): Vec3Target;
/** The same, from the three. */
export function vec3(x: NumberTarget, y: NumberTarget, z: NumberTarget): Vec3Target;
/** A vector from anything that has `x`, `y` and `z`, or with one value in all. */
export function vec3(from: Numeric | { readonly x: Numeric; readonly y: Numeric; readonly z: Numeric }): Vec3Node;
/** A vector from three numbers. */
export function vec3(x: Numeric, y: Numeric, z: Numeric): Vec3Node;
export function vec3(...given: unknown[]): object {
  return vectorOf(3, given);
}
