// Draws an EntityTree, and lets the user move about in it.
import type { Details } from './details.js';
import { button, element, type ItemView, KeyedList, setAttribute, setText } from './dom.js';
import type { EntityTree, PageMove, Row } from './entity-tree.js';
import { formatCount, type InspectedWorld } from './inspected-world.js';
import { shorten } from './safe-values.js';

const PAGE_KEYS: Record<string, PageMove> = { Home: 'First', PageUp: 'Previous', PageDown: 'Next', End: 'Last' };

export class EntityList {
  /** The focus stays on this and never on a row, since a row can vanish at any moment. */
  private readonly box = element('div', 'rows');
  private readonly list = new KeyedList<Row>(
    this.box,
    ({ key }) => key,
    (row) => this.rowView(row),
  );
  private readonly range = element('span', 'range');
  private readonly pageButtons = Object.values(PAGE_KEYS).map((turn) => button(turn, () => this.turn(turn)));
  readonly node = element('div', 'list', this.box, element('div', 'bar', this.range, ...this.pageButtons));
  private rows: Row[] = [];
  /** The row that the keys act on, and where that was last seen. */
  private activeKey = '';
  private activeAt = -1;

  constructor(
    private readonly inspected: InspectedWorld,
    private readonly tree: EntityTree,
    private readonly details: Details,
  ) {
    const { box } = this;
    box.tabIndex = 0;
    box.setAttribute('role', 'tree');
    box.setAttribute('aria-label', 'Entities');
    box.addEventListener('keydown', (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && this.press(event.key)) event.preventDefault();
    });
  }

  refresh(): void {
    const { ids, skipped, total } = this.tree.topLevel();
    this.rows = this.tree.rows();
    const at = this.rows.findIndex(({ key }) => key === this.activeKey);
    if (at >= 0) this.activeAt = at;
    this.list.showAll(this.rows);
    setAttribute(this.box, 'aria-activedescendant', at < 0 ? undefined : `row-${this.activeKey}`);
    const [first, last, all] = [skipped + 1, skipped + ids.length, total].map(formatCount);
    setText(this.range, total === 0 ? 'No entities match' : `${first}–${last} of ${all}`);
    // A button that is really disabled would lose the focus.
    for (const [i, pageButton] of this.pageButtons.entries()) {
      setAttribute(pageButton, 'aria-disabled', i < 2 ? skipped === 0 : skipped + ids.length === total);
    }
  }

  /** For when the tree is at another screen. */
  restart(): void {
    this.activeKey = '';
    this.activeAt = -1;
    this.refresh();
    this.box.scrollTop = 0;
  }

  private turn(turn: PageMove): boolean {
    const turned = this.tree.turn(turn);
    if (turned) this.restart();
    return turned;
  }

  private activate(row: Row | undefined): void {
    if (!row) return;
    this.activeKey = row.key;
    if (row.id !== undefined) this.details.choose(row.id);
    this.refresh();
    this.box.children[this.activeAt]?.scrollIntoView({ block: 'nearest' });
  }

  /** Folds or unfolds a row, or for "Show more" shows more. */
  private toggle(row: Row): void {
    if (row.unfolded) this.tree.fold(row);
    else if (row.unfolded === false) this.tree.unfold(row);
    else if (row.id === undefined) this.tree.unfold(row.outer as Row);
    this.refresh();
  }

  /** Returns whether the key is one of the list's. */
  private press(key: string): boolean {
    const { rows, activeAt } = this;
    const row = rows[activeAt]?.key === this.activeKey ? rows[activeAt] : undefined;
    if (key === 'ArrowDown') {
      // If the active row has gone, the next one has taken its place.
      const next = rows[row ? activeAt + 1 : Math.max(activeAt, 0)];
      this.activate(next ?? (this.turn('Next') ? this.rows[0] : rows.at(-1)));
    } else if (key === 'ArrowUp') {
      const previous = rows[Math.min(activeAt, rows.length) - 1];
      this.activate(previous ?? (this.turn('Previous') ? this.rowBefore(rows[0]) : rows[0]));
    } else if (Object.hasOwn(PAGE_KEYS, key)) {
      this.turn(PAGE_KEYS[key]);
      this.activate(this.rows.at(key === 'End' ? -1 : 0));
    } else if (key === 'ArrowRight' && row?.unfolded) {
      this.activate(rows[activeAt + 1]);
    } else if (key === 'ArrowLeft' && !row?.unfolded) {
      this.activate(row?.outer);
    } else if (['ArrowRight', 'ArrowLeft', 'Enter', ' '].includes(key)) {
      if (row) this.toggle(row);
    } else {
      return false;
    }
    return true;
  }

  /** The first screen is always full, so it may overlap the one that the user has just left. */
  private rowBefore(left: Row | undefined): Row | undefined {
    const at = this.rows.findIndex(({ key }) => key === left?.key);
    return this.rows.at(at > 0 ? at - 1 : -1);
  }

  private rowView(first: Row): ItemView<Row> {
    const { inspected } = this;
    const { world } = inspected;
    let latest = first;
    const [arrow, title, note] = ['arrow', 'title', 'note'].map((name) => element('span', name));
    const node = element('div', 'row', arrow, title, note);
    node.id = `row-${first.key}`;
    node.setAttribute('role', 'treeitem');
    node.setAttribute('aria-level', String(first.depth + 1));
    node.style.setProperty('--depth', String(first.depth));
    arrow.setAttribute('aria-hidden', 'true');
    node.addEventListener('click', ({ target }) => {
      if (target === arrow || latest.id === undefined) this.toggle(latest);
      if (latest.id !== undefined) this.activate(latest);
    });
    return {
      node,
      show: (row) => {
        latest = row;
        const names = world.componentsOf(row.id).map(({ name }) => name);
        setText(title, row.id === undefined ? 'Show more' : inspected.titleOf(row.id));
        setText(note, shorten(names.join(', ')));
        setAttribute(node, 'aria-expanded', row.unfolded);
        setAttribute(node, 'aria-selected', row.id !== undefined && row.id === this.details.chosen);
        node.classList.toggle('active', row.key === this.activeKey);
        node.classList.toggle('disabled', world.isDisabled(row.id));
      },
    };
  }
}
