// The lines that lead from one entity to its parent, its children and the entities that point at it.

import { Reserved } from '../../wasm/abi.js';
import { formatCount, shorten } from './format.js';
import type { InspectedWorld } from './inspected-world.js';
import { heading, type Line, linksTo, under } from './line.js';

const MAX_LINKS = 20;

const hasLinks = ({ links = [] }: Line): boolean => links.length > 0;

function familyLines(inspected: InspectedWorld, id: number): Line[] {
  const children = inspected.childrenOf(id, MAX_LINKS + 1);
  const note = children.length > MAX_LINKS ? 'and more, which the tree lists' : undefined;
  return [
    { ...heading('parent', 'Parent'), links: linksTo(inspected, [inspected.world.parentOf(id)]) },
    { ...heading('children', 'Children'), links: linksTo(inspected, children.slice(0, MAX_LINKS)), note },
  ].filter(hasLinks);
}

function referrerLines(inspected: InspectedWorld, id: number): Line[] {
  const outer = heading('referrers', 'Referrers');
  const lines: Line[] = [];
  for (const layout of inspected.layouts()) {
    for (const field of layout.refs.values()) {
      const { ids, total } = inspected.scanner.referrers(id, layout, field, MAX_LINKS);
      if (total === 0) continue;
      const line = under(outer, `${field.path} ${field.key}`, shorten(field.path));
      const note = total > ids.length ? `and ${formatCount(total - ids.length)} more` : undefined;
      lines.push({ ...line, links: linksTo(inspected, ids), note });
    }
  }
  return lines.length > 0 ? [outer, ...lines] : [];
}

/** The entity must be alive. This may scan columns, so it is refreshed less often than the values. */
export function linkLines(inspected: InspectedWorld, id: number): Line[] {
  return id === Reserved.WORLD_ID ? [] : [...familyLines(inspected, id), ...referrerLines(inspected, id)];
}
