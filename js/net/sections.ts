// The net module over one world's memory. Nothing else in this entry calls wasm.
import { LayoutProgress, Reserved, RowLayoutWord, SectionWord, Source, Status, VarintLimit } from '../../wasm/abi.js';
import { NetCalls } from '../../wasm/net.js';
import { NET_BASE64 } from '../../wasm/net-base64.js';
import { addType, typeOf } from '../core/store/objects.js';
import { stageTerms } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import { OptionalModule } from '../core/wasm/optional.js';
import type { Field } from '../schema/fields.js';
import type { Filter } from '../schema/terms.js';
import type { Baseline } from '../watch/baseline.js';
import { malformed } from './envelope.js';
import { OPENING, type SectionType } from './protocol.js';

const netModule = new OptionalModule(NetCalls, NET_BASE64);

/** A section that has been read from a message, with the sender's ids. */
export interface Section {
  readonly ids: Uint32Array;
  readonly cells: Uint8Array;
}

export const NO_SECTION: Section = { ids: new Uint32Array(0), cells: new Uint8Array(0) };

/** An odd number that a peer cannot guess. Math.random will not do, since a game may have seeded it. */
export const secretFactor = (): number => crypto.getRandomValues(new Int32Array(1))[0] | 1;

/** The bytes of the widest value. */
const WIDEST = 8;

export class SectionCodec {
  private readonly core = this.store.core;
  private readonly calls = netModule.callsFor(this.core);
  private readonly storeAddress = this.core.storeAddress();
  /** The addresses of the Section in hand, and of the room for its values, its ids and its bytes. */
  private section = 0;
  private valuesAt = 0;
  private idsAt = 0;
  private bytesAt = 0;

  constructor(
    readonly store: Store,
    readonly call: string,
    /** With `remote`, how the sender's ids lead to ours. See ids_localize in src/net/scatter.h. */
    readonly factor = 0,
    private readonly remote: { readonly number: number } = { number: 0 },
  ) {}

  /** Makes a Section with room for `capacity` entries and for `bytes`. It is good until the world next changes. */
  private open(capacity: number, width: number, bytes: number, count = capacity, number = OPENING): void {
    const { core } = this;
    const valueBytes = WIDEST * Math.ceil((capacity * width) / WIDEST);
    const total = 4 * (SectionWord.WORDS + capacity) + valueBytes + bytes;
    this.section = core.borrowScratch(this.call, total);
    this.valuesAt = this.section + 4 * SectionWord.WORDS;
    this.idsAt = this.valuesAt + valueBytes;
    this.bytesAt = this.idsAt + 4 * capacity;
    const at = this.section >>> 2;
    core.u32[at + SectionWord.NUMBER] = number;
    core.u32[at + SectionWord.COUNT] = count;
    core.u32[at + SectionWord.IDS] = this.idsAt;
    core.u32[at + SectionWord.VALUES] = this.valuesAt;
  }

  private get count(): number {
    return this.core.u32[(this.section >>> 2) + SectionWord.COUNT];
  }

  /** A copy of the section's ids, or of the words at another address. */
  private words(address = this.idsAt): Uint32Array {
    return this.core.u32.slice(address >>> 2, (address >>> 2) + this.count);
  }

  /** The bytes of the section that `fill` makes, as a list that is empty if the section is. */
  private pack(number: number, capacity: number, width: number, fill: () => void): Uint8Array[] {
    this.open(capacity, WIDEST, (capacity + 2) * (VarintLimit.MOST_VARINT_BYTES + width), capacity, number);
    fill();
    return this.count === 0
      ? []
      : [this.core.u8.slice(this.bytesAt, this.calls.packSection(this.section, width, this.bytesAt))];
  }

  packIds(ids: Uint32Array): Uint8Array[] {
    return this.pack(OPENING, ids.length, 0, () => this.core.u32.set(ids, this.idsAt >>> 2));
  }

  packRowLayout(): Uint8Array[] {
    const { calls, storeAddress } = this;
    return this.pack(OPENING, calls.rowLayoutLength(storeAddress), 0, () =>
      calls.writeRowLayout(this.section, storeAddress),
    );
  }

  /** What differs from a baseline of at most `members`, which is brought up to date. Unless `restructured`, only fields can. */
  packChanges(
    columns: readonly SectionType[],
    baseline: Baseline,
    members: number,
    restructured: boolean,
    overwrites: boolean,
  ): Uint8Array[] {
    return columns.flatMap(({ source, width, layout, field }, number) => {
      if (number === OPENING || !(restructured || field)) return [];
      const component = layout ? this.store.numberOf(layout) : Reserved.COMPONENT_UNKNOWN;
      return this.pack(number, members, width, () =>
        this.calls.gatherSection(
          this.section,
          this.storeAddress,
          baseline.address,
          baseline.offsets[number],
          source,
          component,
          field?.index ?? 0,
          overwrites,
        ),
      );
    });
  }

  /** Makes those of the ids that match the selection. */
  selectAmong(filter: Filter, ids: Iterable<number>): void {
    const core = stageTerms(this.store, filter);
    const selection = core.selectNone();
    for (const id of ids) if (core.matches(id)) core.selectId(selection, id);
    core.keepSelection(selection);
  }

  /** By number. Those that the message lacks are holes. */
  unpack(columns: readonly SectionType[], bytes: Uint8Array): Section[] {
    const sections: Section[] = [];
    this.open(bytes.length, 0, bytes.length);
    const { bytesAt, core } = this;
    core.u8.set(bytes, bytesAt);
    for (let at = 0; at < bytes.length; ) {
      const start = this.calls.unpackSection(this.section, bytesAt + at, bytesAt + bytes.length) - bytesAt;
      const number = core.u32[(this.section >>> 2) + SectionWord.NUMBER];
      at = start + this.count * columns[number]?.width;
      if (start < 0 || number < sections.length || !(at <= bytes.length)) throw malformed(this.call);
      sections[number] = { ids: this.words(), cells: bytes.subarray(start, at) };
    }
    return sections;
  }

  /** Makes it the section in hand, with our ids in place of the sender's: among its values too if those are ids. */
  private stage({ ids, cells }: Section, holdsIds?: boolean, mapsIds = this.factor !== 0): void {
    const { core, calls, storeAddress, remote, factor } = this;
    this.open(ids.length, WIDEST, 0);
    core.u32.set(ids, this.idsAt >>> 2);
    core.u8.set(cells, this.valuesAt);
    if (mapsIds) calls.localizeIds(this.idsAt, ids.length, storeAddress, remote.number, factor);
    if (holdsIds) calls.localizeIds(this.valuesAt, ids.length, storeAddress, remote.number, factor);
  }

  /** Our id for each of the sender's, or 0 if there is no such entity. */
  localize(ids: Uint32Array): Uint32Array {
    this.stage({ ids, cells: new Uint8Array(ids.buffer) }, true, false);
    return this.words(this.valuesAt);
  }

  /** Our ids for those of the section's entities that lack the component. */
  lacking(section: Section, component: number): Uint32Array {
    this.stage(section);
    this.calls.keepLacking(this.section, this.storeAddress, component);
    return this.words();
  }

  /** With `verbatim`, the ids are ours already, and the cells are stored as they are. */
  writeField(section: Section, component: number, { kind, index, reaction }: Field, verbatim?: boolean): void {
    if (verbatim) this.stage(section, false, false);
    else this.stage(section, kind === 'ref');
    this.calls.scatterField(this.section, this.storeAddress, component, index);
    if (reaction) for (const id of this.words()) this.core.updateRefIndex(id);
  }

  writeFamilies(source: Source, section: Section): void {
    const { core } = this;
    this.stage(section, true);
    if (source === Source.ORDER) {
      this.calls.scatterOrder(this.section, this.storeAddress);
      return;
    }
    const [children, parents] = [this.words(), this.words(this.valuesAt)];
    // All leave first, so that swapping two makes no cycle on the way. Each is then taken in once, which bounds the work.
    for (const child of children) if (core.isAlive(child)) core.setParent(child, 0, -1);
    for (const [i, child] of children.entries()) {
      if (core.isAlive(child) && !core.parentOf(child))
        core.granted(this.call, core.setParent(child, parents[i], -1) !== Status.OUT_OF_MEMORY);
    }
  }

  /** Gives an empty world its entities, with nothing on them. */
  readRowLayout({ ids }: Section, lastId: number): void {
    const { core, calls, storeAddress } = this;
    core.granted(this.call, core.beginLoad(lastId, ids.length) > 0);
    // Making pages would overwrite scratch.
    const loan = core.borrow(this.call, 4 * (RowLayoutWord.WORDS + ids.length));
    const [at, factor] = [loan >>> 2, secretFactor()];
    core.u32.set(ids, at + RowLayoutWord.WORDS);
    for (;;) {
      const progress = calls.readRowLayout(loan, loan + 4 * RowLayoutWord.WORDS, ids.length, storeAddress, factor);
      if (progress === LayoutProgress.MALFORMED) throw malformed(this.call);
      if (progress === LayoutProgress.DONE) break;
      core.granted(this.call, core.createPage(core.u32[at + RowLayoutWord.PAGE], core.u32[at + RowLayoutWord.GROUP]));
    }
    core.giveBack(loan);
  }

  giveObject(id: number, name: string, object: object): void {
    const { store, core, call } = this;
    if (!store.isAlive(id) || typeOf(store, id)) throw malformed(call);
    const { number } = store.types.find(name) ?? addType(store, name);
    store.stage(call, store.staging.toSpawn, []);
    core.granted(call, core.giveType(id, number));
    store.handles.fill(core.handleOf(id), object);
  }
}
