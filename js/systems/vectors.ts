// Vectors for ordinary JavaScript, so that a helper means the same outside a body. Each formula is that of the kernels.
import { checkArguments, countItems } from '../base/arguments.js';
import { nameClass } from '../base/brand.js';
import { expected, invalid, isObject } from '../base/errors.js';
import { mod } from './functions.js';
import type { Point2, Point3, Vec2, Vec3 } from './types.js';

const AXES = ['x', 'y', 'z'] as const;

function coordinatesOf(call: string, point: unknown, size: number): number[] {
  const axes = AXES.slice(0, size);
  const coordinates = axes.map((axis) => (isObject(point) ? Reflect.get(point, axis) : undefined));
  if (coordinates.every((each) => typeof each === 'number')) return coordinates;
  throw expected(call, `a vector, or anything with ${axes.join(', ')}`, point);
}

/** As in a body, a boolean, null or undefined stands for the number that JavaScript converts it to. */
function toNumber(call: string, given: unknown): number {
  if (typeof given === 'number' || typeof given === 'boolean' || given === null || given === undefined)
    return Number(given);
  throw expected(call, 'a number', given);
}

/** Throws unless a method has been given just this many. */
function checkCount(call: string, given: IArguments, count: number): void {
  checkArguments(call, given, count);
  if (given.length < count) throw invalid(`${call}: it got ${given.length} arguments; pass ${count}`);
}

const componentsOf = ({ x, y, z }: PlainVector): number[] => (z === undefined ? [x, y] : [x, y, z]);

export class PlainVector {
  readonly x: number;
  readonly y: number;
  readonly z?: number;

  constructor([x, y, z]: readonly number[]) {
    this.x = x;
    this.y = y;
    if (z !== undefined) this.z = z;
    Object.freeze(this);
  }

  add(other: unknown): PlainVector {
    checkCount('add', arguments, 1);
    return combined('add', this, [other], (a, b) => a + b);
  }

  sub(other: unknown): PlainVector {
    checkCount('sub', arguments, 1);
    return combined('sub', this, [other], (a, b) => a - b);
  }

  mul(other: unknown): PlainVector {
    checkCount('mul', arguments, 1);
    return combined('mul', this, [other], (a, b) => a * b);
  }

  div(other: unknown): PlainVector {
    checkCount('div', arguments, 1);
    return combined('div', this, [other], (a, b) => a / b);
  }

  mod(other: unknown): PlainVector {
    checkCount('mod', arguments, 1);
    return combined('mod', this, [other], mod);
  }

  min(other: unknown): PlainVector {
    checkCount('min', arguments, 1);
    return combined('min', this, [other], Math.min);
  }

  max(other: unknown): PlainVector {
    checkCount('max', arguments, 1);
    return combined('max', this, [other], Math.max);
  }

  clamp(low: unknown = 0, high: unknown = 1): PlainVector {
    checkArguments('clamp', arguments, 2);
    return combined('clamp', this, [low, high], (a, least, most) => Math.min(Math.max(a, least), most));
  }

  lerp(other: unknown, t: unknown): PlainVector {
    checkCount('lerp', arguments, 2);
    return combined('lerp', this, [other, t], (a, b, part) => a + (b - a) * part);
  }

  negate(): PlainVector {
    checkArguments('negate', arguments, 0);
    return combined('negate', this, [], (a) => -a);
  }

  abs(): PlainVector {
    checkArguments('abs', arguments, 0);
    return combined('abs', this, [], Math.abs);
  }

  dot(other: unknown): number {
    checkCount('dot', arguments, 1);
    const others = matching('dot', this, other);
    return componentsOf(this)
      .map((a, i) => a * others[i])
      .reduce((total, term) => total + term);
  }

  lengthSq(): number {
    checkArguments('lengthSq', arguments, 0);
    return this.dot(this);
  }

  length(): number {
    checkArguments('length', arguments, 0);
    return Math.sqrt(this.lengthSq());
  }

  distance(other: unknown): number {
    checkCount('distance', arguments, 1);
    return this.sub(new PlainVector(matching('distance', this, other))).length();
  }

  normalize(): PlainVector {
    checkArguments('normalize', arguments, 0);
    const length = this.length();
    return this.div(length === 0 ? 1 : length);
  }

  rotate(given: unknown): PlainVector {
    checkCount('rotate', arguments, 1);
    if (this.z !== undefined)
      throw invalid('rotate: it is only for a vec2; rotate two of the components, as in vec2(v)');
    const angle = toNumber('rotate', given);
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    return new PlainVector([this.x * cos - this.y * sin, this.x * sin + this.y * cos]);
  }

  cross(other: unknown): PlainVector {
    checkCount('cross', arguments, 1);
    if (this.z === undefined) throw invalid('cross: it is only for a vec3; make one, as in vec3(v.x, v.y, 0)');
    const [a, b] = [componentsOf(this), matching('cross', this, other)];
    const across = (i: number, k: number): number => a[i] * b[k] - a[k] * b[i];
    return new PlainVector([across(1, 2), across(2, 0), across(0, 1)]);
  }

  copyTo(target: object): void {
    checkCount('copyTo', arguments, 1);
    if (!isObject(target)) throw expected('copyTo', 'an object to assign', target);
    Object.assign(target, this);
  }
}
nameClass(PlainVector, 'a vector');

function matching(call: string, vector: PlainVector, other: unknown): number[] {
  const { length } = componentsOf(vector);
  if (other instanceof PlainVector && componentsOf(other).length !== length) {
    throw invalid(`${call}: a vec2 and a vec3 do not mix; convert one, as in vec2(v) or vec3(v.x, v.y, 0)`);
  }
  return coordinatesOf(call, other, length);
}

function combined(
  call: string,
  vector: PlainVector,
  others: readonly unknown[],
  combine: (...numbers: number[]) => number,
): PlainVector {
  const lists = others.map((other) =>
    isObject(other) ? matching(call, vector, other) : AXES.map(() => toNumber(call, other)),
  );
  return new PlainVector(componentsOf(vector).map((a, i) => combine(a, ...lists.map((list) => list[i]))));
}

function vectorOf(size: number, all: readonly unknown[]): PlainVector {
  const given = all.slice(0, countItems(all));
  const call = `vec${size}`;
  if (given.length === size) return new PlainVector(given.map((each) => toNumber(call, each)));
  if (given.length !== 1)
    throw invalid(`${call}: it got ${given.length} arguments; pass ${size} numbers, one number for all, or one object`);
  return new PlainVector(
    isObject(given[0]) ? coordinatesOf(call, given[0], size) : Array(size).fill(toNumber(call, given[0])),
  );
}

/** A vector from anything that has `x` and `y`, or with one number in both. */
export function vec2(from: number | Point2): Vec2;
/** A vector from two numbers. */
export function vec2(x: number, y: number): Vec2;
export function vec2(...given: unknown[]): unknown {
  return vectorOf(2, given);
}

/** A vector from anything that has `x`, `y` and `z`, or with one number in all. */
export function vec3(from: number | Point3): Vec3;
/** A vector from three numbers. */
export function vec3(x: number, y: number, z: number): Vec3;
export function vec3(...given: unknown[]): unknown {
  return vectorOf(3, given);
}
