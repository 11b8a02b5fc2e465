// The controls that choose what the list shows.

import { button, element, type ItemView, KeyedList, setAttribute, setText } from './dom.js';
import { type Criteria, NO_CRITERIA } from './entity-tree.js';
import { parseId, shorten } from './format.js';
import { componentKey, type InspectedWorld } from './inspected-world.js';

interface Choice {
  readonly value: string;
  readonly text: string;
}

function optionView({ value }: Choice): ItemView<Choice> {
  const node = element('option', '');
  node.value = value;
  return { node, show: ({ text }) => setText(node, text) };
}

/** What Filters needs of the panel. */
interface FiltersOwner {
  onChange(criteria: Criteria): void;
  /** The user has pressed Enter in the id box. The id is undefined if the text there is not one. */
  onEnterId(id: number | undefined): void;
}

export class Filters {
  private readonly componentInput = element('select', '');
  private readonly typeInput = element('input', '');
  private readonly idInput = element('input', '');
  private readonly treeSwitch = button('Tree', () => this.change({ asTree: !this.criteria.asTree }));
  private readonly suggestions = element('datalist', '');
  private readonly componentOptions = new KeyedList<Choice>(this.componentInput, ({ value }) => value, optionView);
  private readonly typeOptions = new KeyedList<Choice>(this.suggestions, ({ value }) => value, optionView);
  readonly node = element(
    'div',
    'bar filters',
    element('label', '', 'Component', this.componentInput),
    element('label', '', 'Type', this.typeInput),
    element('label', '', 'Id', this.idInput),
    this.treeSwitch,
    this.suggestions,
  );
  criteria = NO_CRITERIA;

  constructor(
    private readonly inspected: InspectedWorld,
    private readonly owner: FiltersOwner,
  ) {
    const { componentInput, typeInput, idInput } = this;
    this.suggestions.id = 'types';
    typeInput.setAttribute('list', this.suggestions.id);
    typeInput.autocapitalize = 'off';
    typeInput.placeholder = 'any';
    idInput.placeholder = 'any';
    idInput.inputMode = 'numeric';
    idInput.enterKeyHint = 'go';
    componentInput.setAttribute('aria-label', 'Component');
    setAttribute(this.treeSwitch, 'aria-pressed', false);
    componentInput.addEventListener('change', () => this.change({ component: componentInput.value }));
    typeInput.addEventListener('input', () => this.change({ type: typeInput.value || undefined }));
    idInput.addEventListener('input', () => this.change({ idText: idInput.value }));
    idInput.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter' && idInput.value.trim() !== '') owner.onEnterId(parseId(idInput.value));
    });
  }

  change(changes: Partial<Criteria>): void {
    this.criteria = { ...this.criteria, ...changes };
    const { component, type = '', idText, asTree } = this.criteria;
    this.refresh();
    this.componentInput.value = component;
    if (this.typeInput.value !== type) this.typeInput.value = type;
    if (this.idInput.value !== idText) this.idInput.value = idText;
    setAttribute(this.treeSwitch, 'aria-pressed', asTree);
    this.owner.onChange(this.criteria);
  }

  refresh(): void {
    const choices = this.inspected
      .layouts()
      .map((layout): Choice => ({ value: componentKey(layout), text: shorten(layout.name) }));
    this.componentOptions.showAll([{ value: '', text: 'any' }, ...choices]);
  }

  suggestTypes(types: readonly string[]): void {
    this.typeOptions.showAll(types.map((type) => ({ value: type, text: '' })));
  }
}
