// The registered objects in decoded data. A document has each as a link to its entity, and a stand-in holds its place
// until the object has been made.
import { isContainer, isThenable } from './data.js';
import { Kinds, kindOf } from './data-kinds.js';
import { invalid, isObject } from './errors.js';

/** One entity's registered object, as a document has it. */
export interface ObjectData {
  readonly id: number;
  readonly type: string;
  /** What `decode` returned. */
  readonly data: unknown;
  /** The entity whose object this one shares, or else 0. */
  readonly sameAs: number;
}

type Load = (data: unknown, type: string) => unknown;

const CYCLE_REMEDY = 'only store it in a public property, or have objects.save write its eid in its place';

function standInFor(id: number): object {
  return new Proxy(Object.freeze({}), {
    get(_, key) {
      if (typeof key === 'symbol' || key === 'then') return undefined;
      throw invalid(`objects.load: the object of entity ${id} is in a cycle, and is not made yet; ${CYCLE_REMEDY}`);
    },
  });
}

export class ObjectLinks {
  /** By stand-in, the entity that it links to. */
  private readonly ids = new Map<unknown, number>();
  /** The decoded containers that have a stand-in among their items. */
  private readonly containers = new Set<object>();
  private readonly objects = new Map<number, unknown>();
  private sources = new Map<number, ObjectData>();

  /** Returns a stand-in. */
  to(id: number): object {
    const standIn = standInFor(id);
    this.ids.set(standIn, id);
    return standIn;
  }

  noteContainer(container: object, items: readonly unknown[]): void {
    if (this.ids.size > 0 && items.some((item) => this.ids.has(item))) this.containers.add(container);
  }

  /** The object for a stand-in, once it is made. As with a ref, a link to a missing entity gives null. */
  resolve(item: unknown): unknown {
    if (!this.ids.has(item)) return item;
    const source = this.sourceOf(item);
    if (!source) return null;
    return this.objects.has(source.id) ? this.objects.get(source.id) : item;
  }

  /**
   * Makes the objects, and puts each in place of its stand-ins in all that has been decoded. Returns them by id. `load`
   * is the user's, and without it the data is the object. The caller checks that the results can be registered.
   */
  makeObjects(call: string, sources: readonly ObjectData[], load: Load | undefined): Map<number, unknown> {
    const { objects } = this;
    this.sources = new Map(sources.map((source) => [source.id, source]));
    const make = ({ id, type, data }: ObjectData): void => {
      const object = load ? load(this.resolve(data), type) : data;
      if (load && isThenable(object)) {
        throw invalid(`${call}: objects.load returned a promise; await what it needs first, and return the object`);
      }
      if (this.ids.has(object))
        throw invalid(`${call}: the object of entity ${id} is only a link; give it its own data`);
      objects.set(id, object);
    };
    const own = sources.filter(({ sameAs }) => sameAs === 0);
    if (load && this.ids.size > 0) this.makeInnermostFirst(call, own, make);
    else for (const source of own) make(source);
    for (const container of this.containers) this.resolveItems(container);
    for (const { id } of sources) objects.set(id, objects.get(this.ownerOf(id)?.id ?? 0));
    return objects;
  }

  private ownerOf(id: number): ObjectData | undefined {
    const source = this.sources.get(id);
    return source?.sameAs ? this.sources.get(source.sameAs) : source;
  }

  private sourceOf(standIn: unknown): ObjectData | undefined {
    return this.ownerOf(this.ids.get(standIn) as number);
  }

  private resolveItems(container: object): void {
    const kind = kindOf(container) ?? Kinds.OBJECT;
    const { keys, items } = kind.read(container);
    if (!items.some((item) => this.ids.has(item))) return;
    kind.fill(container, { keys, items: items.map((item) => this.resolve(item)) });
  }

  /** A depth-first search through objects and their data, so that `load` is given the objects that its data holds. */
  private makeInnermostFirst(call: string, own: readonly ObjectData[], make: (source: ObjectData) => void): void {
    const sources = new Set<unknown>(own);
    const isDone = new Map<object, boolean>();
    /** The stand-ins that close a cycle, which `load` is given as they are. */
    const early = new Set<unknown>();
    let hasCycle = false;
    const stack: [item: unknown, isLeaving: boolean][] = own.map((source): [unknown, boolean] => [source, false]);
    stack.reverse();
    for (let top = stack.pop(); top; top = stack.pop()) {
      const [item, isLeaving] = top;
      const node = this.ids.has(item) ? this.sourceOf(item) : item;
      if (!isObject(node)) continue;
      if (isLeaving) {
        if (sources.has(node)) make(node as ObjectData);
        else if (this.containers.has(node)) this.resolveItems(node);
        isDone.set(node, true);
      } else if (!isDone.has(node)) {
        isDone.set(node, false);
        stack.push([node, true]);
        const inner = sources.has(node) ? [(node as ObjectData).data] : (kindOf(node)?.read(node).items ?? []);
        for (const each of inner) if (isObject(each)) stack.push([each, false]);
      } else if (!isDone.get(node)) {
        hasCycle = true;
        if (node !== item) early.add(item);
      }
    }
    if (hasCycle) this.closeCycles(call, early);
  }

  /** Replaces the stand-ins that `load` has stored in its objects. Throws if it finds no trace of one of `early`. */
  private closeCycles(call: string, early: Set<unknown>): void {
    const reached = new Set<unknown>(this.objects.values());
    const follow = (item: unknown): unknown => {
      early.delete(item);
      if (isObject(item) && !this.ids.has(item)) reached.add(item);
      return this.resolve(item);
    };
    for (const object of reached) {
      if (!isObject(object) || ArrayBuffer.isView(object)) continue;
      const kind = kindOf(object);
      if (kind && !isContainer(object)) {
        for (const item of kind.read(object).items) follow(item);
        this.resolveItems(object);
        continue;
      }
      for (const key of Reflect.ownKeys(object)) {
        const { value } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
        if (this.ids.has(value) && !Reflect.set(object, key, this.resolve(value))) throw this.outOfReach(call, value);
        follow(value);
      }
    }
    for (const standIn of early) throw this.outOfReach(call, standIn);
  }

  private outOfReach(call: string, standIn: unknown): Error {
    return invalid(
      `${call}: the object of entity ${this.ids.get(standIn)} is in a cycle, so objects.load was given a stand-in for ` +
        `it, and kept that where it cannot be replaced; ${CYCLE_REMEDY}`,
    );
  }
}
