// Draws an EntityTree, and lets the user move about in it.

import type { Details } from './details.js';
import { button, element, type ItemView, KeyedList, reveal, setAttribute, setText } from './dom.js';
import type { EntityTree, PageMove, Row } from './entity-tree.js';
import { formatCount, shorten } from './format.js';
import type { InspectedWorld } from './inspected-world.js';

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
  private readonly pageButtons = new Map(
    Object.values(PAGE_KEYS).map((move) => [move, button(move, () => this.turnPage(move))]),
  );
  readonly node = element('div', 'list', this.box, element('div', 'bar', this.range, ...this.pageButtons.values()));
  private rows: Row[] = [];
  /** The row that the keys act on, and the index that it had when it was last there. */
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
      const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
      if (!hasModifier && this.handleKey(event.key)) event.preventDefault();
    });
  }

  refresh(): void {
    const { ids, skipped, total } = this.tree.topLevel();
    this.rows = this.tree.rows();
    const at = this.rows.findIndex(({ key }) => key === this.activeKey);
    if (at >= 0) this.activeAt = at;
    this.list.showAll(this.rows);
    setAttribute(this.box, 'aria-activedescendant', at < 0 ? undefined : `row-${this.activeKey}`);
    const shown = `${formatCount(skipped + 1)}–${formatCount(skipped + ids.length)}`;
    setText(this.range, total === 0 ? 'No entities match' : `${shown} of ${formatCount(total)}`);
    // A button that is really disabled would lose the focus.
    for (const [move, pageButton] of this.pageButtons)
      setAttribute(pageButton, 'aria-disabled', !this.tree.canMove(move));
  }

  /** Call this when the tree has gone to another page. */
  restart(): void {
    this.activeKey = '';
    this.activeAt = -1;
    this.refresh();
    this.box.scrollTop = 0;
  }

  /** Returns whether there was a page in that direction. */
  private turnPage(move: PageMove): boolean {
    if (!this.tree.canMove(move)) return false;
    this.tree.move(move);
    this.restart();
    return true;
  }

  private activate(row: Row | undefined): void {
    if (!row) return;
    this.activeKey = row.key;
    if (row.id !== undefined) this.details.choose(row.id);
    this.refresh();
    reveal(this.box.children[this.activeAt]);
  }

  /** Folds or unfolds a row, or for "Show more" shows more. */
  private toggle(row: Row): void {
    if (row.unfolded) this.tree.fold(row);
    else if (row.unfolded === false) this.tree.unfold(row);
    else if (row.id === undefined) this.tree.unfold(row.outer as Row);
    this.refresh();
  }

  /** Returns whether the key is one of the list's. */
  private handleKey(key: string): boolean {
    const { rows, activeAt } = this;
    const row = rows[activeAt]?.key === this.activeKey ? rows[activeAt] : undefined;
    if (key === 'ArrowDown') {
      // If the active row has gone, the next one now has its index.
      this.moveDownTo(row ? activeAt + 1 : Math.max(activeAt, 0));
    } else if (key === 'ArrowUp') {
      this.moveUpTo(Math.min(activeAt, rows.length) - 1);
    } else if (Object.hasOwn(PAGE_KEYS, key)) {
      this.turnPage(PAGE_KEYS[key]);
      this.activate(key === 'End' ? this.rows.at(-1) : this.rows[0]);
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

  private moveDownTo(index: number): void {
    if (index < this.rows.length) this.activate(this.rows[index]);
    else if (this.turnPage('Next')) this.activate(this.rows[0]);
    else this.activate(this.rows.at(-1));
  }

  private moveUpTo(index: number): void {
    const topRow: Row | undefined = this.rows[0];
    if (index >= 0) {
      this.activate(this.rows[index]);
    } else if (this.turnPage('Previous')) {
      // The first page is always full, so it may overlap the one that the user has just left.
      const oldTopAt = this.rows.findIndex(({ key }) => key === topRow?.key);
      this.activate(oldTopAt > 0 ? this.rows[oldTopAt - 1] : this.rows.at(-1));
    } else {
      this.activate(topRow);
    }
  }

  private rowView(first: Row): ItemView<Row> {
    const { inspected } = this;
    const { world } = inspected;
    let latest = first;
    const arrow = element('span', 'arrow');
    const title = element('span', 'title');
    const note = element('span', 'note');
    const node = element('div', 'row', arrow, title, note);
    node.id = `row-${first.key}`;
    node.setAttribute('role', 'treeitem');
    node.setAttribute('aria-level', String(first.depth + 1));
    node.style.setProperty('--depth', String(first.depth));
    arrow.setAttribute('aria-hidden', 'true');
    node.addEventListener('click', ({ target }) => {
      const isToggle = latest.id === undefined || (target === arrow && latest.unfolded !== undefined);
      if (isToggle) this.toggle(latest);
      if (latest.id !== undefined) this.activate(latest);
      if (!isToggle) this.details.open(latest.id);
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
