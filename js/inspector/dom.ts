// Helpers for building and updating elements. Text is only ever set as text, so users' strings cannot be markup.

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function button(text: string, onClick: () => void, className = ''): HTMLButtonElement {
  const node = element('button', className, text);
  node.type = 'button';
  node.addEventListener('click', onClick);
  return node;
}

// These two write only what has changed, which spares the browser a layout and keeps selected text selected.
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function setAttribute(target: Element, name: string, value: string | number | boolean | undefined): void {
  if (value === undefined) target.removeAttribute(name);
  else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

/** Scrolls just enough to show an element, with the room below it that its `scroll-margin` asks for. */
export function reveal(node: Element | undefined): void {
  node?.scrollIntoView({ block: 'nearest' });
}

/** An element, and how to make it show an item. */
export interface ItemView<T> {
  readonly node: Element;
  show(item: T): void;
}

/** Gives an element a child for each item. An item keeps its child, and so the focus, while it keeps its key. */
export class KeyedList<T> {
  private views = new Map<string, ItemView<T>>();

  constructor(
    private readonly container: Element,
    private readonly keyOf: (item: T) => string,
    private readonly makeView: (item: T) => ItemView<T>,
  ) {}

  showAll(items: readonly T[]): void {
    const old = this.views;
    this.views = new Map();
    for (const item of items) {
      const key = this.keyOf(item);
      const view = old.get(key) ?? this.makeView(item);
      old.delete(key);
      this.views.set(key, view);
      view.show(item);
    }
    this.remove(old.values());
    this.putInOrder();
  }

  private remove(views: Iterable<ItemView<T>>): void {
    for (const { node } of views) {
      // The focus would fall to the page, and the user's next keys would go to the game.
      if (node.matches(':focus-within'))
        this.container.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
      node.remove();
    }
  }

  private putInOrder(): void {
    let next = this.container.firstChild;
    for (const { node } of this.views.values()) {
      // Moving an element takes the focus from it, so the others move around the one that has it.
      if (node === next || node.matches(':focus-within')) next = node.nextSibling;
      else this.container.insertBefore(node, next);
    }
  }
}
