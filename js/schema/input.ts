// Reading the values that a caller gives for a component or a group.

import { copyData, isPlainObject, type PlainObject } from '../base/data.js';
import { expected, warnOnce } from '../base/errors.js';
import type { Field } from './fields.js';
import { Group, type Member } from './group.js';

/** The only own property of a Fields, which leads back to it. A spread copies it, and so can be recognised. */
export const CURSOR = Symbol.for('entity-wasm.fields');

type Spread = { fields?: { toJSON(): PlainObject } };

/** Checks what `input` gives for each field, and copies it to `numbers` or `jsValues` at the field's index. */
export function readInput(group: Group, input: unknown, numbers: number[], jsValues: unknown[]): void {
  // Asking for a prototype takes longer than all the rest, so that is left until something looks unusual.
  const { members } = group;
  let given = 0;
  if ((input as object | undefined)?.constructor === Object) {
    for (const key in input as object) {
      // Literals mostly list their keys in the schema's order, which saves a lookup.
      const member = given < members.length && members[given].name === key ? members[given] : group.byName.get(key);
      if (member === undefined) {
        given = 0;
        break;
      }
      const value = (input as PlainObject)[key];
      if (typeof value === 'number' && (member as Field).isNumber === true) numbers[(member as Field).index] = value;
      else readMember(member, value, numbers, jsValues);
      given++;
    }
  }
  if (given === 0 || (given < members.length && CURSOR in (input as object)))
    readUnusual(group, input, numbers, jsValues);
}

/**
 * Reads by the group's keys. A literal may have no others. An instance such as a Vector3, or an object that
 * `Entity.create` has labelled, needs only one of them.
 */
function readUnusual(group: Group, input: unknown, numbers: number[], jsValues: unknown[]): void {
  const { members, isArray, path } = group;
  let source = Object(input) as PlainObject;
  const plain = isPlainObject(input) && !('eid' in input && '_entityType' in input);
  if (plain) {
    for (const key of Object.keys(input)) if (!group.byName.has(key)) throw group.unknownField(key);
    if (CURSOR in input) {
      warnOnce(`${path}: { ...fields } is no copy; use world.read()`);
      source = Object.assign((input[CURSOR] as Spread).fields?.toJSON() ?? {}, input);
    }
  } else {
    const length = isArray ? source.length : undefined;
    const fits = typeof length === 'number' || members.length === 0 || members.some(({ name }) => name in source);
    if (typeof input !== 'object' || input === null || !fits) {
      throw expected(path, `${isArray ? 'an array' : 'an object'} of field values`, input);
    }
    if ((length as number) > members.length) throw group.unknownField(String(members.length));
  }
  for (const member of members) {
    if (!plain || Object.hasOwn(source, member.name)) readMember(member, source[member.name], numbers, jsValues);
  }
}

function readMember(member: Member, value: unknown, numbers: number[], jsValues: unknown[]): void {
  if (value === undefined) return;
  if (member instanceof Group) readInput(member, value, numbers, jsValues);
  else if (member.column) numbers[member.index] = member.stored(value) as number;
  else jsValues[member.index] = member.kind === 'data' ? copyData(member.stored(value), member.path) : value;
}
