// A part of the panel, with a heading that collapses it.
import { element, reveal } from './dom.js';

export class Section {
  private readonly heading = element('summary', '');
  private readonly inside = element('div', '');
  readonly node = element('details', '', this.heading, this.inside);

  constructor(title: string) {
    this.heading.append(title);
    // It takes over the focus from a control that is removed.
    this.inside.tabIndex = -1;
    this.node.open = true;
    this.heading.addEventListener('click', (event) => {
      if (this.node.open) return;
      event.preventDefault();
      this.reveal();
    });
  }

  append(...contents: Element[]): void {
    this.inside.append(...contents);
  }

  /** Opens it, and scrolls until the start of its contents is in view. */
  reveal(): void {
    this.node.open = true;
    reveal(this.heading);
  }
}
