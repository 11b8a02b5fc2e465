// Puts the sections together, and says how often each is refreshed.

import { Reserved } from '../../wasm/abi.js';
import { Counts } from './counts.js';
import { Details } from './details.js';
import { button, element, setAttribute, setText } from './dom.js';
import { EntityList } from './entity-list.js';
import { EntityTree } from './entity-tree.js';
import { Filters } from './filters.js';
import { formatCount } from './format.js';
import type { InspectedWorld } from './inspected-world.js';
import { MemoryChart, SAMPLE_MS } from './memory.js';
import type { Schedule } from './schedule.js';

const VALUES_MS = 100;
const LISTS_MS = 250;
/** Refreshing pauses during a press, for at most this long, since the release may happen outside the panel. */
const MAX_PRESS_MS = 1500;

/** Work that keeps a section up to date. */
interface Refresh {
  readonly periodMs: number;
  run(): void;
}

export function makePanel(inspected: InspectedWorld, schedule: Schedule): HTMLElement {
  const details = new Details(inspected, () => schedule.makeAllDue());
  const tree = new EntityTree(inspected);
  const list = new EntityList(inspected, tree, details);
  const filters = new Filters(inspected, (criteria) => {
    tree.setCriteria(criteria);
    list.restart();
    schedule.makeAllDue();
  });
  const counts = new Counts(inspected, filters);
  const memory = new MemoryChart(inspected.world);
  filters.node.append(button('Resources', () => details.choose(Reserved.WORLD_ID)));

  const body = element('div', 'body');
  const total = element('span', 'note');
  const collapseButton = button('Inspector', () => setCollapsed(!body.hidden), 'collapser');
  const setCollapsed = (collapsed: boolean): void => {
    body.hidden = collapsed;
    setAttribute(collapseButton, 'aria-expanded', !collapsed);
    schedule.makeAllDue();
  };

  /** A section is not refreshed while it is out of sight. */
  const addSection = (title: string, contents: Element[], refreshes: Refresh[]): void => {
    const inside = element('div', '', ...contents);
    // It takes over the focus from a control that is removed.
    inside.tabIndex = -1;
    const section = element('details', '', element('summary', '', title), inside);
    section.open = true;
    section.addEventListener('toggle', () => schedule.makeAllDue());
    body.append(section);
    for (const { periodMs, run } of refreshes) {
      schedule.add(periodMs, () => {
        if (section.open && !body.hidden) run();
      });
    }
  };
  const showTotal = (): void => {
    const { count } = inspected.world;
    setText(total, `${formatCount(count)} ${count === 1 ? 'entity' : 'entities'}`);
  };
  schedule.add(LISTS_MS, showTotal);
  schedule.add(SAMPLE_MS, () => memory.sample());
  addSection('Memory', [memory.node], [{ periodMs: SAMPLE_MS, run: () => memory.refresh() }]);
  addSection('Counts', [counts.node], [{ periodMs: LISTS_MS, run: () => counts.refresh() }]);
  addSection(
    'Entities',
    [filters.node, list.node],
    [
      { periodMs: LISTS_MS, run: () => filters.refresh() },
      { periodMs: LISTS_MS, run: () => list.refresh() },
    ],
  );
  addSection(
    'Chosen',
    [details.node],
    [
      { periodMs: VALUES_MS, run: () => details.refreshValues() },
      { periodMs: LISTS_MS, run: () => details.refreshLinks() },
    ],
  );

  setCollapsed(false);
  const panel = element('section', 'panel', element('header', 'bar', collapseButton, total), body);
  panel.setAttribute('aria-label', 'Entity inspector');
  // A click needs the press and the release on one element, so nothing may move between them.
  panel.addEventListener('pointerdown', () => schedule.pause(MAX_PRESS_MS));
  for (const type of ['pointerup', 'pointercancel']) panel.addEventListener(type, () => schedule.resume());
  return panel;
}
