// The shape of a component: a tree whose leaves are fields. The component itself is the outermost group.

import { copyData, isContainer, type PlainObject } from '../base/data.js';
import { expected, invalid } from '../base/errors.js';
import { keyOf } from '../base/hash.js';
import { DECLARERS, Field, type KindName, Typed } from './fields.js';

export type Member = Field | Group;

/** What `Group.map` leaves out of an object. */
export const OMIT = Symbol();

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

/** `names` lead from the component to the member, and `outer` are the declarations along the way. */
function parseMember(names: string[], declared: unknown, outer: unknown[]): Member {
  const [name, path] = [names.at(-1) as string, names.join('.')];
  const field = (kind: KindName, initial: unknown, reaction?: number): Field =>
    new Field(name, path, keyOf(...names), kind, initial, reaction);
  if (name === '__proto__' || name === 'toJSON') throw invalid(`${path}: the name is reserved; use another`);
  if (isDeclarer(declared)) throw invalid(`${path}: call it, as in f32(0) or ref()`);
  if (declared instanceof Typed) return field(declared.kind, declared.initial, declared.reaction);
  if (typeof declared === 'number') return field('f64', declared);
  if (typeof declared === 'boolean') return field('bool', +declared);
  if (outer.includes(declared)) throw invalid(`${path}: a group cannot contain itself`);
  if (outer.length > 1) {
    if (isContainer(declared) && Object.keys(declared).length > 0) return new Group(names, declared, outer);
    throw expected(path, 'a number, boolean or ref in a group', declared);
  }
  if (isGroup(declared)) return new Group(names, declared, outer);
  if (declared === undefined) throw expected(path, 'a default, such as null', declared);
  return typeof declared === 'function' ? field('attachment', declared) : field('data', copyData(declared, path));
}

export class Group {
  readonly name: string;
  /** `Component.group`, for messages. */
  readonly path: string;
  readonly isArray: boolean;
  /** In the order of declaration. An array's are named by their indices. */
  readonly members: readonly Member[];
  readonly byName: ReadonlyMap<string, Member>;
  /** The class of its Fields, which views/ makes on first use. */
  view: unknown;

  constructor(names: string[], declared: PlainObject, outer: unknown[] = []) {
    this.name = names.at(-1) as string;
    this.path = names.join('.');
    this.isArray = Array.isArray(declared);
    const keys = Array.isArray(declared) ? Array.from(declared.keys(), String) : Object.keys(declared);
    this.members = keys.map((key) => parseMember([...names, key], declared[key], [...outer, declared]));
    this.byName = new Map(this.members.map((member) => [member.name, member]));
  }

  /** Its fields at any depth, in the order of declaration. */
  fields(): Field[] {
    return this.members.flatMap((member) => (member instanceof Group ? member.fields() : member));
  }

  /** Plain objects and arrays in this shape, with a value for each field. Each is passed through `finish`. */
  map(valueFor: (field: Field) => unknown, finish?: (made: PlainObject, group: Group) => object): PlainObject {
    const made = (this.isArray ? new Array(this.members.length) : {}) as PlainObject;
    for (const member of this.members) {
      const value = member instanceof Group ? member.map(valueFor, finish) : valueFor(member);
      if (value !== OMIT) made[member.name] = value;
    }
    return finish ? (finish(made, this) as PlainObject) : made;
  }

  unknownField(key: string): Error {
    const names = this.isArray ? `0 to ${this.members.length - 1}` : [...this.byName.keys()].join(', ');
    return invalid(`${this.path} has no field "${key}"; ${names ? `its fields are ${names}` : 'it is a tag'}`);
  }
}
