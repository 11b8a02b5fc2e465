// The tree of a bound component's properties. A group of fields is a nested object.
import type { PlainObject } from '../../base/data.js';
import { isObject } from '../../base/errors.js';
import type { Field, KindName } from '../../schema/fields.js';
import { Group } from '../../schema/group.js';
import type { Copier, Key } from './copier.js';
import { getterFor } from './copier-pool.js';
import { NO_OWNER, type ObjectList } from './object-list.js';
import { BATCH_FIELDS, keyIn, NumberProperties, type Properties, ValueProperty } from './properties.js';

function propertiesOf(list: ObjectList, group: Group): Properties[] {
  const all: Properties[] = [];
  const numbersByKind = new Map<KindName, Field[]>();
  for (const member of group.members) {
    if (member instanceof Group) all.push(new NestedObject(list, group, member));
    else if (member.isNumber) numbersByKind.set(member.kind, [...(numbersByKind.get(member.kind) ?? []), member]);
    else all.push(new ValueProperty(list, group, member));
  }
  for (const fields of numbersByKind.values()) {
    for (let at = 0; at < fields.length; at += BATCH_FIELDS) {
      all.push(new NumberProperties(list, group, fields.slice(at, at + BATCH_FIELDS)));
    }
  }
  return all;
}

/** The members of a component, or of one of its groups. */
export class GroupProperties implements Properties {
  private readonly members: readonly Properties[];

  constructor(list: ObjectList, group: Group) {
    this.members = propertiesOf(list, group);
  }

  read(owners: readonly PlainObject[]): void {
    for (const member of this.members) member.read(owners);
  }

  makeDefaults(): void {
    for (const member of this.members) member.makeDefaults?.();
  }

  copyIn(): void {
    for (const member of this.members) member.copyIn();
  }

  copyOut(): void {
    for (const member of this.members) member.copyOut();
  }

  hasChanged(i: number): boolean {
    // A callback for `some`, or an iterator, would be garbage for each object.
    for (let k = 0; k < this.members.length; k++) if (this.members[k].hasChanged(i)) return true;
    return false;
  }

  write(owners: readonly PlainObject[]): void {
    for (const member of this.members) member.write(owners);
  }

  release(): void {
    for (const member of this.members) member.release?.();
  }
}

/** A group holds only numbers, booleans and refs. */
function defaultOf({ kind, initial }: Field): unknown {
  if (kind === 'ref') return null;
  return kind === 'bool' ? initial !== 0 : initial;
}

class NestedObject extends GroupProperties {
  private readonly owners: PlainObject[] = [];
  private readonly key: Key;
  private readonly get: Copier['get'];

  constructor(
    private readonly list: ObjectList,
    parent: Group,
    private readonly group: Group,
  ) {
    super(list, group);
    this.key = keyIn(parent, group);
    this.get = getterFor(list.type, group);
  }

  override read(parents: readonly PlainObject[]): void {
    const { list, group, owners, key, get } = this;
    for (let i = 0; i < list.count; i++) {
      const owner = get(parents[i], key);
      if (isObject(owner)) owners[i] = owner as PlainObject;
      else if (owner === undefined) owners[i] = NO_OWNER;
      else throw list.wrongType(i, group, group.isArray ? 'an array' : 'an object', owner);
    }
    super.read(owners);
  }

  override write(parents: readonly PlainObject[]): void {
    const { list, owners, key, get } = this;
    const replaced: number[] = [];
    for (let i = 0; i < list.count; i++) {
      if (list.columns[i] === 0) continue;
      try {
        // The callback may have replaced the object that was read.
        const owner = get(parents[i], key);
        if (owner === owners[i]) continue;
        if (isObject(owner)) owners[i] = owner as PlainObject;
        else owners[i] = this.hasChanged(i) ? this.group.map(defaultOf) : NO_OWNER;
        if (this.hasChanged(i)) replaced.push(i);
      } catch (error) {
        list.fail(error);
      }
    }
    super.write(owners);
    for (const i of replaced) this.attach(i, parents[i]);
  }

  /** Gives the parent an object that is new, or that its getter gave as a copy. */
  private attach(i: number, parent: PlainObject): void {
    try {
      if (this.get(parent, this.key) !== this.owners[i]) parent[this.key] = this.owners[i];
    } catch (error) {
      this.list.writeFailed(i, this.group, parent, this.key, error);
    }
  }

  override release(): void {
    this.owners.fill(NO_OWNER, 0, this.list.count);
    super.release();
  }
}
