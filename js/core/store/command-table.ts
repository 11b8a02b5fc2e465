// The templates that commands name, and the table in which C reads them (src/core/commands.h).
import { Action, CommandTableWord, CommandTemplateWord, PartBits } from '../../../wasm/abi.js';
import type { Layout } from '../../schema/layout.js';
import { involvesHooks as destroyInvolvesHooks } from './destroy.js';
import { Loop } from './loop.js';
import { involvesHooks as removeInvolvesHooks } from './remove.js';
import type { Parts } from './staged-parts.js';
import type { Store } from './store.js';

/** A field whose value each command brings. Its part must have `numbers`. */
interface CommandInput {
  /** Indices into the template's parts, and into that part's columns. */
  readonly part: number;
  readonly column: number;
}

/** What is the same in each command of one kind. */
export interface CommandTemplate {
  readonly action: Action;
  /** As `mergeParts` gives them. A removal has its bare component, and a destroy has none. */
  readonly parts: Parts;
  readonly inputs: readonly CommandInput[];
}

/** A template, and the words of the table at which it and its parts start. */
interface Entry extends CommandTemplate {
  readonly start: number;
  readonly partsStart: number;
}

/** A loop may visit every id up to some last one, so asking about this id asks whether it may visit any. */
const FIRST_ID = 1;

const valueCount = (parts: Parts): number => parts.reduce((sum, { numbers }) => sum + (numbers?.length ?? 0), 0);

/** A template has doubles, so it starts at an even word. */
const even = (words: number): number => words + (words % 2);

export class CommandTable {
  /** A CommandTable of commands.h. It is good from a `refresh` until the user's code next runs. */
  readonly words: Uint32Array;
  readonly #doubles: Float64Array;
  readonly #store: Store;
  readonly #entries: Entry[] = [];
  readonly #byNumber: (Entry | undefined)[];
  readonly #layouts: readonly Layout[];

  constructor(store: Store, templates: ReadonlyMap<number, CommandTemplate>) {
    const count = Math.max(...templates.keys()) + 1;
    this.#store = store;
    this.#byNumber = new Array(count).fill(undefined);
    let start = even(CommandTableWord.OFFSETS + count);
    for (const [number, template] of templates) {
      const partsStart = start + CommandTemplateWord.WORDS + 2 * valueCount(template.parts);
      const entry = { ...template, start, partsStart };
      this.#entries.push(entry);
      this.#byNumber[number] = entry;
      start = even(partsStart + template.parts.length + template.inputs.length);
    }
    this.#layouts = [...new Set(this.#entries.flatMap(({ parts }) => parts.map(({ layout }) => layout)))];
    this.words = new Uint32Array(start);
    this.#doubles = new Float64Array(this.words.buffer);
    this.words[CommandTableWord.TEMPLATE_COUNT] = count;
    for (const number of templates.keys()) this.#writeFixedWords(number, this.#byNumber[number] as Entry);
  }

  #writeFixedWords(number: number, { action, parts, inputs, start, partsStart }: Entry): void {
    const { words } = this;
    words[CommandTableWord.OFFSETS + number] = 4 * start;
    words[start + CommandTemplateWord.ACTION] = action;
    words[start + CommandTemplateWord.VALUE_COUNT] = valueCount(parts);
    words[start + CommandTemplateWord.PART_COUNT] = parts.length;
    words[start + CommandTemplateWord.INPUT_COUNT] = inputs.length;
    const positions = inputs.map(({ part, column }) => valueCount(parts.slice(0, part)) + column);
    words.set(positions, partsStart + parts.length);
  }

  /** Undefined for a command that does nothing. */
  template(number: number): CommandTemplate | undefined {
    return number < this.#byNumber.length ? this.#byNumber[number] : undefined;
  }

  /** Throws if one of its components has been replaced, or has lost its name to another. */
  checkComponents(): void {
    for (let i = 0; i < this.#layouts.length; i++) this.#store.recordOf(this.#layouts[i]);
  }

  /** Whether, as things are now, it would register nothing, run none of the user's code and need no JavaScript values. */
  isPlain({ action, parts }: CommandTemplate): boolean {
    const store = this.#store;
    if (action === Action.DESTROY) return !destroyInvolvesHooks(store);
    if (action === Action.REMOVE) {
      const record = store.records[parts[0].layout.index];
      return record !== undefined && record.layout.jsFields.length === 0 && !removeInvolvesHooks(store, record);
    }
    // In a hook the entity may be dying.
    if (action === Action.ADD && store.hooks.depth > 0) return false;
    // Two parts can have become one component, by a `redefine` since they were merged.
    const pass = ++store.staging.passes;
    for (let i = 0; i < parts.length; i++) {
      const record = store.records[parts[i].layout.index];
      if (record === undefined || !record.defined || record.needsJsWork || record.stagedIn === pass) return false;
      record.stagedIn = pass;
    }
    return true;
  }

  /** Writes all that can change: hooks come and go, and a template can be older than a component's number and defaults. */
  refresh(): void {
    const { words } = this;
    words[CommandTableWord.MAY_MOVE] = Loop.mayVisit(this.#store, FIRST_ID) ? 0 : 1;
    for (let i = 0; i < this.#entries.length; i++) {
      const entry = this.#entries[i];
      const isPlain = this.isPlain(entry);
      words[entry.start + CommandTemplateWord.IS_PLAIN] = isPlain ? 1 : 0;
      if (isPlain) this.#writeParts(entry);
    }
  }

  #writeParts({ parts, start, partsStart }: Entry): void {
    let at = (start + CommandTemplateWord.WORDS) / 2;
    for (let i = 0; i < parts.length; i++) {
      const { layout, numbers } = parts[i];
      const record = this.#store.recordOf(layout);
      this.words[partsStart + i] = (record.number << PartBits.SHIFT) | (numbers === null ? 0 : PartBits.HAS_VALUES);
      if (numbers === null) continue;
      const { initials } = record.layout;
      for (let k = 0; k < numbers.length; k++, at++) {
        // As in StagedParts, `+` keeps V8 from boxing a number that might have been a hole.
        this.#doubles[at] = k in numbers ? +numbers[k] : initials[k];
      }
    }
  }
}
