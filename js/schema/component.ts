import { expected, invalid } from '../errors.js';
import { isPlainObject, type PlainObject } from './data.js';
import { KIND_NAMES } from './fields.js';
import { Layout } from './layout.js';
import type { ComponentSchema, Part } from './types.js';

/** The inside of a Part. */
export class PartValues {
  readonly layout: Layout;
  /** In stored form, by field index. An attachment that is undefined is left to its factory. */
  readonly values: readonly unknown[];

  constructor(layout: Layout, values: readonly unknown[]) {
    this.layout = layout;
    this.values = values;
  }
}

class Component {
  readonly name: string;
  readonly fields: Readonly<Record<string, string>>;
  readonly #defaults: PartValues;

  constructor(name: string, shape: PlainObject) {
    const layout = new Layout(name, shape, this as unknown as ComponentSchema);
    this.name = name;
    this.fields = Object.freeze(Object.fromEntries(layout.fields.map((field) => [field.name, KIND_NAMES[field.kind]])));
    // Starting from null keeps V8 from specialising the array for numbers, so all parts look alike to it.
    const values: unknown[] = [null];
    values.pop();
    for (const field of layout.fields) values.push(field.initial);
    this.#defaults = new PartValues(layout, values);
    Object.freeze(this);
  }

  with(input: unknown): Part {
    const { layout, values } = this.#defaults;
    return new PartValues(layout, layout.read(input, values.slice())) as unknown as Part;
  }

  static defaultsOf(component: Component): PartValues {
    return component.#defaults;
  }
}

/**
 * Declares a component. Each value of `fields` is a field's default and gives its kind: a number is an f64,
 * a function makes an attachment, and strings, `null`, arrays and plain objects are data. `{}` is a tag.
 * @throws `INVALID_ARGUMENT` if a default is `undefined` or a class instance.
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
  if (component instanceof PartValues) {
    throw invalid(`${call}: pass the component ${component.layout.name} itself, without .with()`);
  }
  throw expected(call, 'a component from defineComponent()', component);
}

export function partOf(call: string, part: unknown): PartValues {
  if (part instanceof Component) return Component.defaultsOf(part);
  if (part instanceof PartValues) return part;
  throw expected(call, `a component or Component.with(values)${Array.isArray(part) ? '; spread a list' : ''}`, part);
}
