// The order in which a load stores its entities.
import type { Layout } from '../../schema/layout.js';
import type { ParsedSave } from './parsed.js';

interface Batch {
  /** The names of its components, the widest first. */
  readonly sortKey: string;
  readonly indices: number[];
}

function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

function byWidthThenName(a: Layout, b: Layout): number {
  return b.rowBytes - a.rowBytes || compareText(a.name, b.name);
}

function sortKeyOf(layouts: Layout[]): string {
  return layouts
    .sort(byWidthThenName)
    .map(({ name }) => `${name}\0`)
    .join('');
}

/** The same for any order of the parts. Sets whose hashes collide share a batch, which costs only some memory. */
function hashOfComponents(layouts: readonly Layout[]): number {
  let hash = 0;
  for (const layout of layouts) hash = (hash + layout.key) | 0;
  return hash;
}

/**
 * Splits the indices of the entities into batches that have the same components and type, each in id order. Batches
 * that have the same wide components are neighbours, because a component takes its columns in every page where anyone
 * has it.
 */
export function batchesOf({ entities, parts }: ParsedSave): number[][] {
  const batches: Batch[] = [];
  const byHashAndType = new Map<number, Map<string | undefined, Batch>>();
  for (const [index, entity] of entities.entries()) {
    const layouts = parts.layoutsIn(entity);
    const hash = hashOfComponents(layouts);
    let byType = byHashAndType.get(hash);
    if (!byType) {
      byType = new Map();
      byHashAndType.set(hash, byType);
    }
    let batch = byType.get(entity.type);
    if (!batch) {
      batch = { sortKey: sortKeyOf(layouts), indices: [] };
      byType.set(entity.type, batch);
      batches.push(batch);
    }
    batch.indices.push(index);
  }
  return batches.sort((a, b) => compareText(a.sortKey, b.sortKey)).map((batch) => batch.indices);
}
