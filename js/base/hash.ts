// Hashes of names and of data, which are the same on every engine.
import { Kinds, type TypedArray } from './data-kinds.js';
import { DataNode, DataWalk, type Refuse } from './data-walk.js';

const floatBits = new DataView(new ArrayBuffer(8));

/** What starts each item of a hash, so that no two different values give the same words. */
const Tag = { STRING: 0, NUMBER: 1, OTHER: 2, NODE: 3, KIND: 4, NAME: 5 };
const TAG_BITS = 3;

/** One word that holds a tag and a length. */
const tagged = (tag: number, count: number): number => (count << TAG_BITS) | tag;

/** 64 bits, built a word at a time. */
export class Hash {
  high = 0x6a09e667;
  low = 0x3c6ef372;

  word(word: number): this {
    const high = Math.imul(this.high ^ word, 0x85ebca6b);
    const low = Math.imul(this.low + word, 0xc2b2ae35);
    this.high = ((high ^ (high >>> 15)) + low) | 0;
    this.low = low ^ (low >>> 13) ^ high;
    return this;
  }

  text(text: string, tag = Tag.STRING): this {
    this.word(tagged(tag, text.length));
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
    return this;
  }

  /** All NaNs hash alike, since their bits differ from engine to engine. */
  number(number: number): this {
    if (Number.isNaN(number)) return this.text('NaN', Tag.OTHER);
    floatBits.setFloat64(0, number);
    return this.word(Tag.NUMBER).word(floatBits.getInt32(0)).word(floatBits.getInt32(4));
  }

  toBigInt(): bigint {
    return (BigInt(this.high) << 32n) + BigInt(this.low);
  }
}

/** A hash of a list of names. It has 30 bits, so every engine can keep it as a small integer. */
export function keyOf(...names: string[]): number {
  const hash = new Hash();
  for (const name of names) hash.text(name);
  return hash.word(0).low >> 2;
}

/** Stands for an object whose contents do not count. */
class Named {
  constructor(readonly name: string) {}
}

function hashElements(hash: Hash, array: TypedArray, kindName: string): void {
  hash.word(array.length);
  if (kindName.startsWith('Float')) {
    for (let i = 0; i < array.length; i++) hash.number(array[i] as number);
  } else if (kindName.startsWith('Big')) {
    for (let i = 0; i < array.length; i++) hash.text(String(array[i]));
  } else {
    for (let i = 0; i < array.length; i++) hash.word(array[i] as number);
  }
}

/** Adds a scalar, or the substitute that a walk has given for an object. */
function hashLeaf(hash: Hash, item: unknown): void {
  if (typeof item === 'string') hash.text(item);
  else if (typeof item === 'number') hash.number(item);
  else if (item instanceof Named) hash.text(item.name, Tag.NAME);
  else hash.text(String(item), Tag.OTHER);
}

/** Adds a node's own contents. `hashInner` adds something for each node among its items. */
export function hashNode(hash: Hash, node: DataNode, hashInner: (hash: Hash, inner: DataNode) => void): void {
  const { kind, value, keys, items } = node;
  hash.text(kind.name, Tag.KIND).word(items.length);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (keys) hash.text(keys[i]);
    if (item instanceof DataNode) hashInner(hash.word(Tag.NODE), item);
    else hashLeaf(hash, item);
  }
  if (kind === Kinds.DATE) hash.number((value as Date).getTime());
  else if (ArrayBuffer.isView(value)) hashElements(hash, value as TypedArray, kind.name);
}

/** Where a node was first met: in the value with this origin, as the one with this index. */
type Address = [origin: number, index: number];

function hashAddress(hash: Hash, { userData }: DataNode): void {
  const [origin, index] = userData as Address;
  hash.word(origin).word(index);
}

/**
 * Hashes data, visiting each object once however many values share it. An object that is met again counts as the place
 * where it was first met, so sharing changes the hash, and so does the order in which values are given. The order of an
 * object's keys does not.
 */
export class DataHasher {
  private readonly walk: DataWalk;

  /** `nameOf` stands in for the contents of an object that `isOpaque`, and of one that is not data. */
  constructor(nameOf: (opaque: object) => string, isOpaque?: (object: object) => unknown) {
    const named = (object: object): Named => new Named(nameOf(object));
    this.walk = new DataWalk({
      substitute: (object) => (isOpaque?.(object) ? named(object) : undefined),
      substituteOther: named,
      sortKeys: true,
    });
  }

  /** `origin` must differ for each value that this hasher is given. With `refuse`, what is not data throws. */
  hash(value: unknown, origin = 0, refuse?: Refuse): Hash {
    const { nodes } = this.walk;
    const first = nodes.length;
    const root = this.walk.add(value, refuse);
    const hash = new Hash();
    for (let i = first; i < nodes.length; i++) nodes[i].userData = [origin, i - first] satisfies Address;
    if (root instanceof DataNode) hashAddress(hash.word(Tag.NODE), root);
    else hashLeaf(hash, root);
    for (let i = first; i < nodes.length; i++) hashNode(hash, nodes[i], hashAddress);
    return hash;
  }
}
