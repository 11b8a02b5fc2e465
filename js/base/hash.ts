// Hashes of names and of data, which are the same on every engine.
import { isContainer, type PlainObject } from './data.js';

const bits = new DataView(new ArrayBuffer(8));

/** What starts each item of a hash, so that no two different values give the same words. */
const Tag = { STRING: 0, NUMBER: 1, OTHER: 2, CYCLE: 3, ARRAY: 4, OBJECT: 5 };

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

/** A container that is being hashed. Its items are an array's values, or an object's sorted keys and their values. */
type Frame = { container?: PlainObject; items: unknown[]; next: number; hash: Hash };

/**
 * Hashes data, visiting each container once however many values share it. A shared container hashes as a copy
 * of it would. Where there are cycles, the result also depends on the order in which values are given.
 */
export class DataHasher {
  private readonly known = new Map<object, Hash>();

  constructor(
    /** Stands in for the contents of what is not data, such as a class instance. */
    private readonly nameOf: (opaque: object) => string,
    private readonly isData: (value: unknown) => value is PlainObject = isContainer,
  ) {}

  /** `origin` must differ for each value that this hasher is given. */
  hash(root: unknown, origin = 0): Hash {
    // A stack of our own, since a path through a cyclic graph can be as long as the graph is large.
    const open: Frame[] = [{ items: [root], next: 0, hash: new Hash() }];
    for (;;) {
      const frame = open[open.length - 1];
      const { container, items, hash } = frame;
      if (frame.next < items.length) {
        const item = items[frame.next];
        // A container that is new is opened, and this item comes round again when it is done.
        if (this.isData(item) && !this.known.has(item)) open.push(this.open(item, open.length - 1, origin));
        else this.add(hash, items[frame.next++]);
      } else if (container) {
        open.pop();
        hash.height++;
        this.known.set(container, hash);
      } else {
        return hash;
      }
    }
  }

  private add(hash: Hash, value: unknown): void {
    if (typeof value === 'string') {
      hash.text(value);
    } else if (typeof value === 'number' && !Number.isNaN(value)) {
      bits.setFloat64(0, value);
      hash.word(Tag.NUMBER).word(bits.getInt32(0)).word(bits.getInt32(4));
    } else {
      const known = this.known.get(value as object);
      if (known) hash.word(Tag.ARRAY).word(known.high).word(known.low).height = Math.max(hash.height, known.height);
      else hash.text(Object(value) === value ? this.nameOf(value as object) : String(value), Tag.OTHER);
    }
  }

  private open(container: PlainObject, depth: number, origin: number): Frame {
    // Until it is done, a container is known by where it was found.
    this.known.set(
      container,
      Object.assign(new Hash().word((depth << 3) | Tag.CYCLE).word(origin), { height: Infinity }),
    );
    const keys = Array.isArray(container) ? undefined : Object.keys(container).sort();
    const items = keys?.flatMap((key) => [key, container[key]]) ?? (container as unknown as unknown[]);
    const hash = new Hash().word(keys ? (keys.length << 3) | Tag.OBJECT : (items.length << 3) | Tag.ARRAY);
    return { container, items, next: 0, hash };
  }
}
