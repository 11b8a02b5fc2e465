// Draws lines, and carries out what the user does to them.
import { button, element, type ItemView, KeyedList, setAttribute, setText } from './dom.js';
import type { Editor } from './editors.js';
import { CONTENTS_STEP, type Line, type Link } from './lines.js';

/** What a LineList needs of the section that it is in. */
export interface LineListOwner {
  /** The lines as they are now. */
  currentLines(): readonly Line[];
  /** Shows more of an object's contents, or for 0 none. */
  unfold(key: string, more: number): void;
  follow(id: number): void;
  /** Runs a change to the world, and shows the user any error. Returns whether there was none. */
  attempt(what: string, change: () => void): boolean;
}

/** A line gets a new element when it needs other controls. */
const viewKey = ({ key, editor, unfolded }: Line): string => `${typeof editor?.shown} ${typeof unfolded} ${key}`;

export class LineList {
  readonly node = element('div', 'sheet');
  private readonly list = new KeyedList(this.node, viewKey, (line) => this.lineView(line));

  constructor(private readonly owner: LineListOwner) {}

  refresh(): void {
    this.list.showAll(this.owner.currentLines());
  }

  empty(): void {
    this.list.showAll([]);
  }

  private lineView(first: Line): ItemView<Line> {
    const { owner } = this;
    const { key, moreOf, depth, editor } = first;
    let { unfolded } = first;
    const act = (): void => owner.unfold(moreOf ?? key, unfolded ? 0 : CONTENTS_STEP);
    const caption = moreOf || unfolded !== undefined ? button('', act, 'caption') : element('span', 'caption');
    const input = editor && this.inputView(first);
    const note = element('span', 'note');
    const container = element('span', 'links');
    const links = new KeyedList<Link>(container, ({ id }) => String(id), this.linkView);
    const node = element('div', depth === 0 ? 'line heading' : 'line', caption, input?.node ?? '', container, note);
    node.style.setProperty('--depth', String(depth));
    return {
      node,
      show(line) {
        unfolded = line.unfolded;
        setText(caption, line.caption);
        setAttribute(caption, 'aria-expanded', unfolded);
        setText(note, line.note ?? '');
        links.showAll(line.links ?? []);
        if (line.editor) input?.show(line.editor);
      },
    };
  }

  private readonly linkView = ({ id }: Link): ItemView<Link> => {
    const node = button('', () => this.owner.follow(id), 'link');
    return { node, show: ({ title }) => setText(node, title) };
  };

  /** The world may have been reset since the line was drawn, so this looks for it afresh. */
  private commit(line: Line, input: string | boolean): boolean {
    return this.owner.attempt(line.fullName, () => {
      const editor = this.owner.currentLines().find((now) => viewKey(now) === viewKey(line))?.editor;
      if (!editor) throw new Error('It is no longer there.');
      editor.write(input);
    });
  }

  private inputView(line: Line): ItemView<Editor> {
    const node = element('input', '');
    node.setAttribute('aria-label', line.fullName);
    if (typeof line.editor?.shown === 'string') return this.textView(node, line);
    node.type = 'checkbox';
    node.addEventListener('change', () => this.commit(line, node.checked));
    return {
      node,
      show({ shown }) {
        node.checked = shown as boolean;
      },
    };
  }

  /** It follows the value, but holds still while it has the focus. */
  private textView(node: HTMLInputElement, line: Line): ItemView<Editor> {
    let latest = '';
    let editing = false;
    let typed = false;
    const showLatest = (): void => {
      typed = false;
      node.removeAttribute('aria-invalid');
      if (node.value !== latest) node.value = latest;
    };
    const save = (): boolean => !typed || this.commit(line, node.value);
    node.spellcheck = false;
    node.autocapitalize = 'off';
    node.addEventListener('focus', () => {
      editing = true;
    });
    node.addEventListener('input', () => {
      editing = typed = true;
    });
    node.addEventListener('keydown', (event) => {
      const { key, isComposing } = event;
      if (isComposing) return;
      // Otherwise Escape would also close a dialog that the panel is in.
      if (key === 'Escape' && typed) event.preventDefault();
      if (key === 'Escape' || (key === 'Enter' && save())) showLatest();
      else if (key === 'Enter') node.setAttribute('aria-invalid', 'true');
    });
    // An input also loses the focus when it is removed, and what was half typed in it must not be written then.
    node.addEventListener('blur', () =>
      queueMicrotask(() => {
        if (node.isConnected) save();
        editing = false;
        showLatest();
      }),
    );
    return {
      node,
      show({ shown }) {
        latest = shown as string;
        if (!editing) showLatest();
      },
    };
  }
}
