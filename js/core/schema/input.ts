// Reading the values that a caller gives for a component or a group.
import { expected, warnOnce } from '../errors.js';
import { copyData, isPlainObject, type PlainObject } from './data.js';
import type { Field } from './fields.js';
import { Group, type Member } from './group.js';

/** The only own property of a Fields, which is the Fields itself. A spread copies it, and so can be recognised. */
export const SELF = Symbol('Fields');

/** Checks what `input` gives for each field, and copies it to `numbers` or `held` at the field's index. */
export function readInput(group: Group, input: unknown, numbers: number[], held: unknown[]): void {
  if (!isPlainObject(input)) {
    readInstance(group, input, numbers, held);
    return;
  }
  const { members } = group;
  let position = 0;
  for (const key in input) {
    // Literals mostly list their keys in the schema's order, which saves a lookup.
    const inOrder = position < members.length && members[position].name === key;
    const member = inOrder ? members[position] : group.byName.get(key);
    if (member === undefined) {
      if (Object.hasOwn(input, key)) throw group.unknownField(key);
      continue;
    }
    const value = input[key];
    if (typeof value === 'number' && (member as Field).isNumber) numbers[(member as Field).index] = value;
    else readMember(member, value, numbers, held);
    position++;
  }
  if (position < members.length && SELF in input) readSpread(group, input, numbers, held);
}

/** A Vector3 or the like is read by the group's keys. One with none of them, such as a Map, is a mistake. */
function readInstance(group: Group, input: unknown, numbers: number[], held: unknown[]): void {
  const { members, isArray } = group;
  const instance = (typeof input === 'object' ? input : null) as PlainObject | null;
  const length = isArray ? instance?.length : undefined;
  const fits = typeof length === 'number' || members.length === 0 || members.some(({ name }) => name in Object(input));
  if (!instance || !fits) throw expected(group.path, `${isArray ? 'an array' : 'an object'} of field values`, input);
  if ((length as number) > members.length) throw group.unknownField(String(members.length));
  for (const member of members) readMember(member, instance[member.name], numbers, held);
}

/** `{ ...fields }` has none of the values, so those that were not given beside it come from the Fields. */
function readSpread(group: Group, input: PlainObject, numbers: number[], held: unknown[]): void {
  warnOnce(`${group.path}: { ...fields } is no copy, as it still reads the live entity; spread world.read(id, C)`);
  const fields = Reflect.get(input, SELF) as PlainObject;
  for (const member of group.members) {
    if (!Object.hasOwn(input, member.name)) readMember(member, fields[member.name], numbers, held);
  }
}

function readMember(member: Member, value: unknown, numbers: number[], held: unknown[]): void {
  if (value === undefined) return;
  if (member instanceof Group) readInput(member, value, numbers, held);
  else if (member.column) numbers[member.index] = member.stored(value) as number;
  else held[member.index] = member.kind === 'data' ? copyData(member.stored(value), member.path) : value;
}
