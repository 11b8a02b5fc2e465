import { expected, invalid } from '../errors.js';
import { isPlainObject, type PlainObject } from './data.js';
import { readInput } from './input.js';
import { Layout } from './layout.js';
import type { ComponentSchema, Part } from './types.js';

// These lead from a component to its layout, and from a part or a component to its values. Reading one takes
// a fraction of the time of `instanceof`, and V8 can fold it into a constant, as it cannot a #private field.
const LAYOUT = Symbol();
const VALUES = Symbol();

const serials = { last: 0 };

/** The inside of a Part. */
export class PartValues {
  /** No other part has it. */
  readonly serial = ++serials.last;

  constructor(
    readonly layout: Layout,
    /** A value for each column, or null for the defaults, which C knows. */
    readonly numbers: number[] | null,
    /** A value for each held field. Undefined stands for the default, or for what the factory makes. */
    readonly held: unknown[],
  ) {}

  get [VALUES](): this {
    return this;
  }
}

/** For a component that has no held fields, so nothing is ever written to it. */
const NO_HELD: unknown[] = [];

export const blankHeld = (layout: Layout): unknown[] => (layout.held.length > 0 ? [] : NO_HELD);

class Component {
  readonly name: string;
  readonly fields: object;
  declare readonly [LAYOUT]: Layout;
  declare readonly [VALUES]: PartValues;

  constructor(name: string, shape: PlainObject) {
    const layout = new Layout(name, shape, this as unknown as ComponentSchema);
    this.name = name;
    this.fields = layout.root.map((field) => field.kind, Object.freeze);
    Object.defineProperties(this, {
      [LAYOUT]: { value: layout },
      [VALUES]: { value: new PartValues(layout, null, NO_HELD) },
    });
    Object.freeze(this);
  }

  with(input: unknown): Part {
    const layout = this[LAYOUT];
    const numbers = layout.initials.slice();
    const held = blankHeld(layout);
    readInput(layout.root, input, numbers, held);
    return new PartValues(layout, numbers, held) as unknown as Part;
  }
}

/**
 * Declares a component. Each value of `fields` is a field's default and gives its kind: a number is an f64,
 * a function makes an attachment, and strings, `null`, arrays and plain objects are data. An array or object that holds
 * `f32()`, `ref()` or the like is a group of fields. `{}` is a tag.
 * @throws `INVALID_ARGUMENT` if a default is `undefined` or a class instance, or if a group holds data.
 */
export function defineComponent<S extends object>(name: string, fields: S): ComponentSchema<S> {
  if (typeof name !== 'string' || !name) throw expected('defineComponent', 'a name', name);
  if (!isPlainObject(fields)) throw expected(`defineComponent ${name}`, 'an object of fields, or {}', fields);
  return new Component(name, fields) as unknown as ComponentSchema<S>;
}

/** The tag that `world.disable` adds. Every world has it, outside its {@link ComponentRegistry}. */
export const Disabled: ComponentSchema<Record<never, never>> = defineComponent('Disabled', {});

export function layoutOf(call: string, component: unknown): Layout {
  const layout = (component as Component | undefined)?.[LAYOUT];
  if (layout === undefined) throw notComponent(call, component);
  return layout;
}

function notComponent(call: string, value: unknown): Error {
  if (!(value instanceof PartValues)) return expected(call, 'a component from defineComponent()', value);
  return invalid(`${call}: pass the component ${value.layout.name} itself, without .with()`);
}

/** The components of a call that takes several. A number is the index that `forEach` passes, and ends the list. */
export function layoutsOf(call: string, first: unknown, more: readonly unknown[]): Layout[] {
  const layouts = [layoutOf(call, first)];
  for (const component of more) {
    if (typeof component === 'number') break;
    if (component !== undefined) layouts.push(layoutOf(call, component));
  }
  return layouts;
}

export function partOf(call: string, part: unknown): PartValues {
  const values = (part as Component | undefined)?.[VALUES];
  if (values === undefined) throw notPart(call, part);
  return values;
}

function notPart(call: string, value: unknown): Error {
  return expected(call, `a component or Component.with(values)${Array.isArray(value) ? '; spread a list' : ''}`, value);
}
