// The properties of an Error, a DOM node or another built-in object. `Object.keys` lists none of them.

/** An Error has these as own properties that are not enumerable. */
const ERROR_KEYS = ['message', 'stack', 'cause', 'errors'];

/** A node has hundreds of getters, and some of them make the browser lay out the page. Only these are read. */
const NODE_KEYS = ['nodeName', 'id', 'className', 'src', 'value', 'textContent', 'parentNode', 'childNodes'];

/** V8 gives every Error this getter, which has no name. */
const STACK_GETTER = Object.getOwnPropertyDescriptor(new Error(), 'stack')?.get;

type Properties = Map<string, PropertyDescriptor>;

function isBuiltInGetter(key: string, get: () => unknown): boolean {
  if (get === STACK_GETTER) return true;
  // A user's function prints as native code too if it is bound or behind a Proxy, but then without the key.
  const text = Function.prototype.toString.call(get);
  return text.includes(` ${key}() {`) && /\{\s+\[native code\]\s+\}$/.test(text);
}

/** The built-in getters on an object's prototypes. */
function inheritedGetters(object: object): Properties {
  const getters: Properties = new Map();
  for (let at = Object.getPrototypeOf(object); at !== null; at = Object.getPrototypeOf(at)) {
    for (const key of Object.getOwnPropertyNames(at)) {
      const get = Object.getOwnPropertyDescriptor(at, key)?.get;
      if (get && key !== '__proto__' && !getters.has(key) && isBuiltInGetter(key, get)) getters.set(key, { get });
    }
  }
  return getters;
}

/** The value of a built-in getter takes its place. A user's getter stays as it is. */
function read(object: object, key: string, { get, value }: PropertyDescriptor): PropertyDescriptor | undefined {
  if (!get) return { value };
  if (!isBuiltInGetter(key, get)) return { get };
  try {
    return { value: get.call(object) };
  } catch {
    // The object is a Proxy, or has no such value in its present state.
    return undefined;
  }
}

/** None of them is writable, and none is among the object's `Object.keys`. */
export function builtInProperties(object: object): Properties {
  const inherited = inheritedGetters(object);
  const keys = inherited.has('nodeType') ? NODE_KEYS : [...ERROR_KEYS, ...inherited.keys()];
  const properties: Properties = new Map();
  for (const key of keys) {
    const found = Object.getOwnPropertyDescriptor(object, key) ?? inherited.get(key);
    const property = found && !found.enumerable && read(object, key, found);
    if (property) properties.set(key, property);
  }
  return properties;
}
