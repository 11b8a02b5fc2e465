// Which entities the list shows: one screen of those that pass the filters, with the children that are unfolded.
import { Term } from '../../wasm/abi.js';
import { isId, MAX_ID } from '../base/ids.js';
import { matches } from '../core/store/select.js';
import { Condition, type Filter } from '../schema/terms.js';
import { parseId } from './editors.js';
import type { Excerpt } from './machine.js';
import { componentKey, type Subject } from './subject.js';

/** How many entities a screen has at its top level, and how many more children each "Show more" brings. */
const SCREEN_LENGTH = 50;

export interface Criteria {
  /** As `componentKey` gives it, or '' for any. */
  component: string;
  type: string | undefined;
  /** As it was typed. */
  idText: string;
  asTree: boolean;
}

export const NO_CRITERIA: Criteria = { component: '', type: undefined, idText: '', asTree: false };

export interface Row {
  /** The ids from the top level down to the entity, which a filtered tree can show twice. */
  readonly key: string;
  readonly outer: Row | undefined;
  readonly depth: number;
  /** Undefined in the row that stands for the rest of some children. */
  readonly id: number | undefined;
  /** Undefined if it has no children to show. */
  readonly unfolded?: boolean;
}

export type Turn = 'First' | 'Previous' | 'Next' | 'Last';

export class Outline {
  private criteria = NO_CRITERIA;
  /** A screen begins at an id and not at a position, so it holds still while earlier entities come and go. */
  private from = 1;
  /** By the key of a row, how many of its children are shown. */
  private readonly unfolded = new Map<string, number>();
  /** The top level, which is listed again only when the store has another revision. */
  private screen: Excerpt = { ids: [], total: 0, skipped: 0 };
  private revision = '';

  constructor(private readonly subject: Subject) {}

  setCriteria(criteria: Criteria): void {
    this.criteria = criteria;
    this.from = 1;
    this.revision = '';
  }

  /** The top level of the screen. */
  tops(): Excerpt {
    const { revision } = this.subject.store;
    if (revision === this.revision) return this.screen;
    this.revision = revision;
    this.settleOn(this.excerptFrom(this.from, false));
    if (this.screen.ids.length === 0 && this.screen.total > 0) this.settleOn(this.excerptFrom(MAX_ID, true));
    return this.screen;
  }

  /** Returns whether there was a screen in that direction. */
  turn(turn: Turn): boolean {
    const { ids, skipped, total } = this.tops();
    if (turn === 'First' || turn === 'Previous' ? skipped === 0 : skipped + ids.length === total) return false;
    if (turn === 'Next') this.settleOn(this.excerptFrom((ids.at(-1) as number) + 1, false));
    else if (turn === 'Last') this.settleOn(this.excerptFrom(MAX_ID, true));
    else if (turn === 'First' || skipped <= SCREEN_LENGTH) this.settleOn(this.excerptFrom(1, false));
    else this.settleOn(this.excerptFrom(ids[0] - 1, true));
    return true;
  }

  /** Shows some more of a row's children. */
  unfold({ key }: Row): void {
    this.unfolded.set(key, (this.unfolded.get(key) ?? 0) + SCREEN_LENGTH);
  }

  fold({ key }: Row): void {
    this.unfolded.delete(key);
  }

  rows(): Row[] {
    return this.tops().ids.flatMap((id) => this.rowsOf(id, undefined));
  }

  private rowsOf(id: number, outer: Row | undefined): Row[] {
    const key = outer ? `${outer.key}/${id}` : String(id);
    const depth = outer ? outer.depth + 1 : 0;
    const most = this.unfolded.get(key) ?? 0;
    const children = this.criteria.asTree ? this.subject.survey.children(id, most + 1) : [];
    const row: Row = { key, outer, depth, id, unfolded: children.length > 0 ? most > 0 : undefined };
    const rows = [row, ...children.slice(0, most).flatMap((child) => this.rowsOf(child, row))];
    if (most > 0 && children.length > most) rows.push({ key: `${key}/`, outer: row, depth: depth + 1, id: undefined });
    return rows;
  }

  private settleOn(screen: Excerpt): void {
    this.screen = screen;
    this.from = screen.skipped === 0 ? 1 : (screen.ids[0] ?? MAX_ID);
  }

  private excerptFrom(from: number, backwards: boolean): Excerpt {
    const { store, survey } = this.subject;
    const { idText, asTree } = this.criteria;
    const filter = this.filter();
    if (idText.trim() === '') return survey.excerpt(filter, { from, backwards, topsOnly: asTree, most: SCREEN_LENGTH });
    const id = parseId(idText);
    const ids = isId(id) && matches(store, filter, id) ? [id] : [];
    return { ids, total: ids.length, skipped: 0 };
  }

  /** It is not made by `world.query`, which would keep it. */
  private filter(): Filter {
    const { component, type } = this.criteria;
    const layouts = this.subject.layouts().filter((layout) => componentKey(layout) === component);
    const conditions = component ? [new Condition(Term.ANY_OF, layouts)] : [];
    if (type !== undefined) conditions.push(new Condition(Term.OF_TYPE, [type]));
    return { bare: [], conditions };
  }
}
