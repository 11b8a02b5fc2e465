// Turns data into a graph of nodes, from which a hash or JSON is then made.
import { isReference, isScalar } from './data.js';
import { FlawFinder, looseKind } from './data-flaws.js';
import { type Contents, type DataKind, kindOf, type Step, stepsTo } from './data-kinds.js';
import type { DocumentPath } from './document-path.js';
import { isObject } from './errors.js';

/** One object of the data, however often it occurs. Among its items, each object that is data is a node too. */
export class DataNode implements Contents {
  readonly keys: string[] | undefined;
  readonly items: unknown[];
  /** How many nodes lie above it, on the way by which it was first met. */
  readonly depth: number;
  /** Whether it has been met more than once. */
  isShared = false;
  /** Free for whoever made the walk to keep something of its own in. */
  userData: unknown = undefined;

  constructor(
    readonly value: object,
    readonly kind: DataKind,
    { keys, items }: Contents,
    readonly parent: DataNode | undefined,
    /** Among its parent's items. */
    readonly position: number,
  ) {
    this.keys = keys;
    this.items = items;
    this.depth = parent ? parent.depth + 1 : 0;
  }
}

export interface WalkRules {
  /** What takes the place of an object that is not to be entered, such as a registered one. Otherwise undefined. */
  substitute?(object: object): unknown;
  /** What takes the place of an object that is not data, where that is not refused. By default, the object itself. */
  substituteOther?(object: object): unknown;
  /** Whether to meet the items of objects in the order of their keys. */
  readonly sortKeys?: boolean;
}

/** Makes the error for what is not data. `steps` lead there from the value that was given. */
export type Refuse = (problem: string, steps: Step[]) => Error;

/** For what is not data, at the place that `path` has reached. `remedy` says what to do about it. */
export function refuseAt(path: DocumentPath, remedy: string): Refuse {
  return (problem, steps) => path.error(`${problem}, so it would be lost; ${remedy}`, steps);
}

function sorted({ keys, items }: Contents): Contents {
  if (!keys) return { items };
  const order = keys.map((_, index) => index).sort((a, b) => (keys[a] < keys[b] ? -1 : 1));
  return { keys: order.map((index) => keys[index]), items: order.map((index) => items[index]) };
}

function stepsFromRoot(parent: DataNode | undefined, position: number): Step[] {
  const levels: Step[][] = [];
  for (let node = parent, at = position; node; at = node.position, node = node.parent) {
    levels.push(stepsTo(node.kind, node, at));
  }
  return levels.reverse().flat();
}

/** Values that are added to one walk keep their sharing. It does not recurse, so data may nest to any depth. */
export class DataWalk {
  /** In the order that they were met, which is breadth first within each value. */
  readonly nodes: DataNode[] = [];
  private readonly byValue = new Map<object, DataNode>();
  private readonly flaws = new FlawFinder();
  private refuse: Refuse | undefined;

  constructor(private readonly rules: WalkRules) {}

  /**
   * Returns the value's node, or else the value or its substitute. Without `refuse`, what is not data is let pass.
   * With `enterRoot`, the value itself is given no substitute.
   */
  add(value: unknown, refuse?: Refuse, enterRoot = false): unknown {
    if (isScalar(value)) return value;
    const { nodes } = this;
    this.refuse = refuse;
    let next = nodes.length;
    const root = enterRoot ? this.enter(value, undefined, 0) : this.visit(value, undefined, 0);
    for (; next < nodes.length; next++) {
      const node = nodes[next];
      const { items } = node;
      for (let i = 0; i < items.length; i++) {
        if (!isScalar(items[i])) items[i] = this.visit(items[i], node, i);
      }
    }
    return root;
  }

  private visit(value: unknown, parent: DataNode | undefined, position: number): unknown {
    const substitute = isReference(value) ? this.rules.substitute?.(value) : undefined;
    if (substitute !== undefined) return substitute;
    const known = this.byValue.get(value as object);
    if (!known) return this.enter(value, parent, position);
    known.isShared = true;
    return known;
  }

  private enter(value: unknown, parent: DataNode | undefined, position: number): unknown {
    let kind = isObject(value) ? kindOf(value) : undefined;
    if (this.refuse) {
      const flaw = this.flaws.flawOf(value, kind);
      if (flaw) throw this.refuse(flaw.problem, stepsFromRoot(parent, position).concat(flaw.step ?? []));
    } else {
      kind = looseKind(value, kind);
    }
    if (!kind) return isReference(value) ? (this.rules.substituteOther?.(value) ?? value) : value;
    const contents = kind.read(value as object);
    const node = new DataNode(
      value as object,
      kind,
      this.rules.sortKeys ? sorted(contents) : contents,
      parent,
      position,
    );
    this.byValue.set(node.value, node);
    this.nodes.push(node);
    return node;
  }
}
