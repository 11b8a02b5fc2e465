// Puts the sections together, and says how often each is renewed.
import { Reserved } from '../../wasm/abi.js';
import { Counts } from './counts.js';
import { Details } from './details.js';
import { button, element, setAttribute, setText } from './dom.js';
import { EntityList } from './entity-list.js';
import { EntityTree } from './entity-tree.js';
import { Filters } from './filters.js';
import { formatCount, type InspectedWorld } from './inspected-world.js';
import { MemoryChart, SAMPLE_MS } from './memory.js';
import type { Schedule } from './schedule.js';

const VALUES_MS = 100;
const LISTS_MS = 250;
/** The panel may never hear of a release, as when it happens outside. */
const MAX_PRESS_MS = 1500;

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

  /** A section's jobs do nothing while it is out of sight. */
  const addSection = (title: string, contents: Element[], ...jobs: [periodMs: number, work: () => void][]): void => {
    const inside = element('div', '', ...contents);
    // It takes the focus from a control that goes.
    inside.tabIndex = -1;
    const section = element('details', '', element('summary', '', title), inside);
    section.open = true;
    section.addEventListener('toggle', () => schedule.makeAllDue());
    body.append(section);
    for (const [periodMs, work] of jobs) schedule.add(periodMs, () => section.open && !body.hidden && work());
  };
  const showTotal = (): void => {
    const { count } = inspected.world;
    setText(total, `${formatCount(count)} ${count === 1 ? 'entity' : 'entities'}`);
  };
  schedule.add(LISTS_MS, showTotal);
  schedule.add(SAMPLE_MS, () => memory.sample());
  addSection('Memory', [memory.node], [SAMPLE_MS, () => memory.refresh()]);
  addSection('Counts', [counts.node], [LISTS_MS, () => counts.refresh()]);
  addSection(
    'Entities',
    [filters.node, list.node],
    [LISTS_MS, () => filters.refresh()],
    [LISTS_MS, () => list.refresh()],
  );
  addSection(
    'Chosen',
    [details.node],
    [VALUES_MS, () => details.refreshValues()],
    [LISTS_MS, () => details.refreshLinks()],
  );

  setCollapsed(false);
  const panel = element('section', 'panel', element('header', 'bar', collapseButton, total), body);
  panel.setAttribute('aria-label', 'Entity inspector');
  // A click needs the press and the release on one element, so nothing may move between them.
  panel.addEventListener('pointerdown', () => schedule.pause(MAX_PRESS_MS));
  for (const type of ['pointerup', 'pointercancel']) panel.addEventListener(type, () => schedule.pause(0));
  return panel;
}
