// How many entities have each component and each type, disabled ones included. Each count is a button that lists them.

import { select } from '../core/store/select.js';
import { having } from '../schema/terms.js';
import { button, element, type ItemView, KeyedList, setAttribute, setText } from './dom.js';
import { NO_CRITERIA } from './entity-tree.js';
import type { Filters } from './filters.js';
import { componentKey, formatCount, type InspectedWorld } from './inspected-world.js';
import { shorten } from './safe-values.js';

/** Only the commonest types are listed. */
const MAX_TYPES = 50;

type Count = { readonly criterion: 'component' | 'type'; readonly key: string; readonly name: string; count: number };

export class Counts {
  private readonly groups = ['Components', 'Types'].map((name) => {
    const container = element('div', 'counts');
    container.setAttribute('role', 'group');
    container.setAttribute('aria-label', name);
    const list = new KeyedList<Count>(
      container,
      ({ key }) => key,
      (count) => this.countView(count),
    );
    return { box: element('div', '', element('h3', '', name), container), list };
  });
  private readonly others = element('p', 'note');
  readonly node = element('div', '', ...this.groups.map(({ box }) => box), this.others);
  private counts: Count[][] = [];
  private revision = '';

  constructor(
    private readonly inspected: InspectedWorld,
    private readonly filters: Filters,
  ) {}

  refresh(): void {
    const { store } = this.inspected;
    // Registering a component does not make a new revision.
    const revision = `${store.revision} ${store.registry.count}`;
    if (revision !== this.revision) this.counts = [this.countComponents(), this.countTypes()];
    this.revision = revision;
    for (const [i, { box, list }] of this.groups.entries()) {
      box.hidden = this.counts[i].length === 0;
      list.showAll(this.counts[i]);
    }
  }

  private countComponents(): Count[] {
    return this.inspected.layouts().map((layout) => {
      const count = select(this.inspected.store, having(layout));
      return { criterion: 'component', key: componentKey(layout), name: layout.name, count };
    });
  }

  private countTypes(): Count[] {
    // A type that has died out stays while there is room, or the list below would jump whenever one came and went.
    const earlier = (this.counts[1] ?? []).map(({ name }): [string, number] => [name, 0]);
    const sorted = [...new Map([...earlier, ...this.inspected.scanner.countTypes()])].sort((a, b) => b[1] - a[1]);
    // They go by name, so that they hold still while their counts change.
    const listed = sorted.slice(0, MAX_TYPES).sort(([a], [b]) => (a < b ? -1 : 1));
    const rest = listed.reduce((left, [, count]) => left - count, this.inspected.store.objectCount);
    setText(this.others, rest > 0 ? `and ${formatCount(rest)} of other types` : '');
    this.filters.suggestTypes(listed.map(([name]) => name));
    return listed.map(([name, count]) => ({ criterion: 'type', key: name, name, count }));
  }

  private countView({ criterion, key, name }: Count): ItemView<Count> {
    const { filters } = this;
    const isChosen = (): boolean => filters.criteria[criterion] === key;
    const node = button('', () => {
      filters.change({ ...NO_CRITERIA, asTree: filters.criteria.asTree, ...(isChosen() ? {} : { [criterion]: key }) });
    });
    const figure = element('b', '');
    node.append(element('span', '', shorten(name)), ' ', figure);
    return {
      node,
      show({ count }) {
        setText(figure, formatCount(count));
        setAttribute(node, 'aria-pressed', isChosen());
      },
    };
  }
}
