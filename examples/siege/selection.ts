// Which of Red's soldiers the player has selected.
import { anyOf, defineComponent, not, type World } from 'entity-wasm';
import { kernel } from 'entity-wasm/systems';
import { Position, TEAMS, Tower, Unit } from './components.js';
import type { Point } from './map.js';
import { RED } from './rules.js';

/** It is local, so saves and checksums leave it out, and a replay need not repeat it. */
export const Selected = defineComponent('Selected', {}, { local: true });

export function selectionIn(world: World) {
  const selected = world.query(Selected);
  const soldiers = world.query(Position, Unit, anyOf(TEAMS[RED]), not(Tower));
  const findWithin = kernel(soldiers, { left: 0, right: 0, top: 0, bottom: 0 }, (box, { x, y }) => {
    'use kernel';
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  });

  function clear(): void {
    selected.removeAll(Selected);
  }

  /** Selects those in the box that has these two opposite corners, and no others. */
  function select(a: Point, b: Point): void {
    const [left, right] = [Math.min(a.x, b.x), Math.max(a.x, b.x)];
    const [top, bottom] = [Math.min(a.y, b.y), Math.max(a.y, b.y)];
    clear();
    for (const id of findWithin({ left, right, top, bottom })) world.add(id, Selected);
  }

  return { selected, select, clear };
}
