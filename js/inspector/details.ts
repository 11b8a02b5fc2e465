// The section for the chosen entity, or for the resources.
import { Reserved } from '../../wasm/abi.js';
import { Disabled } from '../schema/component.js';
import { button, element, setText } from './dom.js';
import type { InspectedWorld } from './inspected-world.js';
import type { Line } from './line.js';
import { LineList } from './line-list.js';
import { linkLines } from './link-lines.js';
import { Status } from './status.js';
import { CONTENTS_STEP, OBJECT_KEY, type Unfolded, valueLines } from './value-lines.js';

/** What Details needs of the panel. */
interface DetailsOwner {
  /** The user has changed the world or chosen another entity. */
  onChange(): void;
  /** Brings the section into view. */
  reveal(): void;
}

export class Details {
  /** An id, or WORLD_ID for the resources. It is kept when the entity dies, since a restore may bring that back. */
  chosen: number | undefined;
  /** It is kept from entity to entity, so that similar ones can be compared. */
  private readonly unfolded: Unfolded = new Map([[OBJECT_KEY, CONTENTS_STEP]]);
  private readonly title = element('h3', '');
  private readonly disableButton = button('', () => this.toggleDisabled());
  private readonly destroyButton = button('Destroy', () => this.destroy());
  readonly status = new Status();
  private readonly values = this.makeLineList((id) => valueLines(this.inspected, id, this.unfolded));
  private readonly links = this.makeLineList((id) => linkLines(this.inspected, id));
  readonly node = element(
    'div',
    'details',
    element('div', 'top bar', this.title, this.disableButton, this.destroyButton),
    this.values.node,
    this.links.node,
    this.status.node,
  );

  constructor(
    private readonly inspected: InspectedWorld,
    private readonly owner: DetailsOwner,
  ) {
    this.title.tabIndex = -1;
  }

  /** Chooses an entity, and brings its values into view. */
  open(id: number | undefined): void {
    this.choose(id);
    this.owner.reveal();
  }

  choose(id: number | undefined): void {
    if (id === this.chosen) return;
    this.status.leave(this.titleText());
    this.chosen = id;
    this.keepHeight();
    this.values.clear();
    this.links.clear();
    this.refreshValues();
    this.owner.onChange();
  }

  refreshValues(): void {
    const { world } = this.inspected;
    const alive = world.isAlive(this.chosen);
    setText(this.title, this.titleText());
    setText(this.disableButton, world.has(this.chosen, Disabled) ? 'Enable' : 'Disable');
    if (!alive && !this.destroyButton.hidden) {
      this.keepHeight();
      if ([this.disableButton, this.destroyButton].some((each) => each.matches(':focus'))) this.title.focus();
    }
    this.disableButton.hidden = !alive;
    this.destroyButton.hidden = !alive;
    this.values.refresh();
  }

  refreshLinks(): void {
    this.links.refresh();
  }

  /** Call this before removing lines. If the section shrank, a scrolled panel would jump. */
  private keepHeight(): void {
    this.node.style.minHeight = `min(${this.node.offsetHeight}px, 100vh)`;
  }

  private titleText(): string {
    const { chosen, inspected } = this;
    const { world } = inspected;
    if (chosen === undefined) return 'Choose an entity above';
    if (chosen === Reserved.WORLD_ID) return 'Resources';
    if (!world.isAlive(chosen)) return `#${chosen} is not alive`;
    const inherits = world.isDisabled(chosen) && !world.has(chosen, Disabled);
    return `${inspected.titleOf(chosen)}${inherits ? ', disabled by an ancestor' : ''}`;
  }

  private makeLineList(linesOf: (id: number) => Line[]): LineList {
    return new LineList({
      currentLines: () => {
        const { chosen } = this;
        if (chosen === undefined) return [];
        return chosen === Reserved.WORLD_ID || this.inspected.world.isAlive(chosen) ? linesOf(chosen) : [];
      },
      unfold: (key) => {
        this.unfolded.set(key, (this.unfolded.get(key) ?? 0) + CONTENTS_STEP);
        this.refreshValues();
      },
      fold: (key) => {
        this.unfolded.set(key, 0);
        this.refreshValues();
      },
      follow: (id) => {
        this.open(id);
        // The link has gone, and the focus must not fall out of the panel with it.
        this.title.focus({ preventScroll: true });
      },
      attempt: (what, change) => this.attempt(what, change),
    });
  }

  private attempt(what: string, change: () => void): boolean {
    let problem = '';
    try {
      change();
    } catch (error) {
      problem = `${what}: ${(error as Error | undefined)?.message ?? 'a hook threw something that is not an Error'}`;
    }
    this.status.show(problem);
    this.refreshValues();
    this.owner.onChange();
    return problem === '';
  }

  private toggleDisabled(): void {
    const { world } = this.inspected;
    const id = this.chosen as number;
    if (world.has(id, Disabled)) this.attempt('Enable', () => world.enable(id));
    else this.attempt('Disable', () => world.disable(id));
  }

  private destroy(): void {
    this.attempt('Destroy', () => this.inspected.world.destroy(this.chosen));
  }
}
