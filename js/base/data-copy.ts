import { ATTACH, hasLabels, isReference, isScalar } from './data.js';
import { FlawFinder, looseKind } from './data-flaws.js';
import { type Contents, type DataKind, kindOf } from './data-kinds.js';
import { DataWalk, type Refuse, type WalkRules } from './data-walk.js';
import { formatSteps } from './document-path.js';
import { invalid, isObject } from './errors.js';

/** Says which objects a copy holds as they are, or what it holds in their place. */
export type CopyRules = Pick<WalkRules, 'substitute'>;

/** Where no world is at hand, a registered object is known by its labels. */
const KEEP_LABELLED: CopyRules = { substitute: (object) => (hasLabels(object) ? object : undefined) };

/** For a value that is being put in a field, such as "Bag.items". */
export function refuseFor(destination: string): Refuse {
  return (problem, steps) => invalid(`${formatSteps([destination, ...steps])}: ${problem}; ${ATTACH}`);
}

/** A copy whose items are still the original's. */
interface Unfinished {
  readonly copy: object;
  readonly kind: DataKind;
  readonly contents: Contents;
}

/**
 * Makes deep copies. Those that one copier makes share what their originals share, and have the same cycles. It does
 * not use a DataWalk, whose nodes would double the time of a snapshot.
 */
export class DataCopier {
  /** Made on first use, since most data fields hold only a string. */
  private copies: Map<unknown, object> | undefined;
  private flaws: FlawFinder | undefined;
  /** A work list in place of recursion, since data may nest deeper than the call stack. */
  private readonly unfinished: Unfinished[] = [];

  /** With `isChecked`, the data is known to have no flaws, as a snapshot's has none. */
  constructor(
    private readonly rules: CopyRules = KEEP_LABELLED,
    private readonly isChecked = false,
  ) {}

  /** Without `refuse`, what is not data is kept by reference. After a refusal the copier is of no more use. */
  copy(value: unknown, refuse?: Refuse): unknown {
    if (isScalar(value)) return value;
    const root = this.start(value, value, refuse);
    for (let next = this.unfinished.pop(); next; next = this.unfinished.pop()) {
      const { items } = next.contents;
      for (let i = 0; i < items.length; i++) {
        if (!isScalar(items[i])) items[i] = this.start(items[i], value, refuse);
      }
      next.kind.fill(next.copy, next.contents);
    }
    return root;
  }

  /** `item` is somewhere in `root`. */
  private start(item: unknown, root: unknown, refuse: Refuse | undefined): unknown {
    const substitute = isReference(item) ? this.rules.substitute?.(item) : undefined;
    if (substitute !== undefined) return substitute;
    this.copies ??= new Map();
    const known = this.copies.get(item);
    if (known) return known;
    let kind = isObject(item) ? kindOf(item) : undefined;
    if (refuse) this.check(item, kind, root, refuse);
    else if (!this.isChecked) kind = looseKind(item, kind);
    if (!kind) return item;
    const contents = kind.read(item as object);
    const copy = kind.start(item as object, contents);
    this.copies.set(item, copy);
    this.unfinished.push({ copy, kind, contents });
    return copy;
  }

  private check(item: unknown, kind: DataKind | undefined, root: unknown, refuse: Refuse): void {
    this.flaws ??= new FlawFinder();
    const flaw = this.flaws.flawOf(item, kind);
    if (!flaw) return;
    // A walk throws with the path, unless the flaw lies between this value and an earlier one.
    new DataWalk(this.rules).add(root, refuse);
    throw refuse(flaw.problem, []);
  }
}

/** A deep copy of one value. With a `destination`, what is not data is refused. Without one, it is kept by reference. */
export function copyData(value: unknown, destination?: string): unknown {
  if (isScalar(value)) return value;
  return new DataCopier().copy(value, destination === undefined ? undefined : refuseFor(destination));
}
