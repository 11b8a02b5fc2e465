// The order in which a load stores its entities.
import type { Layout } from '../../schema/layout.js';
import type { Loaded } from '../store/load.js';

const byWidthThenName = (a: Layout, b: Layout): number => b.rowBytes - a.rowBytes || (a.name < b.name ? -1 : 1);

/**
 * Splits the entities into batches that have the same components and type, each in id order. Batches that have the
 * same wide components are neighbours, because a component takes its columns in every page where anyone has it.
 */
export function batchesOf(entities: readonly Loaded[]): Loaded[][] {
  // By a hash of the components, then by type. Batches that collide are merged, which costs only some memory.
  const byKey = new Map<number, Map<string | undefined, Loaded[]>>();
  const batches: { rank: string; batch: Loaded[] }[] = [];
  for (const entity of entities) {
    let key = 0;
    for (const { layout } of entity.parts) key = (key + layout.key) | 0;
    const byType = byKey.get(key) ?? new Map<string | undefined, Loaded[]>();
    if (byType.size === 0) byKey.set(key, byType);
    const batch = byType.get(entity.type) ?? [];
    if (batch.push(entity) > 1) continue;
    byType.set(entity.type, batch);
    const layouts = entity.parts.map(({ layout }) => layout).sort(byWidthThenName);
    batches.push({ rank: layouts.map(({ name }) => `${name}\0`).join(''), batch });
  }
  return batches.sort((a, b) => (a.rank < b.rank ? -1 : +(a.rank > b.rank))).map(({ batch }) => batch);
}
