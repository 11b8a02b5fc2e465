import { Reserved } from '../../wasm/abi.js';
import { checkArguments, countArguments } from '../base/arguments.js';
import { isReference } from '../base/data.js';
import { copyData } from '../base/data-copy.js';
import { checkInteger, expected } from '../base/errors.js';
import { DataHasher, keyOf } from '../base/hash.js';
import { type Internals, internalsOf, isSnapshot, readSnapshot, type Snapshot, World } from '../core/internal.js';
import { Disabled, layoutOf } from '../schema/component.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { registeredLayouts } from '../schema/registry.js';
import { EVERYTHING } from '../schema/terms.js';

/** One item of what {@link diff} returns. */
export interface Difference {
  /** `null` for a resource, the id counter and the storage order. */
  id: number | null;
  /**
   * A field's path such as `'Position.x'`, a component's name, `'alive'`, `'type'`, `'parent'`, `'children'` or
   * `'nextId'`. For `'order'`, `a` and `b` are the first ids at which a loop over every entity would differ.
   */
  what: string;
  /** Its value in each world. For a component, whether it is there. */
  a: unknown;
  b: unknown;
}

/** One thing that a world says about an entity. */
interface Fact {
  readonly what: string;
  readonly value: unknown;
  /** The facts that are worth comparing only if both worlds agree on this one. */
  readonly details?: readonly Fact[];
}

/** One of the two worlds, as facts. */
class Side {
  /** Its entities, in the order of a loop. */
  readonly order: Uint32Array;
  /** The components that count, each with the fields that do. */
  private readonly components: readonly { layout: Layout; fields: Field[] }[];
  /** One for all its data, so that sharing between fields counts, as it does in a checksum. */
  private readonly hasher: DataHasher;

  constructor(private readonly world: Internals) {
    this.components = [layoutOf('diff', Disabled), ...registeredLayouts(world.registry)]
      .filter(({ local }) => !local)
      .map((layout) => ({ layout, fields: layout.root.fields().filter(({ kind }) => kind !== 'attachment') }));
    const idOfObject = world.objectIdFinder();
    this.hasher = new DataHasher((opaque) => `${idOfObject(opaque) ?? ''}`, idOfObject);
    this.order = world.listInStorageOrder(EVERYTHING);
  }

  factsOf(id: number): Fact[] {
    const { world } = this;
    if (id === Reserved.WORLD_ID) return [{ what: 'nextId', value: world.lastId + 1 }, ...this.componentsOf(id)];
    if (!world.isAlive(id)) return [];
    const details = [
      { what: 'type', value: world.typeOf(id) ?? null },
      { what: 'parent', value: world.parentOf(id) },
      { what: 'children', value: [...world.childrenOf(id)] },
      ...this.componentsOf(id),
    ];
    return [{ what: 'alive', value: true, details }];
  }

  private componentsOf(id: number): Fact[] {
    const facts: Fact[] = [];
    for (const { layout, fields } of this.components) {
      const reader = this.world.fieldsOf(id, layout);
      if (!reader) continue;
      const details = fields.map((field) => ({ what: field.path, value: reader.read(field) }));
      facts.push({ what: layout.name, value: true, details });
    }
    return facts;
  }

  /** What to compare of a value. As in a checksum, that is not the inside of an instance or of a registered object. */
  hashOf(id: number, { what, value }: Fact): bigint {
    return this.hasher.hash(value, keyOf(`${id}`, what)).toBigInt();
  }
}

/** A user's component may be named like one of our own facts, such as 'type'. Only the component has details. */
function byKey(facts: readonly Fact[]): Map<string, Fact> {
  return new Map(facts.map((fact) => [`${fact.details ? 'with' : 'without'} details ${fact.what}`, fact]));
}

/** Whether the two lists have the same keys in the same order. */
function areAligned(a: readonly Fact[], b: readonly Fact[]): boolean {
  return a.length === b.length && a.every(({ what, details }, i) => what === b[i].what && !details === !b[i].details);
}

class Comparison {
  readonly differences: Difference[] = [];

  constructor(
    private readonly a: Side,
    private readonly b: Side,
  ) {}

  compareEntity(id: number): void {
    this.compareFacts(id, this.a.factsOf(id), this.b.factsOf(id));
  }

  /** For two worlds that have the same entities. */
  compareOrder(): void {
    const { a, b } = this;
    const at = a.order.findIndex((id, i) => id !== b.order[i]);
    if (at >= 0) this.differences.push({ id: null, what: 'order', a: a.order[at], b: b.order[at] });
  }

  private compareFacts(id: number, factsInA: readonly Fact[] = [], factsInB: readonly Fact[] = []): void {
    // Most entities have the same facts in both worlds. Pairing those by key too makes the benchmark's row "diff"
    // take over twice as long.
    if (areAligned(factsInA, factsInB)) {
      for (let i = 0; i < factsInA.length; i++) this.compareFact(id, factsInA[i], factsInB[i]);
      return;
    }
    const inA = byKey(factsInA);
    const inB = byKey(factsInB);
    for (const [key, { what }] of new Map([...inA, ...inB])) {
      const absent: Fact = { what, value: false };
      this.compareFact(id, inA.get(key) ?? absent, inB.get(key) ?? absent);
    }
  }

  private compareFact(id: number, a: Fact, b: Fact): void {
    if (this.agree(id, a, b)) this.compareFacts(id, a.details, b.details);
    else this.differences.push({ id: id || null, what: a.what, a: copyData(a.value), b: copyData(b.value) });
  }

  private agree(id: number, a: Fact, b: Fact): boolean {
    return isReference(a.value) ? this.a.hashOf(id, a) === this.b.hashOf(id, b) : Object.is(a.value, b.value);
  }
}

function compare(first: Side, second: Side, limit: number): Difference[] {
  const comparison = new Comparison(first, second);
  const { differences } = comparison;
  for (const id of Uint32Array.from(new Set([Reserved.WORLD_ID, ...first.order, ...second.order])).sort()) {
    if (differences.length >= limit) break;
    comparison.compareEntity(id);
  }
  if (differences.length === 0) comparison.compareOrder();
  return differences.slice(0, limit);
}

/** The side is good until the callback returns. */
function withSide<T>(source: World | Snapshot, use: (side: Side) => T): T {
  if (isSnapshot(source)) return readSnapshot('diff', source, (world) => use(new Side(world)));
  if (source instanceof World) return use(new Side(internalsOf('diff', source)));
  throw expected('diff', 'a World or a snapshot', source);
}

/**
 * Lists up to `limit` differences between two worlds or snapshots, in id order, to find where peers went out of step. It
 * covers what a checksum covers. If nothing of that differs but the order of loops does, it reports `'order'`.
 */
export function diff(a: World | Snapshot, b: World | Snapshot, limit = 100): Difference[] {
  checkArguments('diff', arguments, 3);
  // `map` puts its index where the limit goes.
  if (arguments.length > 3 && countArguments(arguments) < 3) return diff(a, b);
  if (limit !== Infinity) checkInteger('diff', limit, 0, Infinity);
  return withSide(a, (first) => withSide(b, (second) => compare(first, second, limit)));
}
