// From the components of a save to parts.
import { checkList, failure } from '../errors.js';
import { blankHeld, Disabled, PartValues, partOf } from '../schema/component.js';
import { type Field, MAX_ID, rangeOf } from '../schema/fields.js';
import { Group } from '../schema/group.js';
import type { Layout } from '../schema/layout.js';
import { REDEFINE } from '../schema/registry.js';
import type { ComponentSchema } from '../schema/types.js';
import type { Store } from '../store/store.js';
import type { Place } from './place.js';
import { decodeData, decodeNumber } from './values.js';

export const IGNORE = 'change the save in migrate, or pass ignoreUnknown: true';

function readNumber(field: Field, value: unknown, place: Place): number {
  const range = rangeOf(field);
  // Wrapping an edited value into range would change it in silence.
  if (range) return place.integer(value, ...range, field.name);
  const number = decodeNumber(value);
  if (number === undefined) throw place.expected('a number', value, field.name);
  return number;
}

export function readField(field: Field, value: unknown, place: Place): unknown {
  const { name } = field;
  if (field.isNumber) return readNumber(field, value, place);
  if (field.kind === 'ref') return value === null ? 0 : place.integer(value, 1, MAX_ID, name);
  place.enter(name);
  const decoded = decodeData(value, place, true);
  place.leave();
  try {
    return field.stored(decoded);
  } catch (error) {
    // What follows the semicolon is advice on declaring fields.
    throw place.error((error as Error).message.slice(field.path.length + 2).replace(/; a field .*/, ''), name);
  }
}

export class PartReader {
  readonly #known = new Map<string, Layout>();
  readonly #ignoreUnknown: boolean;

  constructor(store: Store, listed: Iterable<ComponentSchema>, ignoreUnknown: boolean) {
    checkList('load', 'components to be a list', listed);
    this.#ignoreUnknown = ignoreUnknown;
    for (const component of [...store.registry.schemas(), ...listed]) {
      const { layout } = store.meet(partOf('load', component).layout);
      const { name, schema } = layout;
      if (schema === Disabled) continue;
      if ((this.#known.get(name)?.schema ?? schema) !== schema) {
        const message = `load: two components are named "${name}"; pass the one that the world uses, or ${REDEFINE}`;
        throw failure('COMPONENT_NAME_CONFLICT', message);
      }
      this.#known.set(name, layout);
    }
  }

  /** Reads the object of components that is at `step`. */
  read(components: unknown, place: Place, step: string): PartValues[] {
    const parts: PartValues[] = [];
    if (components === undefined) return parts;
    const saved = place.object(components, step);
    place.enter(step);
    for (const name of Object.keys(saved)) {
      const layout = this.#known.get(name);
      place.enter(name);
      if (!layout && !this.#ignoreUnknown) throw place.error(`unknown component; list it in components, ${IGNORE}`);
      // A save may be from before the component became local.
      if (layout && !layout.local) parts.push(this.#readOne(layout, saved[name], place));
      place.leave();
    }
    place.leave();
    return parts;
  }

  #readOne(layout: Layout, fields: unknown, place: Place): PartValues {
    const numbers = layout.initials.slice();
    const held = blankHeld(layout);
    this.#readGroup(layout.root, fields, place, numbers, held);
    return new PartValues(layout, numbers, held);
  }

  #readGroup(group: Group, fields: unknown, place: Place, numbers: number[], held: unknown[]): void {
    if (group.isArray && !Array.isArray(fields)) throw place.expected('an array', fields);
    const saved = group.isArray ? (fields as Record<string, unknown>) : place.object(fields);
    for (const name of Object.keys(saved)) {
      const member = group.byName.get(name);
      if (member instanceof Group) {
        place.enter(name);
        this.#readGroup(member, saved[name], place, numbers, held);
        place.leave();
      } else if (member && member.kind !== 'attachment') {
        const value = readField(member, saved[name], place);
        if (member.column) numbers[member.index] = value as number;
        else held[member.index] = value;
      } else if (!this.#ignoreUnknown) {
        throw place.error(`unknown field; add it to ${group.path}, ${IGNORE}`, name);
      }
    }
  }
}
