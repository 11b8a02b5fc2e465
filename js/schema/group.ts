// The shape of a component: a tree whose leaves are fields. The component itself is the outermost group.

import { isContainer, type PlainObject } from '../base/data.js';
import { copyData } from '../base/data-copy.js';
import { expected, invalid } from '../base/errors.js';
import { keyOf } from '../base/hash.js';
import { DECLARERS, Field, type KindName, Typed } from './fields.js';

/** What a group is made of. */
export type Member = Field | Group;

/** A callback of `Group.map` returns this to leave a field out. */
export const OMIT = Symbol('omit');

/** The first would change an object's prototype, and the second would hide a method of Fields. */
const RESERVED_NAMES = ['__proto__', 'toJSON'];

/** Whether it is `f32` or the like, which the user forgot to call. */
const isDeclarer = (value: unknown): boolean => typeof value === 'function' && Object.values(DECLARERS).includes(value);

/** Whether there is an `f32()` or the like at any depth. Data may be cyclic or very deep, so this does not recurse. */
function isGroup(declared: unknown): declared is PlainObject {
  const found = new Set(isContainer(declared) ? [declared] : []);
  for (const container of found) {
    for (const value of Object.values(container)) {
      if (value instanceof Typed || isDeclarer(value)) return true;
      if (isContainer(value)) found.add(value);
    }
  }
  return false;
}

/**
 * `names` lead from the component to the member. `enclosing` are the declarations of the groups that it is in,
 * starting with the component's.
 */
function parseMember(names: string[], declared: unknown, enclosing: unknown[]): Member {
  const name = names[names.length - 1];
  const path = names.join('.');
  const field = (kind: KindName, initial: unknown, reaction?: number): Field =>
    new Field(name, path, keyOf(...names), kind, initial, reaction);

  if (RESERVED_NAMES.includes(name)) throw invalid(`${path}: the name "${name}" is reserved; choose another`);
  if (isDeclarer(declared)) throw invalid(`${path}: the field type was not called; call it, as in f32(0) or ref()`);
  if (declared instanceof Typed) return field(declared.kind, declared.initial, declared.reaction);
  if (typeof declared === 'number') return field('f64', declared);
  if (typeof declared === 'boolean') return field('bool', declared ? 1 : 0);
  if (enclosing.includes(declared)) {
    throw invalid(`${path}: a group cannot contain itself; to point at another entity, use ref()`);
  }

  const isInsideGroup = enclosing.length > 1;
  if (isInsideGroup) {
    if (isContainer(declared) && Object.keys(declared).length > 0) return new Group(names, declared, enclosing);
    const remedy = 'a group holds no other kinds, so move this field out of it';
    throw expected(path, 'a number, boolean or ref field', declared, remedy);
  }
  if (isGroup(declared)) return new Group(names, declared, enclosing);
  if (declared === undefined)
    throw expected(path, 'a default value', declared, 'use null for a field that starts empty');
  if (typeof declared === 'function') return field('attachment', declared);
  return field('data', copyData(declared, path));
}

export class Group {
  readonly name: string;
  /** `Component.group`, for messages. */
  readonly path: string;
  readonly isArray: boolean;
  /** In the order of declaration. An array's are named by their indices. */
  readonly members: readonly Member[];
  readonly byName: ReadonlyMap<string, Member>;
  /** The class of its Fields, which js/core/views/fields.ts makes on first use. */
  view: unknown;

  constructor(names: string[], declared: PlainObject, enclosing: unknown[] = []) {
    this.name = names.at(-1) as string;
    this.path = names.join('.');
    this.isArray = Array.isArray(declared);
    const keys = Array.isArray(declared) ? Array.from(declared.keys(), String) : Object.keys(declared);
    this.members = keys.map((key) => parseMember([...names, key], declared[key], [...enclosing, declared]));
    this.byName = new Map(this.members.map((member) => [member.name, member]));
  }

  /** Its fields at any depth, in the order of declaration. */
  fields(): Field[] {
    return this.members.flatMap((member) => (member instanceof Group ? member.fields() : member));
  }

  /** Plain objects and arrays in this shape, with a value for each field. `finish` may replace each of them. */
  map(valueFor: (field: Field) => unknown, finish?: (values: PlainObject, group: Group) => object): PlainObject {
    const values = (this.isArray ? new Array(this.members.length) : {}) as PlainObject;
    for (const member of this.members) {
      const value = member instanceof Group ? member.map(valueFor, finish) : valueFor(member);
      if (value !== OMIT) values[member.name] = value;
    }
    return finish ? (finish(values, this) as PlainObject) : values;
  }

  /** The error for a key that is not one of its members. */
  unknownField(key: string): Error {
    const problem = `${this.path} has no field "${key}"`;
    if (this.members.length === 0) return invalid(`${problem}; it is a tag, which takes no values`);
    const names = this.isArray ? `0 to ${this.members.length - 1}` : [...this.byName.keys()].join(', ');
    return invalid(`${problem}; its fields are ${names}`);
  }
}
