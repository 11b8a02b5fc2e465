// From the components of a save to parts.
import { Kind } from '../../wasm/abi.js';
import { checkList, ECS_CODES, EcsError } from '../errors.js';
import { Disabled, PartValues, partOf } from '../schema/component.js';
import { type Field, storedValue } from '../schema/fields.js';
import type { ComponentRegistry } from '../schema/registry.js';
import type { ComponentSchema } from '../schema/types.js';
import { MAX_ID } from '../store/spawn.js';
import type { Place } from './place.js';
import { decodeData, decodeNumber } from './values.js';

/** By Kind, from I32. */
const RANGES = [
  [-(2 ** 31), 2 ** 31 - 1],
  [0, 2 ** 32 - 1],
  [-(2 ** 15), 2 ** 15 - 1],
  [0, 2 ** 16 - 1],
  [-128, 127],
  [0, 255],
];

export const IGNORE = 'or pass ignoreUnknown: true';

function readField(field: Field, value: unknown, place: Place): unknown {
  const { kind, name } = field;
  if (kind <= Kind.F32) {
    const number = decodeNumber(value);
    if (number === undefined) throw place.expected('a number', value, name);
    return number;
  }
  // Wrapping an edited value into range would change it in silence.
  if (kind < Kind.BOOL) return place.integer(value, RANGES[kind - Kind.I32][0], RANGES[kind - Kind.I32][1], name);
  if (kind === Kind.REF) return value === null ? 0 : place.integer(value, 1, MAX_ID, name);
  place.enter(name);
  const decoded = decodeData(value, place);
  place.leave();
  try {
    return storedValue(field, decoded);
  } catch (error) {
    throw place.error((error as Error).message.slice(field.path.length + 2), name);
  }
}

export class PartReader {
  /** By name: each component's defaults. */
  readonly #known = new Map<string, PartValues>();
  readonly #ignoreUnknown: boolean;

  constructor(registry: ComponentRegistry, listed: Iterable<ComponentSchema>, ignoreUnknown: boolean) {
    checkList('load', 'components to be a list', listed);
    this.#ignoreUnknown = ignoreUnknown;
    for (const component of [...registry.schemas(), ...listed]) {
      const { name, schema } = partOf('load', component).layout;
      if (schema === Disabled) continue;
      if ((this.#known.get(name)?.layout.schema ?? schema) !== schema) {
        const message = `load: two components are named "${name}"; pass the one that the world uses, or after a hot reload make a new World`;
        throw new EcsError(ECS_CODES.COMPONENT_NAME_CONFLICT, message);
      }
      this.#known.set(name, partOf('load', schema));
    }
  }

  /** Reads the object of components that is at `step`. */
  read(components: unknown, place: Place, step: string): PartValues[] {
    const parts: PartValues[] = [];
    if (components === undefined) return parts;
    const saved = place.object(components, step);
    place.enter(step);
    for (const name of Object.keys(saved)) {
      const defaults = this.#known.get(name);
      place.enter(name);
      if (defaults) parts.push(this.#readOne(defaults, saved[name], place));
      else if (!this.#ignoreUnknown) throw place.error(`unknown component; list it in components, ${IGNORE}`);
      place.leave();
    }
    place.leave();
    return parts;
  }

  #readOne({ layout, values: defaults }: PartValues, fields: unknown, place: Place): PartValues {
    const saved = place.object(fields);
    const values = defaults.slice();
    for (const name of Object.keys(saved)) {
      const field = layout.byName.get(name);
      if (field && field.kind !== Kind.ATTACHMENT) values[field.index] = readField(field, saved[name], place);
      else if (!this.#ignoreUnknown) throw place.error(`unknown field; add it to ${layout.name}, ${IGNORE}`, name);
    }
    return new PartValues(layout, values);
  }
}
