// Which entities the list shows: one screen of those that pass the filters, with the children that are unfolded.
import { Term } from '../../wasm/abi.js';
import { isId, MAX_ID } from '../base/ids.js';
import { matches } from '../core/store/select.js';
import { Condition, type Filter } from '../schema/terms.js';
import { parseId } from './editors.js';
import { componentKey, type InspectedWorld } from './inspected-world.js';
import type { IdRange } from './scanner.js';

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

export type PageMove = 'First' | 'Previous' | 'Next' | 'Last';

export class EntityTree {
  private criteria = NO_CRITERIA;
  /** A screen begins at an id and not at a position, so it holds still while earlier entities come and go. */
  private from = 1;
  /** By the key of a row, how many of its children are shown. */
  private readonly unfolded = new Map<string, number>();
  /** The top level, which is listed again only when the store has another revision. */
  private screen: IdRange = { ids: [], total: 0, skipped: 0 };
  private revision = '';

  constructor(private readonly inspected: InspectedWorld) {}

  setCriteria(criteria: Criteria): void {
    this.criteria = criteria;
    this.from = 1;
    this.revision = '';
  }

  /** The top level of the screen. */
  topLevel(): IdRange {
    const { revision } = this.inspected.store;
    if (revision === this.revision) return this.screen;
    this.revision = revision;
    this.showScreen(this.rangeFrom(this.from, false));
    if (this.screen.ids.length === 0 && this.screen.total > 0) this.showScreen(this.rangeFrom(MAX_ID, true));
    return this.screen;
  }

  /** Returns whether there was a screen in that direction. */
  turn(turn: PageMove): boolean {
    const { ids, skipped, total } = this.topLevel();
    if (turn === 'First' || turn === 'Previous' ? skipped === 0 : skipped + ids.length === total) return false;
    if (turn === 'Next') this.showScreen(this.rangeFrom((ids.at(-1) as number) + 1, false));
    else if (turn === 'Last') this.showScreen(this.rangeFrom(MAX_ID, true));
    else if (turn === 'First' || skipped <= SCREEN_LENGTH) this.showScreen(this.rangeFrom(1, false));
    else this.showScreen(this.rangeFrom(ids[0] - 1, true));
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
    return this.topLevel().ids.flatMap((id) => this.rowsOf(id, undefined));
  }

  private rowsOf(id: number, outer: Row | undefined): Row[] {
    const key = outer ? `${outer.key}/${id}` : String(id);
    const depth = outer ? outer.depth + 1 : 0;
    const limit = this.unfolded.get(key) ?? 0;
    const children = this.criteria.asTree ? this.inspected.scanner.children(id, limit + 1) : [];
    const row: Row = { key, outer, depth, id, unfolded: children.length > 0 ? limit > 0 : undefined };
    const rows = [row, ...children.slice(0, limit).flatMap((child) => this.rowsOf(child, row))];
    if (limit > 0 && children.length > limit)
      rows.push({ key: `${key}/`, outer: row, depth: depth + 1, id: undefined });
    return rows;
  }

  private showScreen(screen: IdRange): void {
    this.screen = screen;
    this.from = screen.skipped === 0 ? 1 : (screen.ids[0] ?? MAX_ID);
  }

  private rangeFrom(from: number, backwards: boolean): IdRange {
    const { store, scanner } = this.inspected;
    const { idText, asTree } = this.criteria;
    const filter = this.filter();
    if (idText.trim() === '')
      return scanner.idRange(filter, { from, backwards, rootsOnly: asTree, limit: SCREEN_LENGTH });
    const id = parseId(idText);
    const ids = isId(id) && matches(store, filter, id) ? [id] : [];
    return { ids, total: ids.length, skipped: 0 };
  }

  /** It is not made by `world.query`, which would keep it. */
  private filter(): Filter {
    const { component, type } = this.criteria;
    const layouts = this.inspected.layouts().filter((layout) => componentKey(layout) === component);
    const conditions = component ? [new Condition(Term.ANY_OF, layouts)] : [];
    if (type !== undefined) conditions.push(new Condition(Term.OF_TYPE, [type]));
    return { bare: [], conditions };
  }
}
