import { ATTACH, hasLabels, isScalar } from './data.js';
import { DataNode, DataWalk, type Refuse, type WalkRules } from './data-walk.js';
import { formatSteps } from './document-path.js';
import { invalid } from './errors.js';

/** Says which objects a copy holds as they are, or what it holds in their place. */
export type Copier = Pick<WalkRules, 'substitute'>;

/** Where no world is at hand, a registered object is known by its labels. */
const KEEP_LABELLED: Copier = { substitute: (object) => (hasLabels(object) ? object : undefined) };

/** For a value that is being put in a field, such as "Bag.items". */
export function refuseFor(destination: string): Refuse {
  return (problem, steps) => invalid(`${formatSteps([destination, ...steps])}: ${problem}; ${ATTACH}`);
}

const copyOf = (item: unknown): unknown => (item instanceof DataNode ? item.made : item);

/** Makes deep copies. Those that one copier makes share what their originals share, and have the same cycles. */
export class DataCopier {
  /** Made on first use, since most data fields hold only a string. */
  private walk: DataWalk | undefined;

  constructor(private readonly rules: WalkRules = KEEP_LABELLED) {}

  /** Without `refuse`, what is not data is kept by reference. After a refusal the copier is of no more use. */
  copy(value: unknown, refuse?: Refuse): unknown {
    if (isScalar(value)) return value;
    this.walk ??= new DataWalk(this.rules);
    const { nodes } = this.walk;
    const first = nodes.length;
    const root = this.walk.add(value, refuse);
    for (let i = first; i < nodes.length; i++) nodes[i].made = nodes[i].kind.start(nodes[i].value, nodes[i]);
    for (let i = first; i < nodes.length; i++) {
      const node = nodes[i];
      const { items } = node;
      for (let k = 0; k < items.length; k++) if (items[k] instanceof DataNode) items[k] = copyOf(items[k]);
      node.kind.fill(node.made as object, node);
    }
    return copyOf(root);
  }
}

/** A deep copy of one value. With a `destination`, what is not data is refused. Without one, it is kept by reference. */
export function copyData(value: unknown, destination?: string, copier?: Copier): unknown {
  if (isScalar(value)) return value;
  return new DataCopier(copier).copy(value, destination === undefined ? undefined : refuseFor(destination));
}
