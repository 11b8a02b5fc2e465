// Puts the sections together, and says how often each is renewed.
import { Reserved } from '../../wasm/abi.js';
import { Counts } from './counts.js';
import { Details } from './details.js';
import { button, element, setAttribute, setText } from './dom.js';
import { EntityList } from './entity-list.js';
import { Filters } from './filters.js';
import { MemoryChart, SAMPLE_MS } from './memory.js';
import { Outline } from './outline.js';
import type { Schedule } from './schedule.js';
import { formatCount, type Subject } from './subject.js';

const VALUES_MS = 100;
const LISTS_MS = 250;
/** The panel may never hear of a release, as when it happens outside. */
const LONGEST_PRESS_MS = 1500;

export function makePanel(subject: Subject, schedule: Schedule): HTMLElement {
  const details = new Details(subject, () => schedule.hurry());
  const outline = new Outline(subject);
  const list = new EntityList(subject, outline, details);
  const filters = new Filters(subject, (criteria) => {
    outline.setCriteria(criteria);
    list.restart();
    schedule.hurry();
  });
  const counts = new Counts(subject, filters);
  const memory = new MemoryChart(subject.world);
  filters.node.append(button('Resources', () => details.choose(Reserved.WORLD_ID)));

  const body = element('div', 'body');
  const total = element('span', 'note');
  const collapser = button('Inspector', () => setCollapsed(!body.hidden), 'collapser');
  const setCollapsed = (collapsed: boolean): void => {
    body.hidden = collapsed;
    setAttribute(collapser, 'aria-expanded', !collapsed);
    schedule.hurry();
  };

  /** A section's jobs do nothing while it is out of sight. */
  const addSection = (title: string, contents: Element[], ...jobs: [periodMs: number, work: () => void][]): void => {
    const inside = element('div', '', ...contents);
    // It takes the focus from a control that goes.
    inside.tabIndex = -1;
    const section = element('details', '', element('summary', '', title), inside);
    section.open = true;
    section.addEventListener('toggle', () => schedule.hurry());
    body.append(section);
    for (const [periodMs, work] of jobs) schedule.add(periodMs, () => section.open && !body.hidden && work());
  };
  const showTotal = (): void => {
    const { count } = subject.world;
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
  const panel = element('section', 'panel', element('header', 'bar', collapser, total), body);
  panel.setAttribute('aria-label', 'Entity inspector');
  // A click needs the press and the release on one element, so nothing may move between them.
  panel.addEventListener('pointerdown', () => schedule.pause(LONGEST_PRESS_MS));
  for (const type of ['pointerup', 'pointercancel']) panel.addEventListener(type, () => schedule.pause(0));
  return panel;
}
