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
import { Section } from './section.js';

const VALUES_MS = 100;
const LISTS_MS = 250;
/** Refreshing pauses during a press, for at most this long, since the release may happen outside the panel. */
const MAX_PRESS_MS = 1500;

export function makePanel(inspected: InspectedWorld, schedule: Schedule): HTMLElement {
  const memorySection = new Section('Memory');
  const countsSection = new Section('Counts');
  const listSection = new Section('Entities');
  const detailsSection = new Section('Chosen');

  const details = new Details(inspected, {
    onChange: () => schedule.makeAllDue(),
    reveal: () => detailsSection.reveal(),
  });
  const tree = new EntityTree(inspected);
  const list = new EntityList(inspected, tree, details);
  const filters = new Filters(inspected, {
    onChange(criteria) {
      tree.setCriteria(criteria);
      list.restart();
      schedule.makeAllDue();
    },
    onEnterId: (id) => details.open(id),
  });
  const counts = new Counts(inspected, filters, () => listSection.reveal());
  const memory = new MemoryChart(inspected.world);
  filters.node.append(button('Resources', () => details.open(Reserved.WORLD_ID)));
  memorySection.append(memory.node);
  countsSection.append(counts.node);
  listSection.append(filters.node, list.node);
  detailsSection.append(details.node);

  const body = element('div', 'body', memorySection.node, countsSection.node, listSection.node, detailsSection.node);
  body.addEventListener('toggle', () => schedule.makeAllDue(), { capture: true });
  const total = element('span', 'note');
  const collapseButton = button('Inspector', () => setCollapsed(!body.hidden), 'collapser');
  const setCollapsed = (collapsed: boolean): void => {
    body.hidden = collapsed;
    setAttribute(collapseButton, 'aria-expanded', !collapsed);
    schedule.makeAllDue();
  };

  /** A section is not refreshed while it is out of sight. */
  const keepFresh = (section: Section, periodMs: number, refresh: () => void): void => {
    schedule.add(periodMs, () => {
      if (section.node.open && !body.hidden) refresh();
    });
  };
  const showTotal = (): void => {
    const { count } = inspected.world;
    setText(total, `${formatCount(count)} ${count === 1 ? 'entity' : 'entities'}`);
  };
  schedule.add(LISTS_MS, showTotal);
  schedule.add(SAMPLE_MS, () => memory.sample());
  keepFresh(memorySection, SAMPLE_MS, () => memory.refresh());
  keepFresh(countsSection, LISTS_MS, () => counts.refresh());
  keepFresh(listSection, LISTS_MS, () => filters.refresh());
  keepFresh(listSection, LISTS_MS, () => list.refresh());
  keepFresh(detailsSection, VALUES_MS, () => details.refreshValues());
  keepFresh(detailsSection, LISTS_MS, () => details.refreshLinks());

  setCollapsed(false);
  const panel = element('section', 'panel', element('header', 'bar', collapseButton, total), body);
  panel.setAttribute('aria-label', 'Entity inspector');
  details.status.listenTo(panel);
  // A click needs the press and the release on one element, so nothing may move between them.
  panel.addEventListener('pointerdown', () => schedule.pause(MAX_PRESS_MS));
  for (const type of ['pointerup', 'pointercancel']) panel.addEventListener(type, () => schedule.resume());
  return panel;
}
