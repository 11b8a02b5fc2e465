// Hashes of names and of data, which are the same on every engine.
import { isContainer, type PlainObject } from './data.js';
import { isObject } from './errors.js';

const floatBits = new DataView(new ArrayBuffer(8));

/** What starts each item of a hash, so that no two different values give the same words. */
const Tag = { STRING: 0, NUMBER: 1, OTHER: 2, CYCLE: 3, ARRAY: 4, OBJECT: 5 };
const TAG_BITS = 3;

/** One word that holds a tag and a length or a depth. */
const tagged = (tag: number, count: number): number => (count << TAG_BITS) | tag;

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
    this.word(tagged(tag, text.length));
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
    return this;
  }
}

/** A hash of a list of names. It has 30 bits, so every engine can keep it as a small integer. */
export function keyOf(...names: string[]): number {
  const hash = new Hash();
  for (const name of names) hash.text(name);
  return hash.word(0).low >> 2;
}

/** A container that is being hashed. */
interface Frame {
  /** Undefined in the outermost frame, whose only item is the value that was given. */
  readonly container?: PlainObject;
  /** An array's values, or an object's sorted keys, each followed by its value. */
  readonly items: unknown[];
  /** The index of the next item to hash. */
  next: number;
  readonly hash: Hash;
}

/**
 * Hashes data, visiting each container once however many values share it. A shared container hashes as a copy
 * of it would. Where there are cycles, the result also depends on the order in which values are given.
 */
export class DataHasher {
  /** The hash of each container that has been met. */
  private readonly known = new Map<object, Hash>();

  constructor(
    /** Stands in for the contents of what is not data, such as a class instance. */
    private readonly nameOf: (opaque: object) => string,
    private readonly isData: (value: unknown) => value is PlainObject = isContainer,
  ) {}

  /** `origin` must differ for each value that this hasher is given. */
  hash(root: unknown, origin = 0): Hash {
    // A stack of our own, since a path through a cyclic graph can be as long as the graph is large.
    const stack: Frame[] = [{ items: [root], next: 0, hash: new Hash() }];
    for (;;) {
      const frame = stack[stack.length - 1];
      const { container, items, hash } = frame;
      if (frame.next < items.length) {
        const item = items[frame.next];
        if (this.isData(item) && !this.known.has(item)) {
          // `next` stays, so the item comes round again once its own hash is known.
          stack.push(this.startContainer(item, stack.length - 1, origin));
        } else {
          this.addItem(hash, item);
          frame.next++;
        }
      } else if (container) {
        stack.pop();
        hash.height++;
        this.known.set(container, hash);
      } else {
        return hash;
      }
    }
  }

  /** A container must be in `known` by now. */
  private addItem(hash: Hash, item: unknown): void {
    if (typeof item === 'string') {
      hash.text(item);
    } else if (typeof item === 'number' && !Number.isNaN(item)) {
      floatBits.setFloat64(0, item);
      hash.word(Tag.NUMBER).word(floatBits.getInt32(0)).word(floatBits.getInt32(4));
    } else if (isObject(item) || typeof item === 'function') {
      const inner = this.known.get(item);
      if (inner) {
        hash.word(Tag.ARRAY).word(inner.high).word(inner.low);
        hash.height = Math.max(hash.height, inner.height);
      } else {
        hash.text(this.nameOf(item), Tag.OTHER);
      }
    } else {
      // NaN is here too, since its bits differ from engine to engine.
      hash.text(String(item), Tag.OTHER);
    }
  }

  private startContainer(container: PlainObject, depth: number, origin: number): Frame {
    // If the container is met again before it is done, that is a cycle, which is hashed as where it leads back to.
    const backReference = new Hash().word(tagged(Tag.CYCLE, depth)).word(origin);
    backReference.height = Infinity;
    this.known.set(container, backReference);

    if (Array.isArray(container)) {
      return { container, items: container, next: 0, hash: new Hash().word(tagged(Tag.ARRAY, container.length)) };
    }
    const keys = Object.keys(container).sort();
    const items = keys.flatMap((key) => [key, container[key]]);
    return { container, items, next: 0, hash: new Hash().word(tagged(Tag.OBJECT, keys.length)) };
  }
}
