// The two controls that edit a value.
import type { ItemView } from './dom.js';
import type { Editor } from './editors.js';

/** Writes what the user has entered to the world, and returns whether it was accepted. */
type Commit = (value: string | boolean) => boolean;

export function checkboxView(node: HTMLInputElement, commit: Commit): ItemView<Editor> {
  node.type = 'checkbox';
  node.addEventListener('change', () => commit(node.checked));
  return {
    node,
    show({ shown }) {
      node.checked = shown as boolean;
    },
  };
}

/** It follows its value, but holds still while it has the focus. Enter or leaving it commits, and Escape reverts. */
export class TextInput implements ItemView<Editor> {
  /** The value in the world, as text. */
  private latest = '';
  private isEditing = false;
  /** Whether the user has typed since the box last showed `latest`. */
  private isDirty = false;

  constructor(
    readonly node: HTMLInputElement,
    private readonly commit: Commit,
  ) {
    node.spellcheck = false;
    node.autocapitalize = 'off';
    node.addEventListener('focus', () => {
      this.isEditing = true;
    });
    node.addEventListener('input', () => {
      this.isEditing = true;
      this.isDirty = true;
      node.removeAttribute('aria-invalid');
    });
    node.addEventListener('keydown', (event) => this.onKeyDown(event));
    // An input also loses the focus when it is removed, but is still connected during the event.
    node.addEventListener('blur', () => queueMicrotask(() => this.afterBlur()));
  }

  show({ shown }: Editor): void {
    this.latest = shown as string;
    if (!this.isEditing) this.showLatest();
  }

  private showLatest(): void {
    const { node } = this;
    this.isDirty = false;
    node.removeAttribute('aria-invalid');
    if (node.value !== this.latest) node.value = this.latest;
  }

  /** Returns false if what the user typed was refused. */
  private save(): boolean {
    return !this.isDirty || this.commit(this.node.value);
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') {
      // Otherwise Escape would also close a dialog that the panel is in.
      if (this.isDirty) event.preventDefault();
      this.showLatest();
    } else if (event.key === 'Enter') {
      if (this.save()) this.showLatest();
      else this.node.setAttribute('aria-invalid', 'true');
    }
  }

  private afterBlur(): void {
    // What was half typed in an input that has been removed must not be written. What was refused is not tried again.
    if (this.node.isConnected && !this.node.hasAttribute('aria-invalid')) this.save();
    this.isEditing = false;
    this.showLatest();
  }
}
