// Reading the values that a caller gives for a component or a group.

import { hasLabels, isPlainObject, isScalar, type PlainObject } from '../base/data.js';
import { DataCopier, refuseFor } from '../base/data-copy.js';
import { expected, invalid, isObject } from '../base/errors.js';
import type { Field } from './fields.js';
import { Group, type Member } from './group.js';

/** The only own property of a Fields. `{ ...fields }` copies it, which is how such a spread is recognised. */
export const CURSOR = Symbol.for('entity-wasm.fields');

/**
 * Checks what `input` gives for each field, and copies it to `numbers` or `jsValues` at the field's index.
 *
 * It has a short cut for an object literal with known keys, which halves the time of the benchmark's row "set two
 * fields". Anything else is read again by the general rules.
 */
export function readInput(group: Group, input: unknown, numbers: number[], jsValues: unknown[]): void {
  const isLiteral = (input as object | undefined)?.constructor === Object;
  if (!isLiteral || !readLiteral(group, input as PlainObject, numbers, jsValues)) {
    if (isPlainObject(input) && !hasLabels(input)) readPlainObject(group, input, numbers, jsValues);
    else readInstance(group, input, numbers, jsValues);
  }
  if (jsValues.length > 0) copyDataFields(group, jsValues);
}

/** One copier serves them all, so that fields which were given one object share its copy. */
function copyDataFields({ members }: Group, jsValues: unknown[]): void {
  const copier = new DataCopier();
  for (const member of members) {
    if (member instanceof Group || member.kind !== 'data' || isScalar(jsValues[member.index])) continue;
    jsValues[member.index] = copier.copy(jsValues[member.index], refuseFor(member.path));
  }
}

/** Returns false if the literal has an unknown key or none at all, or is a spread of Fields. */
function readLiteral(group: Group, input: PlainObject, numbers: number[], jsValues: unknown[]): boolean {
  const { members } = group;
  let count = 0;
  for (const key in input) {
    // Keys mostly come in the order of declaration, and values are mostly numbers. Trying each of those first gains
    // a tenth or more in the benchmark's row "destroy + spawn with values, against bitecs".
    const isInOrder = count < members.length && members[count].name === key;
    const member = isInOrder ? members[count] : group.byName.get(key);
    if (member === undefined) return false;
    const value = input[key];
    if (typeof value === 'number' && (member as Field).isNumber === true) numbers[(member as Field).index] = value;
    else readMember(member, value, numbers, jsValues);
    count++;
  }
  return count > 0 && (count === members.length || !(CURSOR in input));
}

/** A plain object may have no keys but the group's, since any other is likely to be a misspelling. */
function readPlainObject(group: Group, input: PlainObject, numbers: number[], jsValues: unknown[]): void {
  for (const key of Object.keys(input)) {
    if (!group.byName.has(key)) throw group.unknownField(key);
  }
  if (CURSOR in input) {
    throw invalid(`${group.path}: { ...fields } copies none of the values; spread world.read() instead`);
  }
  for (const member of group.members) {
    if (Object.hasOwn(input, member.name)) readMember(member, input[member.name], numbers, jsValues);
  }
}

/** An array, an instance such as a Vector3, or a registered object. It may have other keys, but needs one that fits. */
function readInstance(group: Group, input: unknown, numbers: number[], jsValues: unknown[]): void {
  const { members } = group;
  if (!isObject(input)) throw notValues(group, input);
  const values = input as PlainObject;
  const length = group.isArray ? values.length : undefined;
  if (typeof length === 'number') {
    if (length > members.length) throw group.unknownField(String(members.length));
  } else if (members.length > 0 && !members.some(({ name }) => name in values)) {
    throw notValues(group, input);
  }
  for (const member of members) readMember(member, values[member.name], numbers, jsValues);
}

function notValues(group: Group, input: unknown): Error {
  return expected(group.path, `${group.isArray ? 'an array' : 'an object'} of field values`, input);
}

function readMember(member: Member, value: unknown, numbers: number[], jsValues: unknown[]): void {
  if (value === undefined) return;
  if (member instanceof Group) readInput(member, value, numbers, jsValues);
  else if (member.column) numbers[member.index] = member.stored(value) as number;
  else jsValues[member.index] = member.stored(value);
}
