// What the decorators have said about a class. It is kept on the class's prototype, where every copy of the package
// finds it, so the key and the shape of `Notes` can never change.

export type Key = string | symbol;

interface Notes {
  /** From `@ECSComponent`. */
  name?: string;
  /** From `@EntityRef`. */
  readonly refKeys: Set<Key>;
}

const NOTES = Symbol.for('entity-wasm.notes');

/** For prototypes that were sealed or frozen before their first note. */
const sealedNotes = new WeakMap<object, Notes>();

const ownNotes = (prototype: object): Notes | undefined =>
  Object.hasOwn(prototype, NOTES) ? Reflect.get(prototype, NOTES) : sealedNotes.get(prototype);

/** The notes to write in. */
export function notesOn(prototype: object): Notes {
  let notes = ownNotes(prototype);
  if (notes) return notes;
  notes = { refKeys: new Set() };
  if (!Reflect.defineProperty(prototype, NOTES, { value: notes })) sealedNotes.set(prototype, notes);
  return notes;
}

/** The keys of a component's `@EntityRef()` fields, inherited ones included. */
export function refKeysOf(component: object): Set<Key> {
  const keys = new Set<Key>();
  for (let owner = component; owner; owner = Object.getPrototypeOf(owner)) {
    for (const key of ownNotes(owner)?.refKeys ?? []) keys.add(key);
  }
  return keys;
}

export const nameOf = (component: object): string =>
  ownNotes(Object.getPrototypeOf(component))?.name ?? component.constructor.name;
