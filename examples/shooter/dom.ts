export const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

/** Leaves the same text alone, since a screen reader would read it out again. */
export function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
