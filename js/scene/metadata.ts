// What the decorators have said about a class. It is kept on the class's prototype, where every copy of the package
// finds it, so the key and the shape of `Metadata` can never change.

export type Key = string | symbol;

interface Metadata {
  /** From `@ECSComponent`. */
  name?: string;
  /** From `@EntityRef`. */
  readonly refKeys: Set<Key>;
}

const METADATA = Symbol.for('entity-wasm.notes');

/** For prototypes that were sealed or frozen before a decorator reached them. */
const sealedMetadata = new WeakMap<object, Metadata>();

function ownMetadata(prototype: object): Metadata | undefined {
  return Object.hasOwn(prototype, METADATA) ? Reflect.get(prototype, METADATA) : sealedMetadata.get(prototype);
}

/** The prototype's own metadata, which is made if it has none. */
export function ensureMetadata(prototype: object): Metadata {
  let metadata = ownMetadata(prototype);
  if (metadata) return metadata;
  metadata = { refKeys: new Set() };
  if (!Reflect.defineProperty(prototype, METADATA, { value: metadata })) sealedMetadata.set(prototype, metadata);
  return metadata;
}

/** The keys of a component's `@EntityRef()` fields, inherited ones included. */
export function refKeysOf(component: object): Set<Key> {
  const keys = new Set<Key>();
  for (let owner = component; owner; owner = Object.getPrototypeOf(owner)) {
    for (const key of ownMetadata(owner)?.refKeys ?? []) keys.add(key);
  }
  return keys;
}

/** What messages call a component's class. */
export function nameOf(component: object): string {
  return ownMetadata(Object.getPrototypeOf(component))?.name ?? component.constructor.name;
}
