import { checkArguments, countItems, optionalArgument } from '../base/arguments.js';
import { brand, nameClass } from '../base/brand.js';
import { isPlainObject, type PlainObject } from '../base/data.js';
import { checkOptions, expected, invalid } from '../base/errors.js';
import { readInput } from './input.js';
import { Layout } from './layout.js';
import type { ComponentSchema, Part } from './types.js';

// The hidden properties that lead from a component to its layout, and from a part or a component to its values.
// Having one is also the test for being a component or a part. With `instanceof` as the test, the benchmark's row
// "get + two reads, against koota" took up to 1.6 times as long in Chromium.
const LAYOUT = Symbol('layout');
const VALUES = Symbol('values');

let partCount = 0;

/** A hole in `later` lets `earlier` show through, and a hole in both stays one. */
const overlay = <T>(earlier: T[], later: T[]): T[] => Object.assign(earlier.slice(), later);

/** What a Part really is. Its lists have holes for the fields that were not given. */
export class PartValues {
  /** Unique among all parts, so that a world can recognise one without keeping it alive. */
  readonly serial = ++partCount;

  constructor(
    readonly layout: Layout,
    /** One for each of the layout's `columns`. Null for a bare component, whose defaults C knows. */
    readonly numbers: number[] | null,
    /** One for each of the layout's `jsFields`. */
    readonly jsValues: unknown[],
  ) {}

  get [VALUES](): this {
    return this;
  }

  /** A part with these values, but for those that a later part for the same component gives. */
  mergedWith(later: PartValues): PartValues {
    const numbers =
      this.numbers && later.numbers ? overlay(this.numbers, later.numbers) : (later.numbers ?? this.numbers);
    return new PartValues(later.layout, numbers, overlay(this.jsValues, later.jsValues));
  }
}

brand(PartValues, 'a part from Component.with()');

/** Shared by the parts that give no JavaScript values. Nothing is ever written to it. */
const NO_JS_VALUES: unknown[] = [];

export const blankJsValues = (layout: Layout): unknown[] => (layout.jsFields.length > 0 ? [] : NO_JS_VALUES);

/** What a ComponentSchema really is. */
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

  with(input: unknown): Part {
    if (arguments.length > 1) checkArguments('with', arguments, 1, 'put all the values in one object');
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
   * `entity-wasm/net` leave it out, and it does not affect the order of loops. A restore leaves it as it is on the
   * entities that stay alive.
   */
  local?: boolean;
}

/**
 * Declares a component. Each value of `fields` is a field's default and gives its kind: a number is an f64,
 * a function makes an attachment, and strings, `null`, arrays, plain objects, Maps, Sets, Dates and typed arrays are
 * data. An array or object that holds `f32()`, `ref()` or the like is a group of fields. `{}` is a tag.
 * @throws `INVALID_ARGUMENT` if a default is `undefined` or another class's instance, if a group holds data, or if a
 * local component has a ref with `onDead: 'destroy'`.
 */
export function defineComponent<S extends object>(
  name: string,
  fields: S,
  options?: ComponentOptions,
): ComponentSchema<S>;
export function defineComponent(name: string, fields: object): ComponentSchema {
  const call = 'defineComponent';
  checkArguments(call, arguments, 3, 'put all the fields in one object');
  if (typeof name !== 'string' || !name) throw expected(call, 'a name that is not empty', name);
  if (!isPlainObject(fields)) throw expected(`${call} ${name}`, 'an object of fields, or {} for a tag', fields);
  const options = optionalArgument<ComponentOptions>(arguments, 2);
  if (options !== undefined) checkOptions(call, options, ['local']);
  const { local = false } = options ?? {};
  if (typeof local !== 'boolean') throw expected(call, 'local to be true or false', local);
  return new Component(name, fields, local) as unknown as ComponentSchema;
}

/** The tag that `world.disable` adds. Every world has it, outside its {@link ComponentRegistry}. */
export const Disabled: ComponentSchema<Record<never, never>> = defineComponent('Disabled', {});

/** Throws unless it is given a component. */
export function layoutOf(call: string, component: unknown): Layout {
  // The property is read twice, because V8 does not treat the result of `?.` as a constant. With one read, the
  // benchmark's row "get + two reads, after ten components and some misses" takes a third longer.
  if ((component as Component | undefined)?.[LAYOUT] === undefined) throw notComponent(call, component);
  return (component as Component)[LAYOUT];
}

function notComponent(call: string, value: unknown): Error {
  if (!(value instanceof PartValues)) return expected(call, 'a component from defineComponent()', value);
  return invalid(
    `${call}: expected a component, got a part with values; pass ${value.layout.name} itself, without .with()`,
  );
}

/** The components of a call that takes one or more, as its last arguments. */
export function layoutsOf(call: string, components: readonly unknown[]): Layout[] {
  const layouts: Layout[] = [];
  const count = countItems(components);
  for (let i = 0; i < count; i++) layouts.push(layoutOf(call, components[i]));
  return layouts;
}

/** Whether it is a part or a bare component. */
export function isPart(value: object): boolean {
  return VALUES in value;
}

/** Throws unless it is given a part or a bare component. */
export function partOf(call: string, part: unknown): PartValues {
  const values = (part as Component | undefined)?.[VALUES];
  if (values === undefined) throw notPart(call, part);
  return values;
}

function notPart(call: string, value: unknown): Error {
  const remedy = Array.isArray(value) ? 'spread a list of parts, as in ...parts' : undefined;
  return expected(call, 'a component or Component.with(values)', value, remedy);
}
