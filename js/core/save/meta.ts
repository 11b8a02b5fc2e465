// A save's `meta`. A migration reads it as JSON.parse gives it, so all of it is written in its place, and none in the
// table of what is shared.
import { MAX_DATA_DEPTH } from '../../base/data.js';
import { encodeItem } from '../../base/data-encoder.js';
import { DataNode, DataWalk, refuseAt } from '../../base/data-walk.js';
import { DocumentPath } from '../../base/document-path.js';

/** Sharing at many levels would make the text grow exponentially. */
const MAX_REPEATED_VALUES = 1e6;

const REMEDY = 'put only a little plain data in meta, and keep the rest in a resource';

export function encodeMeta(meta: unknown): unknown {
  if (meta === undefined) return undefined;
  const path = DocumentPath.writing('save');
  path.enter('meta');
  const root = new DataWalk({}).add(meta, refuseAt(path, REMEDY));

  const met = new Set<DataNode>();
  let repeated = 0;
  const check = (item: unknown, depth: number): void => {
    if (!(item instanceof DataNode)) return;
    if (depth >= MAX_DATA_DEPTH)
      throw path.error(`it has a cycle, or nests more than ${MAX_DATA_DEPTH} deep; ${REMEDY}`);
    if (met.has(item)) repeated += 1 + item.items.length;
    if (repeated > MAX_REPEATED_VALUES) throw path.error(`copies of what it shares would be huge; ${REMEDY}`);
    met.add(item);
    for (const inner of item.items) check(inner, depth + 1);
  };
  check(root, 0);
  return encodeItem(root, () => undefined);
}
