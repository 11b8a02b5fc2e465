// Which entities the list shows: one page of those that pass the filters, with the children that are unfolded.
import { Term } from '../../wasm/abi.js';
import { MAX_ID } from '../base/ids.js';
import { Condition, type Filter } from '../schema/terms.js';
import { parseId } from './format.js';
import { componentKey, type InspectedWorld } from './inspected-world.js';
import type { IdRange } from './scanner.js';

/** How many entities a page has at its top level, and how many more children each "Show more" brings. */
const PAGE_LENGTH = 50;

/** What the filters are set to. */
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
  /** The row of its parent, unless it is at the top level. */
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
  /** A page begins at an id and not at a position, so it holds still while earlier entities come and go. */
  private from = 1;
  /** By the key of a row, how many of its children are shown. */
  private readonly unfolded = new Map<string, number>();
  /** The top level of the page. */
  private page: IdRange = { ids: [], total: 0, skipped: 0 };
  /** The world's `matchChanges` when `page` was listed. Undefined if it must be listed again anyway. */
  private listedAt: number | undefined;

  constructor(private readonly inspected: InspectedWorld) {}

  setCriteria(criteria: Criteria): void {
    this.criteria = criteria;
    this.from = 1;
    this.listedAt = undefined;
  }

  /** The top level of the page. */
  topLevel(): IdRange {
    const { matchChanges } = this.inspected.internals.counters;
    if (matchChanges === this.listedAt) return this.page;
    this.listedAt = matchChanges;
    this.listPage(this.from, 'forwards');
    const isPastTheEnd = this.page.ids.length === 0 && this.page.total > 0;
    if (isPastTheEnd) this.listPage(MAX_ID, 'backwards');
    return this.page;
  }

  /** Whether there is a page in that direction. */
  canMove(move: PageMove): boolean {
    const { ids, skipped, total } = this.topLevel();
    return move === 'First' || move === 'Previous' ? skipped > 0 : skipped + ids.length < total;
  }

  /** `canMove` must be true. */
  move(move: PageMove): void {
    const { ids, skipped } = this.topLevel();
    if (move === 'Next') this.listPage(ids[ids.length - 1] + 1, 'forwards');
    else if (move === 'Last') this.listPage(MAX_ID, 'backwards');
    else if (move === 'First' || skipped <= PAGE_LENGTH) this.listPage(1, 'forwards');
    else this.listPage(ids[0] - 1, 'backwards');
  }

  /** Shows some more of a row's children. */
  unfold({ key }: Row): void {
    this.unfolded.set(key, (this.unfolded.get(key) ?? 0) + PAGE_LENGTH);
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
    const children = this.criteria.asTree ? this.inspected.childrenOf(id, limit + 1) : [];
    const row: Row = { key, outer, depth, id, unfolded: children.length > 0 ? limit > 0 : undefined };
    const rows = [row, ...children.slice(0, limit).flatMap((child) => this.rowsOf(child, row))];
    if (limit > 0 && children.length > limit)
      rows.push({ key: `${key}/`, outer: row, depth: depth + 1, id: undefined });
    return rows;
  }

  private listPage(from: number, direction: 'forwards' | 'backwards'): void {
    const { idText, asTree } = this.criteria;
    const request = { from, backwards: direction === 'backwards', rootsOnly: asTree, limit: PAGE_LENGTH };
    this.page = idText.trim() === '' ? this.inspected.scanner.idRange(this.filter(), request) : this.findTypedId();
    this.from = this.page.skipped === 0 ? 1 : (this.page.ids[0] ?? MAX_ID);
  }

  private findTypedId(): IdRange {
    const id = parseId(this.criteria.idText);
    const ids = id !== undefined && this.inspected.internals.matches(this.filter(), id) ? [id] : [];
    return { ids, total: ids.length, skipped: 0 };
  }

  /** This does not use `world.query`, since the world keeps every query that it makes. */
  private filter(): Filter {
    const { component, type } = this.criteria;
    const layouts = this.inspected.layouts().filter((layout) => componentKey(layout) === component);
    const conditions = component ? [new Condition(Term.ANY_OF, layouts)] : [];
    if (type !== undefined) conditions.push(new Condition(Term.OF_TYPE, [type]));
    return { bare: [], conditions };
  }
}
