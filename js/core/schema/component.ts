import { expected, invalid } from '../errors.js';
import { isPlainObject, type PlainObject } from './data.js';
import { readInput } from './input.js';
import { Layout } from './layout.js';
import type { ComponentSchema, Part } from './types.js';

/** The inside of a Part. */
export class PartValues {
  readonly layout: Layout;
  /** A value for each column, or null for the defaults, which C knows. */
  readonly numbers: number[] | null;
  /** A value for each held field. Undefined stands for the default, or for what the factory makes. */
  readonly held: unknown[];

  constructor(layout: Layout, numbers: number[] | null, held: unknown[]) {
    this.layout = layout;
    this.numbers = numbers;
    this.held = held;
  }
}

/** For a component that has no held fields, so nothing is ever written to it. */
const NO_HELD: unknown[] = [];

export const blankHeld = (layout: Layout): unknown[] => (layout.held.length > 0 ? [] : NO_HELD);

class Component {
  readonly name: string;
  readonly fields: object;
  readonly #defaults: PartValues;
  readonly #initials: number[];

  constructor(name: string, shape: PlainObject) {
    const layout = new Layout(name, shape, this as unknown as ComponentSchema);
    this.name = name;
    this.fields = layout.root.map((field) => field.kind, Object.freeze);
    this.#defaults = new PartValues(layout, null, NO_HELD);
    this.#initials = layout.columns.map((field) => field.initial as number);
    Object.freeze(this);
  }

  with(input: unknown): Part {
    const { layout } = this.#defaults;
    const initials = this.#initials;
    const numbers = new Array(initials.length);
    for (let i = 0; i < initials.length; i++) numbers[i] = initials[i];
    const held = blankHeld(layout);
    readInput(layout.root, input, numbers, held);
    return new PartValues(layout, numbers, held) as unknown as Part;
  }

  static defaultsOf(component: Component): PartValues {
    return component.#defaults;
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
  if (component instanceof Component) return Component.defaultsOf(component).layout;
  throw notComponent(call, component);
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
  if (part instanceof Component) return Component.defaultsOf(part);
  if (part instanceof PartValues) return part;
  throw notPart(call, part);
}

function notPart(call: string, value: unknown): Error {
  return expected(call, `a component or Component.with(values)${Array.isArray(value) ? '; spread a list' : ''}`, value);
}
