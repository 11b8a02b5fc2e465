// Stand-ins for a kernel's nodes that hold one entity's values and compute at once.
import { MATHS, NARROW, WIDE } from './maths.js';
import { isReached, turn } from './turn.js';

export const ARRAYS = {
  f32: Float32Array,
  f64: Float64Array,
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
};
/** The kinds of an array uniform. */
export const ELEMENT_ARRAYS = { ...ARRAYS, clamped: Uint8ClampedArray };
const CELLS = mapValues(ELEMENT_ARRAYS, (Kind) => new Kind(1));
/** The types of numbers, from the weakest. */
const [ADAPTS, SMALL, F64] = [0, 1, 3];
export const F32 = 2;
/** A small integer field counts as f64 unless an f32 is beside it. */
const computedType = (type) => (type === SMALL ? F64 : type);

export const inType = (value, type) => (type === F32 ? Math.fround(value) : value);

/** Notes an assignment in a loop to what was made before it. Returns the operand in the type that that has to keep. */
function carry(target, operand) {
  const { type, kind } = target;
  if (kind || target instanceof Id) return operand;
  for (let loop = turn.loop; loop !== target.madeIn; loop = loop.outer) {
    if (!loop.types.has(target)) loop.types.set(target, type);
  }
  return type ? new Scalar(inType(scalar(operand).value, type), type) : operand;
}

class Target {
  madeIn = turn.loop;
  /** Set for another entity's field and for an element. It takes the write, and the node keeps its value. */
  defer;
  /** What a trace calls it. */
  name;

  assign(other) {
    if (this.defer) return this.update(undefined, other);
    const isCarried = turn.loop !== this.madeIn;
    const selects = turn.guard || turn.selects || (isCarried && turn.isStopped);
    const next = selects ? scalar(isReached()).select(other, this) : other;
    this.put(isCarried ? carry(this, next) : next);
    if (isReached()) turn.assignments?.push({ name: this.name, value: this.value });
  }

  /** An assignment with the method of that name. */
  update(operation, other, result = operation && this[operation](other)) {
    if (!this.defer) return this.assign(result);
    if (!isReached()) return;
    const operand = copyOf(other);
    this.defer({ writer: turn.id, operation, operand });
    turn.assignments?.push({
      name: `${this.name} (deferred ${operation ? `${operation}Assign` : 'assign'})`,
      value: operand.value,
    });
  }
}

for (const operation of ['add', 'sub', 'mul', 'div', 'min', 'max', 'bitOr']) {
  Target.prototype[`${operation}Assign`] = function (other) {
    this.update(operation, other);
  };
}

/** The operand as it is now. */
const copyOf = (operand) =>
  operand instanceof Id ? operand.toVar() : new Scalar(scalar(operand).value, scalar(operand).type);

/** One entity's share of a total. */
export class Share {
  constructor(total, value) {
    this.total = total;
    this.value = value;
  }
}

/** A number or a condition. Only a field has a kind. */
export class Scalar extends Target {
  constructor(value, type = ADAPTS, kind = undefined) {
    super();
    this.value = value;
    this.type = type;
    this.kind = kind;
  }
  and(other) {
    return new Scalar(this.value && scalar(other).value);
  }
  or(other) {
    return new Scalar(this.value || scalar(other).value);
  }
  not() {
    return new Scalar(!this.value);
  }
  clamp(low = 0, high = 1) {
    return compute((_, x, least, most) => Math.min(Math.max(x, least), most), this, low, high);
  }
  lerp(other, t) {
    return this.add(scalar(other).sub(this).mul(t));
  }
  mix(a, b) {
    return scalar(a).lerp(b, this);
  }
  fract() {
    return this.mod(1);
  }
  select(a, b) {
    if (a instanceof Vector) return a.map((part, i) => this.select(part, b.parts[i]));
    if (a instanceof Id) return (this.value ? a : b).toVar();
    if ([a, b].every((each) => typeof scalar(each).value === 'boolean')) return scalar(this.value ? a : b).toVar();
    return compute((_, x, y) => (this.value ? x : y), a, b);
  }
  toVar(name) {
    return Object.assign(new Scalar(this.value, computedType(this.type)), { name });
  }
  put(other) {
    const { value, type } = scalar(other);
    if (!this.kind) {
      this.value = value;
      this.type = computedType(type);
    } else if (this.kind === 'bool') {
      this.value = +value !== 0;
    } else {
      CELLS[this.kind][0] = value;
      this.value = CELLS[this.kind][0];
    }
  }
}

export const scalar = (operand) => (operand instanceof Scalar ? operand : new Scalar(operand));

/** Brings the operands to the widest of their types. The operation gets that float type, and then the values. */
function compute(operation, ...given) {
  const operands = given.map(scalar);
  const type = computedType(Math.max(...operands.map((operand) => operand.type)));
  const float = type === F32 ? NARROW : WIDE;
  const result = operation(float, ...operands.map(({ value }) => float.round(value)));
  return typeof result === 'boolean' ? new Scalar(result) : new Scalar(float.round(result), type);
}

const EXACT = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
  negate: (a) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  round: (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
  trunc: Math.trunc,
  sign: Math.sign,
  lessThan: (a, b) => a < b,
  lessThanEqual: (a, b) => a <= b,
  greaterThan: (a, b) => a > b,
  greaterThanEqual: (a, b) => a >= b,
  equal: (a, b) => a === b,
  notEqual: (a, b) => a !== b,
};
for (const name in { ...EXACT, ...MATHS }) {
  const operation = MATHS[name] ?? ((_, ...values) => EXACT[name](...values));
  Scalar.prototype[name] = function (...others) {
    return compute(operation, this, ...others);
  };
}

const ON_INTEGERS = {
  bitAnd: (a, b) => a & b,
  bitOr: (a, b) => a | b,
  bitXor: (a, b) => a ^ b,
  bitNot: (a) => ~a,
  shiftLeft: (a, b) => a << b,
  shiftRight: (a, b) => a >> b,
  shiftRightUnsigned: (a, b) => a >>> b,
  imul: Math.imul,
};
for (const [name, operation] of Object.entries(ON_INTEGERS)) {
  Scalar.prototype[name] = function (other = 0) {
    return new Scalar(operation(this.value, scalar(other).value), F64);
  };
}

for (const total of ['sum', 'lowest', 'highest', 'count']) {
  Scalar.prototype[total] = function () {
    return new Share(total, +this.value);
  };
}

class Vector extends Target {
  constructor(parts) {
    super();
    this.parts = parts;
    [this.x, this.y, this.z] = parts;
  }
  map(change) {
    return new Vector(this.parts.map(change));
  }
  toVar(name) {
    return this.map((part, i) => part.toVar(`${name}.${'xyz'[i]}`));
  }
  dot(other) {
    return this.mul(other).parts.reduce((sum, part) => sum.add(part));
  }
  lengthSq() {
    return this.dot(this);
  }
  length() {
    return this.lengthSq().sqrt();
  }
  distance(other) {
    return this.sub(other).length();
  }
  normalize() {
    const length = this.length();
    return this.div(length.equal(0).select(1, length));
  }
  cross({ parts: theirs }) {
    const term = (i, j) => this.parts[i % 3].mul(theirs[j % 3]);
    return this.map((_, i) => term(i + 1, i + 2).sub(term(i + 2, i + 1)));
  }
  rotate(angle) {
    const [{ x, y }, cos, sin] = [this, scalar(angle).cos(), scalar(angle).sin()];
    return new Vector([x.mul(cos).sub(y.mul(sin)), x.mul(sin).add(y.mul(cos))]);
  }
  assign(other) {
    const values = this.parts.map((_, i) => copyOf(partOf(other, i)));
    for (const [i, part] of this.parts.entries()) part.assign(values[i]);
  }
  update(operation, other) {
    const [operands, results] = [this.map((_, i) => copyOf(partOf(other, i))), this[operation](other)];
    for (const [i, part] of this.parts.entries()) part.update(operation, operands.parts[i], results.parts[i]);
  }
}

const partOf = (operand, i) => (operand instanceof Vector ? operand.parts[i] : operand);

for (const name of [...Object.keys({ ...EXACT, ...MATHS, ...ON_INTEGERS }), 'clamp', 'lerp', 'mix']) {
  Vector.prototype[name] = function (...others) {
    return this.map((part, i) => part[name](...others.map((other) => partOf(other, i))));
  };
}

export function vectorOf(axes, given) {
  if (given.length > 1) return new Vector(given.map(scalar));
  const fills = typeof given[0] === 'number' || given[0] instanceof Scalar;
  return new Vector(axes.map((axis) => (fills ? scalar(given[0]) : given[0][axis])));
}

/** Its value is null for no entity. */
export class Id extends Target {
  constructor(value, seesNewValues = false) {
    super();
    this.value = value;
    this.seesNewValues = seesNewValues;
  }
  get(component) {
    return nodesOf(component.fields, turn.valuesOf(this.value, component, this.seesNewValues));
  }
  edit(component) {
    const [id, values] = [this.value, turn.valuesOf(this.value, component)];
    return nodesOf(component.fields, values, (path) => ({
      name: nameOf(component, path),
      defer: (write) => turn.edit(id, component, path, write),
    }));
  }
  toNumber() {
    return new Scalar(this.value ?? 0, F64);
  }
  has(component) {
    return new Scalar(turn.has(this.value, component));
  }
  exists() {
    return new Scalar(this.value !== null);
  }
  equal(other) {
    return new Scalar(this.value === other.value);
  }
  notEqual(other) {
    return this.equal(other).not();
  }
  toVar(name) {
    return Object.assign(new Id(this.value), { name });
  }
  put(other) {
    this.value = other.value;
  }
}

export function mapValues(object, change) {
  const changed = {};
  for (const key in object) changed[key] = change(object[key], key);
  return changed;
}

export const nameOf = (component, path) => [component.name, ...path].join('.');

function fieldOf(kind, value) {
  if (kind === 'ref') return new Id(value);
  if (kind === 'bool') return new Scalar(value, ADAPTS, kind);
  return new Scalar(value, kind === 'f32' ? F32 : /64|32/.test(kind) ? F64 : SMALL, kind);
}

/** `kinds` is a component's `fields`, or any part of that. `extrasFor` gives more members for the field at a path. */
export function nodesOf(kinds, values, extrasFor = undefined, path = []) {
  if (typeof kinds === 'string') return Object.assign(fieldOf(kinds, values), extrasFor?.(path));
  return mapValues(kinds, (kind, key) => nodesOf(kind, values[key], extrasFor, extrasFor && [...path, key]));
}

/** The plain values of a node, or of an object of nodes and plain values. */
export function valuesOf(nodes) {
  if (nodes instanceof Vector) return Object.fromEntries(nodes.parts.map(({ value }, i) => ['xyz'[i], value]));
  if (nodes instanceof Target) return nodes.value;
  return nodes instanceof Object ? mapValues(nodes, valuesOf) : nodes;
}

/** What `pack` writes for one item of its list. */
export function numbersOf(item) {
  if (item instanceof Vector) return item.parts.flatMap(numbersOf);
  return [Number(item instanceof Target ? item.value : item)];
}
