// How the package's own objects look to messages, test libraries and UI frameworks.

/** On a prototype, what a message calls its instances. Every loaded copy of the package can read it. */
const NAME = Symbol.for('entity-wasm.name');
/** Marks the prototypes that belong to this copy of the package. */
const THIS_COPY = Symbol('this copy');

type Branded = { [NAME]?: string; [THIS_COPY]?: true };

/** Gives a class the words, such as "a query", that messages use for its instances. Vue may still wrap those. */
export function nameClass({ prototype }: { prototype: object }, name: string): void {
  Object.defineProperties(prototype, { [NAME]: { value: name }, [THIS_COPY]: { value: true } });
}

function defineTag({ prototype }: { prototype: object }, tagOf: (instance: object) => string): void {
  Object.defineProperty(prototype, Symbol.toStringTag, {
    get(): string {
      return tagOf(this);
    },
  });
}

/**
 * As `nameClass`, and gives the class a `Symbol.toStringTag`. Vue does not wrap an object that has one, and behind
 * Vue's proxy its private members would be out of reach.
 */
export function brand(type: { prototype: object }, name: string): void {
  nameClass(type, name);
  defineTag(type, () => name);
}

/**
 * As `brand`, for a class whose state is all private. Test libraries would find any two instances equal, so each gets
 * a tag of its own.
 */
export function brandOpaque(type: { prototype: object }, name: string): void {
  nameClass(type, name);
  defineTag(type, (instance) => `${name} ${identityOf(instance)}`);
}

/** What a message calls one of the package's objects. Undefined for any other value. */
export function brandOf(value: unknown): string | undefined {
  const { [NAME]: name, [THIS_COPY]: isFromThisCopy } = Object(value) as Branded;
  if (isFromThisCopy || !name) return name;
  return `${name} from another copy of entity-wasm (two copies of the package are loaded; keep one)`;
}

/** Whether it is one of the package's objects, but made by another loaded copy of the package. */
export function isFromAnotherCopy(value: object): boolean {
  return NAME in value && !(THIS_COPY in value);
}

const serials = new WeakMap<object, number>();
let serialCount = 0;

/** A name for an object that no other object has, within this run. */
export function identityOf(object: object): string {
  if (!serials.has(object)) serials.set(object, ++serialCount);
  return `#${serials.get(object)}`;
}
