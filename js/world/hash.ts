import { ECS_CODES, EcsError } from '../errors.js';
import { isContainer, MAX_DATA_DEPTH } from '../schema/data.js';

const bits = new DataView(new ArrayBuffer(8));

/** 64 bits of hash for a JS value, the same on every engine. The order of an object's keys is ignored. */
export class Hash {
  high = 0x6a09e667;
  low = 0x3c6ef372;
  /** By container, the order in which it was entered: only those that are open, to recognise a cycle. */
  #open: Map<object, number> | undefined;
  readonly #place: string;

  constructor(value: unknown, place = '') {
    this.#place = place;
    this.#value(value);
  }

  #word(word: number): void {
    const high = Math.imul(this.high ^ word, 0x85ebca6b);
    const low = Math.imul(this.low + word, 0xc2b2ae35);
    this.high = (high ^ (high >>> 15)) + low;
    this.low = low ^ (low >>> 13) ^ high;
    this.high |= 0;
  }

  #text(tag: number, text: string): void {
    this.#word((text.length << 3) | tag);
    for (let i = 0; i < text.length; i++) this.#word(text.charCodeAt(i));
  }

  #value(value: unknown): void {
    if (typeof value === 'string') {
      this.#text(0, value);
    } else if (typeof value === 'number' && !Number.isNaN(value)) {
      bits.setFloat64(0, value);
      this.#word(1);
      this.#word(bits.getInt32(0));
      this.#word(bits.getInt32(4));
    } else if (isContainer(value)) {
      this.#container(value);
    } else {
      // A class instance in a data field is as opaque as an attachment.
      this.#text(2, Object(value) === value ? '' : String(value));
    }
  }

  #container(value: Record<string, unknown>): void {
    this.#open ??= new Map();
    const depth = this.#open.get(value);
    if (depth !== undefined) {
      this.#word((depth << 3) | 3);
      return;
    }
    if (this.#open.size > MAX_DATA_DEPTH) {
      const message = `checksum: ${this.#place} nests more than ${MAX_DATA_DEPTH} deep; flatten it`;
      throw new EcsError(ECS_CODES.NOT_SERIALIZABLE, message);
    }
    this.#open.set(value, this.#open.size);
    if (Array.isArray(value)) {
      this.#word((value.length << 3) | 4);
      for (const item of value) this.#value(item);
    } else {
      const keys = Object.keys(value).sort();
      this.#word((keys.length << 3) | 5);
      for (const key of keys) {
        this.#text(0, key);
        this.#value(value[key]);
      }
    }
    this.#open.delete(value);
  }
}
