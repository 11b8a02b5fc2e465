// From the components of a save to parts.

import type { PlainObject } from '../../base/data.js';
import type { DocumentPath } from '../../base/document-path.js';
import { MAX_ID } from '../../base/ids.js';
import { decodeData, SPECIAL_NUMBERS } from '../../base/json-data.js';
import { blankJsValues, PartValues } from '../../schema/component.js';
import { type Field, rangeOf } from '../../schema/fields.js';
import { Group } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';

export const IGNORE = 'change the save in migrate, or pass ignoreUnknown';

function readNumber(field: Field, value: unknown, place: DocumentPath): number {
  const range = rangeOf(field);
  // Wrapping an edited value into range would change it in silence.
  if (range) return place.integer(value, range.min, range.max, field.name);
  const number = typeof value === 'number' ? value : SPECIAL_NUMBERS.get(value);
  if (number === undefined) throw place.expected('a number', value, field.name);
  return number;
}

export function readField(field: Field, value: unknown, place: DocumentPath): unknown {
  const { name } = field;
  if (field.isNumber) return readNumber(field, value, place);
  if (field.kind === 'ref') return value === null ? 0 : place.integer(value, 1, MAX_ID, name);
  place.enter(name);
  const decoded = decodeData(value, place, true);
  place.leave();
  if (!field.accepts(decoded)) throw place.expected(field.expectation, decoded, name);
  return field.stored(decoded);
}

/** Reads the object of components that is at `step`. */
type PartReader = (components: unknown, step: string) => PartValues[];

export function partReader(
  known: ReadonlyMap<string, Layout>,
  ignoreUnknown: boolean,
  place: DocumentPath,
): PartReader {
  const readGroup = (group: Group, fields: unknown, numbers: number[], jsValues: unknown[]): void => {
    const saved = (group.isArray ? place.array(fields) : place.object(fields)) as PlainObject;
    for (const name of Object.keys(saved)) {
      const member = group.byName.get(name);
      if (member instanceof Group) {
        place.enter(name);
        readGroup(member, saved[name], numbers, jsValues);
        place.leave();
      } else if (member && member.kind !== 'attachment') {
        const value = readField(member, saved[name], place);
        if (member.column) numbers[member.index] = value as number;
        else jsValues[member.index] = value;
      } else if (!ignoreUnknown) {
        throw place.error(`unknown field; add it to ${group.path}, ${IGNORE}`, name);
      }
    }
  };

  return (components, step) => {
    const parts: PartValues[] = [];
    if (components === undefined) return parts;
    const saved = place.object(components, step);
    place.enter(step);
    for (const name of Object.keys(saved)) {
      const layout = known.get(name);
      place.enter(name);
      if (!layout && !ignoreUnknown) throw place.error(`unknown component; list it in components, ${IGNORE}`);
      // A save may be from before the component became local.
      if (layout && !layout.local) {
        const numbers = layout.initials.slice();
        const jsValues = blankJsValues(layout);
        readGroup(layout.root, saved[name], numbers, jsValues);
        parts.push(new PartValues(layout, numbers, jsValues));
      }
      place.leave();
    }
    place.leave();
    // A list that has been pushed to keeps room for many more, and a load holds one for each entity.
    return parts.slice();
  };
}
