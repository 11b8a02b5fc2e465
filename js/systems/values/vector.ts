// Vectors in a plain body. They are values, and the chain's vectors do their arithmetic.

import { Node } from '../../kernel/body/node.js';
import type { Operand } from '../../kernel/body/operand.js';
import { scalarOf } from '../../kernel/body/scalar.js';
import { AXES, Vector } from '../../kernel/body/vector.js';
import { isUndefined, numberNode, Primitive, termOfNode, toNumber, undefinedTerm, withDefault } from './primitive.js';
import { Builtin, describeKey, type Key, refusal, Term } from './term.js';

/** By method, how many arguments it needs and may have, and whether a number can stand for a vector among them. */
const METHODS: Readonly<Record<string, readonly [least: number, most: number, takesNumbers?: boolean]>> = {
  add: [1, 1, true],
  sub: [1, 1, true],
  mul: [1, 1, true],
  div: [1, 1, true],
  mod: [1, 1, true],
  min: [1, 1, true],
  max: [1, 1, true],
  clamp: [0, 2, true],
  lerp: [2, 2, true],
  rotate: [1, 1, true],
  negate: [0, 0],
  abs: [0, 0],
  length: [0, 0],
  lengthSq: [0, 0],
  normalize: [0, 0],
  dot: [1, 1],
  distance: [1, 1],
  cross: [1, 1],
  copyTo: [1, 1],
};

export const isVectorMethod = (key: unknown): key is string => typeof key === 'string' && Object.hasOwn(METHODS, key);

export class VectorTerm extends Term {
  constructor(readonly components: readonly Operand[]) {
    super();
  }

  get description(): string {
    return `a vec${this.components.length}`;
  }

  get node(): Vector {
    return new Vector(this.components.map(scalarOf));
  }

  override keys(): readonly string[] {
    return AXES.slice(0, this.components.length);
  }

  override get(key: Key): Term {
    const axis = this.keys().indexOf(key as string);
    if (axis >= 0) return new Primitive(this.components[axis]);
    if (isVectorMethod(key)) {
      const [least, most] = METHODS[key];
      return new Builtin(key, (...args) => this.#apply(key, args), [least, most]);
    }
    throw refusal(
      `${this.description} has no ${describeKey(key)}; it has ${[...this.keys(), ...Object.keys(METHODS)].join(', ')}`,
    );
  }

  override set(): void {
    throw refusal('a vector never changes; make a new one, as in v = vec2(x, v.y)');
  }

  #apply(method: string, args: readonly Term[]): Term {
    const [, , takesNumbers] = METHODS[method];
    if (method === 'copyTo') {
      for (const axis of this.keys()) args[0].set(axis, this.get(axis));
      return undefinedTerm();
    }
    const given = method === 'clamp' ? args.map((bound, i) => withDefault(bound, i)) : args;
    const nodes = given.map((arg) =>
      takesNumbers && isPrimitive(arg) ? numberNode(arg) : pointOf(arg, this.components.length).node,
    );
    const result = (this.node[method as 'add'] as (...operands: unknown[]) => unknown)(...nodes);
    return result instanceof Vector ? new VectorTerm(Vector.componentsOf(result).map(Node.read)) : termOfNode(result);
  }
}

const isPrimitive = (term: Term): boolean => term instanceof Primitive;

function coordinatesOf(point: Term, size: number): VectorTerm {
  const coordinates = AXES.slice(0, size).map((axis) => (isPrimitive(point) ? undefinedTerm() : point.get(axis)));
  if (!coordinates.some(isUndefined)) return new VectorTerm(coordinates.map(toNumber));
  throw refusal(`expected a vector, or anything with ${AXES.slice(0, size).join(', ')}, got ${point.description}`);
}

/** For where a vector of this size is wanted. */
export function pointOf(point: Term, size: number): VectorTerm {
  if (point instanceof VectorTerm && point.components.length !== size) {
    throw refusal(`expected a vec${size}, got ${point.description}; convert it, as in vec2(v) or vec3(v.x, v.y, 0)`);
  }
  return coordinatesOf(point, size);
}

/** `vec2` or `vec3`. */
export function makeVector(size: number, args: readonly Term[]): VectorTerm {
  if (args.length === size) return new VectorTerm(args.map(toNumber));
  if (args.length !== 1) {
    throw refusal(
      `vec${size}() got ${args.length} arguments; pass ${size} numbers, one number for all, or an object with ${AXES.slice(0, size).join(', ')}`,
    );
  }
  return isPrimitive(args[0]) ? new VectorTerm(Array(size).fill(toNumber(args[0]))) : coordinatesOf(args[0], size);
}
