// How many entities have each component and each type, disabled ones included. Each count is a button that lists them.

import { having } from '../schema/terms.js';
import { button, element, type ItemView, KeyedList, setAttribute, setText } from './dom.js';
import { NO_CRITERIA } from './entity-tree.js';
import type { Filters } from './filters.js';
import { formatCount, shorten } from './format.js';
import { componentKey, type InspectedWorld } from './inspected-world.js';

/** Only the commonest types are listed. */
const MAX_TYPES = 50;

interface Count {
  /** The filter that its button sets, and the value that it sets it to. */
  readonly criterion: 'component' | 'type';
  readonly key: string;
  readonly name: string;
  readonly count: number;
}

function countView({ criterion, key, name }: Count, filters: Filters, revealList: () => void): ItemView<Count> {
  const isChosen = (): boolean => filters.criteria[criterion] === key;
  const node = button('', () => {
    const criteria = { ...NO_CRITERIA, asTree: filters.criteria.asTree };
    if (!isChosen()) criteria[criterion] = key;
    filters.change(criteria);
    revealList();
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

/** A title over some counts. It is hidden while there are none. */
class CountGroup {
  readonly node: HTMLElement;
  private readonly list: KeyedList<Count>;

  constructor(title: string, makeView: (count: Count) => ItemView<Count>) {
    const container = element('div', 'counts');
    container.setAttribute('role', 'group');
    container.setAttribute('aria-label', title);
    this.node = element('div', '', element('h3', '', title), container);
    this.list = new KeyedList<Count>(container, ({ key }) => key, makeView);
  }

  show(counts: readonly Count[]): void {
    this.node.hidden = counts.length === 0;
    this.list.showAll(counts);
  }
}

export class Counts {
  private readonly makeView = (count: Count): ItemView<Count> => countView(count, this.filters, this.revealList);
  private readonly componentGroup = new CountGroup('Components', this.makeView);
  private readonly typeGroup = new CountGroup('Types', this.makeView);
  private readonly otherTypes = element('p', 'note');
  readonly node = element('div', '', this.componentGroup.node, this.typeGroup.node, this.otherTypes);
  private componentCounts: Count[] = [];
  private typeCounts: Count[] = [];
  /** What the world's counter was when the counts were taken, and how many components it had registered. */
  private countedAt: { matchChanges: number; registered: number } | undefined;

  constructor(
    private readonly inspected: InspectedWorld,
    private readonly filters: Filters,
    private readonly revealList: () => void,
  ) {}

  refresh(): void {
    const { counters, registry } = this.inspected.internals;
    const { countedAt } = this;
    if (countedAt?.matchChanges !== counters.matchChanges || countedAt.registered !== registry.count) {
      this.countComponents();
      this.countTypes();
      this.countedAt = { matchChanges: counters.matchChanges, registered: registry.count };
    }
    this.componentGroup.show(this.componentCounts);
    this.typeGroup.show(this.typeCounts);
  }

  private countComponents(): void {
    this.componentCounts = this.inspected.layouts().map((layout) => {
      const count = this.inspected.internals.count(having(layout));
      return { criterion: 'component', key: componentKey(layout), name: layout.name, count };
    });
  }

  private countTypes(): void {
    // A type that has died out stays while there is room, or the list below would jump whenever one came and went.
    const countsByName = new Map(this.typeCounts.map(({ name }) => [name, 0]));
    for (const [name, count] of this.inspected.scanner.countTypes()) countsByName.set(name, count);
    const all = Array.from(countsByName, ([name, count]): Count => ({ criterion: 'type', key: name, name, count }));
    const commonest = all.sort((a, b) => b.count - a.count).slice(0, MAX_TYPES);
    // They are shown by name, so that they hold still while their counts change.
    this.typeCounts = commonest.sort((a, b) => (a.name < b.name ? -1 : 1));

    const listed = this.typeCounts.reduce((sum, { count }) => sum + count, 0);
    const unlisted = this.inspected.internals.objectCount - listed;
    setText(this.otherTypes, unlisted > 0 ? `and ${formatCount(unlisted)} of other types` : '');
    this.filters.suggestTypes(this.typeCounts.map(({ name }) => name));
  }
}
