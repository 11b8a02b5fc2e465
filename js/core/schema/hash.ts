// Hashes of names and of data, which are the same on every engine.
import { isContainer, type PlainObject } from './data.js';

const bits = new DataView(new ArrayBuffer(8));

/** What starts each item of a hash, so that no two different values give the same words. */
// biome-ignore lint/suspicious/noConstEnum: it is private to this file, and costs no bytes
const enum Tag {
  STRING,
  NUMBER,
  OTHER,
  CYCLE,
  ARRAY,
  OBJECT,
}

/** 64 bits, built a word at a time. */
export class Hash {
  high = 0x6a09e667;
  low = 0x3c6ef372;
  /** For a container, how deep containers nest in it, or Infinity if it leads to a cycle. */
  height = 0;

  word(word: number): this {
    const high = Math.imul(this.high ^ word, 0x85ebca6b);
    const low = Math.imul(this.low + word, 0xc2b2ae35);
    this.high = ((high ^ (high >>> 15)) + low) | 0;
    this.low = low ^ (low >>> 13) ^ high;
    return this;
  }

  text(text: string, tag = Tag.STRING): this {
    this.word((text.length << 3) | tag);
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
    return this;
  }
}

/** 30 bits, which every engine holds as a small integer. */
export function keyOf(...names: string[]): number {
  return names.reduce((hash, name) => hash.text(name), new Hash()).word(0).low >> 2;
}

/** A container that is being hashed. */
interface Frame {
  readonly container: PlainObject;
  /** Sorted, so that the order of an object's keys does not matter. Undefined for an array. */
  readonly keys: string[] | undefined;
  readonly length: number;
  readonly hash: Hash;
  next: number;
}

/**
 * Hashes data, visiting each container once however many values share it. A shared container hashes as a copy
 * of it would. Where there are cycles, the result also depends on the order in which values are given.
 */
export class DataHasher {
  readonly #known = new Map<object, Hash>();
  readonly #nameOf: (opaque: object) => string;

  /** `nameOf` stands in for the contents of what is not data, such as a class instance. */
  constructor(nameOf: (opaque: object) => string) {
    this.#nameOf = nameOf;
  }

  /** `origin` must differ for each value that this hasher is given. */
  hash(root: unknown, origin = 0): Hash {
    const result = new Hash();
    // A stack of our own, since a path through a cyclic graph can be as long as the graph is large.
    const open: Frame[] = [];
    this.#add(result, root, open, origin);
    while (open.length > 0) {
      const frame = open[open.length - 1];
      const { container, keys, hash } = frame;
      if (frame.next < frame.length) {
        const key = keys ? keys[frame.next++] : frame.next++;
        this.#add(keys ? hash.text(key as string) : hash, container[key], open, origin);
      } else {
        open.pop();
        hash.height++;
        this.#known.set(container, hash);
        this.#add(open.at(-1)?.hash ?? result, container, open, origin);
      }
    }
    return result;
  }

  /** Adds a value to a hash, unless it is a container that is new: that is opened, and added when it is done. */
  #add(hash: Hash, value: unknown, open: Frame[], origin: number): void {
    if (typeof value === 'string') {
      hash.text(value);
    } else if (typeof value === 'number' && !Number.isNaN(value)) {
      bits.setFloat64(0, value);
      hash.word(Tag.NUMBER).word(bits.getInt32(0)).word(bits.getInt32(4));
    } else if (!isContainer(value)) {
      hash.text(Object(value) === value ? this.#nameOf(value as object) : String(value), Tag.OTHER);
    } else {
      const known = this.#known.get(value);
      if (known) hash.word(Tag.ARRAY).word(known.high).word(known.low).height = Math.max(hash.height, known.height);
      else this.#open(value, open, origin);
    }
  }

  #open(container: PlainObject, open: Frame[], origin: number): void {
    // Until it is done, a container is known by where it was found.
    const place = new Hash().word((open.length << 3) | Tag.CYCLE).word(origin);
    place.height = Infinity;
    this.#known.set(container, place);
    const keys = Array.isArray(container) ? undefined : Object.keys(container).sort();
    const length = keys ? keys.length : (container.length as number);
    open.push({
      container,
      keys,
      length,
      hash: new Hash().word((length << 3) | (keys ? Tag.OBJECT : Tag.ARRAY)),
      next: 0,
    });
  }
}

const serials = new WeakMap<object, number>();
let serialCount = 0;

/** A name for an object that no other object has, within this run. */
export function identityOf(object: object): string {
  if (!serials.has(object)) serials.set(object, ++serialCount);
  return `#${serials.get(object)}`;
}
