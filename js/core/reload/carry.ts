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
export function sameFields(a: Layout, b: Layout): boolean {
  return a.local === b.local && sameMember(a.root, b.root);
}

/** Whether a field can take the value as it is, with no wrapping or rounding to an integer. */
export function fits(field: Field, value: unknown): boolean {
  if (field.kind === 'ref') return value === null || isId(value);
  const range = rangeOf(field);
  return range ? isIntegerIn(value, range.min, range.max) : field.accepts(value);
}

function isAttachment(member: Member | undefined): boolean {
  return member instanceof Field && member.kind === 'attachment';
}

/** The attachments of `to` that `from` lacks, in the order of declaration. */
export function newAttachments(from: Layout, to: Layout): Field[] {
  return to.jsFieldsAsDeclared.filter(
    (field) => isAttachment(field) && !isAttachment(from.root.byName.get(field.name)),
  );
}

/** One entity's values for the new definition. */
interface Carried {
  /** One for each column. It is the default where nothing carried over. */
  readonly numbers: number[];
  /** By `field.index`, with holes where nothing carried over. The values are not copies. */
  readonly jsValues: unknown[];
}

function carryMember(member: Member, value: unknown, carried: Carried): void {
  if (member instanceof Group) {
    if (!isContainer(value) || Array.isArray(value) !== member.isArray) return;
    for (const inner of member.members) {
      if (Object.hasOwn(value, inner.name)) carryMember(inner, value[inner.name], carried);
    }
  } else if (fits(member, value)) {
    if (member.column) carried.numbers[member.index] = member.stored(value) as number;
    else carried.jsValues[member.index] = value;
  }
}

/** `values` are in the shape of `from`. An attachment carries over only to an attachment. */
export function carry(from: Layout, values: PlainObject, to: Layout): Carried {
  const carried: Carried = { numbers: to.initials.slice(), jsValues: [] };
  for (const member of to.root.members) {
    const old = from.root.byName.get(member.name);
    if (old && isAttachment(old) === isAttachment(member)) carryMember(member, values[member.name], carried);
  }
  return carried;
}
