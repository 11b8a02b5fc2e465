// Which values of one definition of a component carry over to another. The rules are those of a load.

import { isContainer, type PlainObject } from '../../base/data.js';
import { isIntegerIn } from '../../base/errors.js';
import { isId } from '../../base/ids.js';
import { Field, rangeOf } from '../../schema/fields.js';
import { Group, type Member } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';

function sameMember(a: Member, b: Member | undefined): boolean {
  if (a instanceof Field) return b instanceof Field && a.kind === b.kind && a.reaction === b.reaction;
  if (!(b instanceof Group) || a.isArray !== b.isArray || a.members.length !== b.members.length) return false;
  return a.members.every((member) => sameMember(member, b.byName.get(member.name)));
}

/** Whether they have the same paths, kinds and options. Order and defaults may differ. */
export const sameFields = (a: Layout, b: Layout): boolean => a.local === b.local && sameMember(a.root, b.root);

/** Whether a field that is no attachment can take the value as it is. */
export function fits(field: Field, value: unknown): boolean {
  const type = typeof value;
  if (field.kind === 'ref') return value === null || isId(value);
  if (field.kind === 'bool') return type === 'boolean';
  if (!field.isNumber) return type === 'string' || type === 'object' || (field.initial === null && value !== undefined);
  const range = rangeOf(field);
  return range ? isIntegerIn(value, range.min, range.max) : type === 'number';
}

export const isAttachment = (member: Member | undefined): boolean =>
  (member as Field | undefined)?.kind === 'attachment';

function carryMember(member: Member, value: unknown, numbers: number[], jsValues: unknown[]): void {
  if (member instanceof Group) {
    if (!isContainer(value) || Array.isArray(value) !== member.isArray) return;
    for (const inner of member.members) {
      if (Object.hasOwn(value, inner.name)) carryMember(inner, value[inner.name], numbers, jsValues);
    }
  } else if (isAttachment(member) || fits(member, value)) {
    (member.column ? numbers : jsValues)[member.index] = member.stored(value);
  }
}

/** The columns and held values of `to`, with those of the values that it can keep. It copies nothing, and `jsValues` has holes for the rest. */
export function carry(from: Layout, values: PlainObject, to: Layout): [numbers: number[], jsValues: unknown[]] {
  const numbers = to.initials.slice();
  const jsValues: unknown[] = [];
  for (const member of to.root.members) {
    const old = from.root.byName.get(member.name);
    if (old && isAttachment(old) === isAttachment(member)) carryMember(member, values[member.name], numbers, jsValues);
  }
  return [numbers, jsValues];
}
