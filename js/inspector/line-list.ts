// Draws lines, and carries out what the user does to them.
import { button, element, type ItemView, KeyedList, reveal, setAttribute, setText } from './dom.js';
import type { Editor } from './editors.js';
import { checkboxView, TextInput } from './inputs.js';
import type { Line, Link } from './line.js';

/** What a LineList needs of the section that it is in. */
export interface LineListOwner {
  /** The lines as they are now. */
  currentLines(): readonly Line[];
  /** Shows more of the contents of the object on a line. */
  unfold(key: string): void;
  fold(key: string): void;
  /** Goes to the entity that a link leads to. */
  follow(id: number): void;
  /** Runs a change to the world, and shows the user any error. Returns whether there was none. */
  attempt(what: string, change: () => void): boolean;
}

/** A line gets a new element when it needs other controls. */
const viewKey = ({ key, editor, unfolded }: Line): string => `${typeof editor?.shown} ${typeof unfolded} ${key}`;

export class LineList {
  readonly node = element('div', 'lines');
  private readonly list = new KeyedList(this.node, viewKey, (line) => this.lineView(line));

  constructor(private readonly owner: LineListOwner) {}

  refresh(): void {
    this.list.showAll(this.owner.currentLines());
  }

  clear(): void {
    this.list.showAll([]);
  }

  private lineView(first: Line): ItemView<Line> {
    const { owner } = this;
    const { key, moreOf, depth, editor } = first;
    let { unfolded } = first;
    const toggle = (): void => {
      if (unfolded) owner.fold(key);
      else owner.unfold(moreOf ?? key);
      reveal(node);
    };
    const isButton = moreOf !== undefined || unfolded !== undefined;
    const caption = isButton ? button('', toggle, 'caption') : element('span', 'caption');
    const input = editor && this.inputView(first);
    const note = element('span', 'note');
    const container = element('span', 'links');
    const links = new KeyedList<Link>(
      container,
      ({ id }) => String(id),
      (link) => this.linkView(link),
    );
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

  private linkView({ id }: Link): ItemView<Link> {
    const node = button('', () => this.owner.follow(id), 'link');
    return { node, show: ({ title }) => setText(node, title) };
  }

  /** The world may have been reset since the line was drawn, so this looks for it afresh. */
  private commit(line: Line, input: string | boolean): boolean {
    return this.owner.attempt(line.fullName, () => {
      const editor = this.owner.currentLines().find((now) => viewKey(now) === viewKey(line))?.editor;
      if (!editor) throw new Error('It is no longer there, so the edit was dropped.');
      editor.write(input);
    });
  }

  private inputView(line: Line): ItemView<Editor> {
    const input = element('input', '');
    input.setAttribute('aria-label', line.fullName);
    const commit = (value: string | boolean): boolean => this.commit(line, value);
    return typeof line.editor?.shown === 'string' ? new TextInput(input, commit) : checkboxView(input, commit);
  }
}
