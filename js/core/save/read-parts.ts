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

function readNumber(field: Field, value: unknown, path: DocumentPath): number {
  const range = rangeOf(field);
  // Wrapping an edited value into range would change it in silence.
  if (range) return path.integer(value, range.min, range.max, field.name);
  const number = typeof value === 'number' ? value : SPECIAL_NUMBERS.get(value);
  if (number === undefined) throw path.expected('a number', value, field.name);
  return number;
}

export function readField(field: Field, value: unknown, path: DocumentPath): unknown {
  const { name } = field;
  if (field.isNumber) return readNumber(field, value, path);
  if (field.kind === 'ref') return value === null ? 0 : path.integer(value, 1, MAX_ID, name);
  path.enter(name);
  const decoded = decodeData(value, path, true);
  path.leave();
  if (!field.accepts(decoded)) throw path.expected(field.expectation, decoded, name);
  return field.stored(decoded);
}

/** Reads the object of components that is at `step`. */
type PartReader = (components: unknown, step: string) => PartValues[];

export function partReader(known: ReadonlyMap<string, Layout>, ignoreUnknown: boolean, path: DocumentPath): PartReader {
  const readGroup = (group: Group, fields: unknown, numbers: number[], jsValues: unknown[]): void => {
    const saved = (group.isArray ? path.array(fields) : path.object(fields)) as PlainObject;
    for (const name of Object.keys(saved)) {
      const member = group.byName.get(name);
      if (member instanceof Group) {
        path.enter(name);
        readGroup(member, saved[name], numbers, jsValues);
        path.leave();
      } else if (member && member.kind !== 'attachment') {
        const value = readField(member, saved[name], path);
        if (member.column) numbers[member.index] = value as number;
        else jsValues[member.index] = value;
      } else if (!ignoreUnknown) {
        throw path.error(`unknown field; add it to ${group.path}, ${IGNORE}`, name);
      }
    }
  };

  return (components, step) => {
    const parts: PartValues[] = [];
    if (components === undefined) return parts;
    const saved = path.object(components, step);
    path.enter(step);
    for (const name of Object.keys(saved)) {
      const layout = known.get(name);
      path.enter(name);
      if (!layout && !ignoreUnknown) throw path.error(`unknown component; list it in components, ${IGNORE}`);
      // A save may be from before the component became local.
      if (layout && !layout.local) {
        const numbers = layout.initials.slice();
        const jsValues = blankJsValues(layout);
        readGroup(layout.root, saved[name], numbers, jsValues);
        parts.push(new PartValues(layout, numbers, jsValues));
      }
      path.leave();
    }
    path.leave();
    // A list that has been pushed to keeps room for many more, and a load holds one for each entity.
    return parts.slice();
  };
}
