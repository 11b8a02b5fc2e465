import { Reserved } from '../../wasm/abi.js';
import { copyData } from '../base/data.js';
import { checkInteger } from '../base/errors.js';
import { fingerprint } from '../base/fingerprint.js';
import { withCursor } from '../core/store/cursor.js';
import { objectIdFinder } from '../core/store/object-ids.js';
import { typeOf } from '../core/store/objects.js';
import { listInStorageOrder } from '../core/store/selection.js';
import { storeOf, type World } from '../core/world/world.js';
import { Disabled, layoutOf } from '../schema/component.js';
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

/** A name, a value, and the facts that are worth comparing only if both worlds agree on this one. */
type Fact = [what: string, value: unknown, details?: Fact[]];

/** One world as facts. `print` gives what to compare of a value, which as in a checksum is not the inside of an instance. */
function witness(world: World): { factsOf(id: number): Fact[]; print(value: unknown): unknown; order: Uint32Array } {
  const store = storeOf('diff', world);
  const layouts = [Disabled, ...store.registry.schemas()]
    .map((schema) => layoutOf('diff', schema))
    .filter(({ local }) => !local);
  const idOfObject = objectIdFinder(store);
  const componentsOf = (id: number): Fact[] =>
    layouts.flatMap(
      (layout) =>
        withCursor(store, id, layout, (cursor): Fact[] => {
          const fields = layout.root.fields().filter(({ kind }) => kind !== 'attachment');
          return [[layout.name, true, fields.map((field) => [field.path, cursor.read(field)])]];
        }) ?? [],
    );
  const entityFacts = (id: number): Fact[] => [
    ['type', typeOf(store, id)?.name ?? null],
    ['parent', world.parentOf(id)],
    ['children', [...world.childrenOf(id)]],
    ...componentsOf(id),
  ];
  return {
    order: listInStorageOrder(store, EVERYTHING, 'ids'),
    factsOf: (id) =>
      id === Reserved.WORLD_ID
        ? [['nextId', store.lastId + 1], ...componentsOf(id)]
        : store.isAlive(id)
          ? [['alive', true, entityFacts(id)]]
          : [],
    print: (value) => fingerprint([value], idOfObject, (opaque) => `${idOfObject(opaque) ?? ''}`),
  };
}

/**
 * Lists up to `limit` differences between two worlds, in id order, to find where peers went out of step. It covers what
 * a checksum covers. If nothing of that differs but the order of loops does, it reports `'order'`.
 */
export function diff(a: World, b: World, limit = 100): Difference[] {
  const sides = [witness(a), witness(b)];
  if (limit !== Infinity) checkInteger('diff', limit, 0, Infinity);
  const found: Difference[] = [];
  const compare = (id: number, lists: (Fact[] | undefined)[]): void => {
    // A user's component may have the name of one of our facts, so one with details is told apart.
    const byName = lists.map((facts) => new Map(facts?.map((fact) => [`${!fact[2]}${fact[0]}`, fact])));
    for (const [key, [what]] of new Map([...byName[0], ...byName[1]])) {
      const [[, x, inA], [, y, inB]] = byName.map((facts): Fact => facts.get(key) ?? [what, false]);
      if (x !== Object(x) ? Object.is(x, y) : sides[0].print(x) === sides[1].print(y)) compare(id, [inA, inB]);
      else found.push({ id: id || null, what, a: copyData(x), b: copyData(y) });
    }
  };
  const [first, second] = sides.map(({ order }) => order);
  for (const id of Uint32Array.from(new Set([Reserved.WORLD_ID, ...first, ...second])).sort()) {
    if (found.length < limit)
      compare(
        id,
        sides.map(({ factsOf }) => factsOf(id)),
      );
  }
  const at = found.length > 0 ? -1 : first.findIndex((id, i) => id !== second[i]);
  if (at >= 0) found.push({ id: null, what: 'order', a: first[at], b: second[at] });
  return found.slice(0, limit);
}
