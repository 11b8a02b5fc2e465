import { brand, nameClass } from '../base/brand.js';
import { isPlainObject, type PlainObject } from '../base/data.js';
import { expected, invalid, warnDropped } from '../base/errors.js';
import { readInput } from './input.js';
import { Layout } from './layout.js';
import type { ComponentSchema, Part } from './types.js';

// These lead from a component to its layout, and from a part or a component to its values. Reading one takes
// a fraction of the time of `instanceof`, and V8 can fold it into a constant, as it cannot a #private field.
const LAYOUT = Symbol();
const VALUES = Symbol();

const serials = { last: 0 };

/** The inside of a Part. Its lists have holes for the fields that take their defaults, or what their factories make. */
export class PartValues {
  /** No other part has it. */
  readonly serial = ++serials.last;

  constructor(
    readonly layout: Layout,
    /** By column. Null stands for nothing but defaults, which C knows. */
    readonly numbers: number[] | null,
    /** By held field. */
    readonly jsValues: unknown[],
  ) {}

  get [VALUES](): this {
    return this;
  }
}

brand(PartValues, 'a part from Component.with()');

/** For a component that has no held fields, so nothing is ever written to it. */
const NO_JS_VALUES: unknown[] = [];

export const blankJsValues = (layout: Layout): unknown[] => (layout.jsFields.length > 0 ? [] : NO_JS_VALUES);

class Component {
  readonly name: string;
  readonly fields: object;
  declare readonly [LAYOUT]: Layout;
  declare readonly [VALUES]: PartValues;

  constructor(name: string, shape: PlainObject, local: boolean) {
    const layout = new Layout(name, shape, this as unknown as ComponentSchema, local);
    this.name = name;
    this.fields = layout.root.map((field) => field.kind, Object.freeze);
    Object.defineProperties(this, {
      [LAYOUT]: { value: layout },
      [VALUES]: { value: new PartValues(layout, null, NO_JS_VALUES) },
    });
    Object.freeze(this);
  }

  with(input: unknown, extra?: unknown): Part {
    if (extra !== undefined) warnDropped('with', extra, 'put all the values in one object');
    const layout = this[LAYOUT];
    const numbers = new Array<number>(layout.columns.length);
    const jsValues = blankJsValues(layout);
    readInput(layout.root, input, numbers, jsValues);
    return new PartValues(layout, numbers, jsValues) as unknown as Part;
  }
}

nameClass(Component, 'a component');

/** The options of {@link defineComponent}. */
export interface ComponentOptions {
  /**
   * The component belongs to this machine, as a selection or an interpolated position does. Saves, checksums and
   * `entity-wasm/net` leave it out, and it does not affect the order of loops. A restore rewinds it like any other.
   */
  local?: boolean;
}

/**
 * Declares a component. Each value of `fields` is a field's default and gives its kind: a number is an f64,
 * a function makes an attachment, and strings, `null`, arrays and plain objects are data. An array or object that holds
 * `f32()`, `ref()` or the like is a group of fields. `{}` is a tag.
 * @throws `INVALID_ARGUMENT` if a default is `undefined` or a class instance, if a group holds data, or if a local
 * component has a ref with `onDead: 'destroy'`.
 */
export function defineComponent<S extends object>(
  name: string,
  fields: S,
  options?: ComponentOptions,
): ComponentSchema<S> {
  const call = 'defineComponent';
  if (typeof name !== 'string' || !name) throw expected(call, 'a name', name);
  if (!isPlainObject(fields)) throw expected(`${call} ${name}`, 'an object of fields', fields);
  if (!isPlainObject(options) || Object.keys(options).some((key) => key !== 'local')) {
    warnDropped(call, options, 'put all the values in one object; the only option is local');
  }
  const { local = false } = Object(options) as ComponentOptions;
  if (typeof local !== 'boolean') throw expected(call, 'local to be true or false', local);
  return new Component(name, fields, local) as unknown as ComponentSchema<S>;
}

/** The tag that `world.disable` adds. Every world has it, outside its {@link ComponentRegistry}. */
export const Disabled: ComponentSchema<Record<never, never>> = defineComponent('Disabled', {});

export function layoutOf(call: string, component: unknown): Layout {
  // It is read twice, because V8 does not see a constant in the result of `?.`.
  if ((component as Component | undefined)?.[LAYOUT] === undefined) throw notComponent(call, component);
  return (component as Component)[LAYOUT];
}

/** For a call that takes one component, and so drops `extra`. */
export function soleLayout(call: string, component: unknown, extra: unknown): Layout {
  warnDropped(call, extra);
  return layoutOf(call, component);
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

/** The arguments that are parts. There are none if they are what `map`, `forEach` or `Array.from` passes after a value. */
export function withoutCallbackArguments(args: unknown[]): unknown[] {
  return args.length > 0 && (typeof args[0] === 'number' || args[1] instanceof Map || args[1] instanceof Set)
    ? []
    : args;
}

export function partOf(call: string, part: unknown): PartValues {
  const values = (part as Component | undefined)?.[VALUES];
  if (values === undefined) throw notPart(call, part);
  return values;
}

function notPart(call: string, value: unknown): Error {
  return expected(call, `a component or Component.with(values)${Array.isArray(value) ? '; spread a list' : ''}`, value);
}
