// How the package's own objects look to messages, test libraries and UI frameworks.

/** On a prototype, what a message calls its instances. Every copy of the package can read it. */
const NAME = Symbol.for('entity-wasm.name');
/** Only this copy has it. */
const OWN = Symbol();

type Branded = { [NAME]?: string; [OWN]?: true };

/** Gives a class the words, such as "a query", that messages use for it. For a class whose instances Vue may wrap. */
export function nameClass({ prototype }: { prototype: object }, name: string): void {
  Object.defineProperties(prototype, { [NAME]: { value: name }, [OWN]: { value: true } });
}

/** Also gives it a tag. Vue leaves alone whatever has one; inside its proxy, private members would be out of reach. */
export function brand(type: { prototype: object }, name: string, tag = (_: object): string => name): void {
  nameClass(type, name);
  Object.defineProperty(type.prototype, Symbol.toStringTag, {
    get(): string {
      return tag(this);
    },
  });
}

/** For a class whose state is private. Test libraries would find any two equal, but each has a tag of its own. */
export function brandOpaque(type: { prototype: object }, name: string): void {
  brand(type, name, (object) => `${name} ${identityOf(object)}`);
}

/** What a message calls one of the package's objects. Undefined for any other value. */
export function brandOf(value: unknown): string | undefined {
  const { [NAME]: name, [OWN]: own } = Object(value) as Branded;
  if (own || !name) return name;
  return `${name} from another copy of entity-wasm (two copies of the package are loaded; keep one)`;
}

const serials = new WeakMap<object, number>();
let serialCount = 0;

/** A name for an object that no other object has, within this run. */
export function identityOf(object: object): string {
  if (!serials.has(object)) serials.set(object, ++serialCount);
  return `#${serials.get(object)}`;
}
