// Sections (src/net/section.h) in a world's scratch, where C can work on them, and their way to and from bytes.
import { SectionWord, VarintLimit } from '../../wasm/abi.js';
import { NetCalls } from '../../wasm/net.js';
import { NET_BASE64 } from '../../wasm/net-base64.js';
import { type Internals, OptionalModule } from '../core/internal.js';
import { malformed } from './envelope.js';
import { type Protocol, valueBytesOf } from './protocol.js';

const netModule = new OptionalModule(NetCalls, NET_BASE64);

/** A section that has been read from a message. Its ids are the sender's. */
export interface Section {
  readonly ids: Uint32Array;
  readonly values: Uint8Array;
}

const NO_VALUES = new Uint8Array(0);

export const EMPTY_SECTION: Section = { ids: new Uint32Array(0), values: NO_VALUES };

/** A Section of C's. */
export class ScratchSection {
  constructor(
    private readonly world: Internals,
    readonly address: number,
  ) {}

  private word(word: SectionWord): number {
    return this.world.memory.u32[(this.address >>> 2) + word];
  }

  get number(): number {
    return this.word(SectionWord.NUMBER);
  }

  get count(): number {
    return this.word(SectionWord.COUNT);
  }

  get idsAddress(): number {
    return this.word(SectionWord.IDS);
  }

  get valuesAddress(): number {
    return this.word(SectionWord.VALUES);
  }

  copyIds(): Uint32Array {
    return this.world.memory.copyWords(this.idsAddress, this.count);
  }

  hasIds(ids: Uint32Array): boolean {
    if (ids.length !== this.count) return false;
    const { u32 } = this.world.memory;
    const first = this.idsAddress >>> 2;
    for (let i = 0; i < ids.length; i++) if (u32[first + i] !== ids[i]) return false;
    return true;
  }
}

/** Works on a section, which is freed when it returns. So it must run none of the user's code. */
type Use<T> = (section: ScratchSection) => T;

/** The net module over one world, for one public call, which its errors name. */
export class SectionCodec {
  readonly calls: NetCalls;

  constructor(
    readonly world: Internals,
    readonly call: string,
  ) {
    this.calls = world.link(netModule);
  }

  /** Uses a section that C has just allocated, or throws for the 0 that says that it could not. */
  withSection<T>(address: number, use: Use<T>): T {
    if (address === 0) throw this.world.outOfMemory(this.call);
    try {
      return use(new ScratchSection(this.world, address));
    } finally {
      this.world.freeScratch(address);
    }
  }

  /** Uses a section that has room for `count` entries. */
  withRoom<T>(count: number, valueBytes: number, use: Use<T>): T {
    return this.withSection(this.calls.allocSection(this.world.storeAddress, count, valueBytes), use);
  }

  withCopy<T>({ ids, values }: Section, use: Use<T>): T {
    return this.withRoom(ids.length, values.length === 0 ? 0 : values.length / ids.length, (section) => {
      const { u8, u32 } = this.world.memory;
      u32.set(ids, section.idsAddress >>> 2);
      u8.set(values, section.valuesAddress);
      return use(section);
    });
  }

  withIds<T>(ids: Uint32Array, use: Use<T>): T {
    return this.withCopy({ ids, values: NO_VALUES }, use);
  }

  /** The bytes of a section in a message. */
  pack(section: ScratchSection, number: number, valueBytes: number): Uint8Array {
    const { world } = this;
    const { count } = section;
    // The number, the count and each id are varints.
    const start = world.takeScratch(this.call, (2 + count) * VarintLimit.MOST_VARINT_BYTES + count * valueBytes);
    try {
      const end = this.calls.packSection(section.address, number, valueBytes, start);
      return world.memory.u8.slice(start, end);
    } finally {
      world.freeScratch(start);
    }
  }

  /** A message's sections, by number. */
  unpack({ sectionTypes }: Protocol, bytes: Uint8Array): (Section | undefined)[] {
    const sections: (Section | undefined)[] = [];
    // Each id takes at least a byte, so this has room for the ids of any section. The bytes go where its values would.
    this.withRoom(bytes.length, 1, (section) => {
      const start = section.valuesAddress;
      this.world.memory.u8.set(bytes, start);
      let { ids } = EMPTY_SECTION;
      for (let at = 0; at < bytes.length; ) {
        const valuesAddress = this.calls.unpackSection(section.address, start + at, start + bytes.length);
        const { number, count } = section;
        const isInOrder = number >= sections.length && number < sectionTypes.length;
        if (valuesAddress === 0 || !isInOrder) throw malformed(this.call);
        const valuesAt = valuesAddress - start;
        at = valuesAt + count * valueBytesOf(sectionTypes[number]);
        if (at > bytes.length) throw malformed(this.call);
        // The sections of one component's fields mostly list the same entities.
        if (!section.hasIds(ids)) ids = section.copyIds();
        sections[number] = { ids, values: bytes.subarray(valuesAt, at) };
      }
    });
    return sections;
  }
}
