// The state of a body while it runs: its graph, what it has read and written, and which `If` or `near` it is in.
import { Kind, Op } from '../../../wasm/abi.js';
import { invalid } from '../../base/errors.js';
import type { Store } from '../../core/store/store.js';
import type { Field } from '../../schema/fields.js';
import type { Layout } from '../../schema/layout.js';
import type { Filter } from '../../schema/terms.js';
import { cellOfNumber, cellType, numberOfCell, reloaded } from '../graph/cells.js';
import { BITS, Graph, LOCATION, type Value } from '../graph/value.js';
import { asId, asNumber, conditionOf, idOf, numberOf, type Operand } from './operand.js';
import type { NearLoop, Variable } from './variable.js';

/** The place whose one column is the ids. */
const PAGE = 0;

/** The body, a branch of an `If`, or the body of a `near`. What is made in a scope can be used only while it is open. */
export interface Scope {
  readonly recording: Recording;
  /** Holds for the entities that are in it. The body has none. */
  readonly condition: Value | undefined;
  open: boolean;
}

/** A field of the component at a place. */
export interface Column {
  readonly place: number;
  readonly field: Field;
}

/** An input whose value is a field's default. `redefine` can change that, so it is no constant. */
export interface DefaultInput extends Column {
  readonly input: number;
}

/** What a body needs of a grid. */
export interface Searched {
  readonly store: Store;
  readonly filter: Filter;
  readonly dimensions: number;
  /** These two are good once `prepare` has returned. There may be fewer members than `count`. */
  readonly address: number;
  readonly count: number;
  /** Throws unless it can be searched. It overwrites the selection. */
  prepare(call: string): void;
}

export const columnKey = ({ place, field }: Column): string => `${place} ${field.index}`;

export class Recording {
  readonly graph = new Graph();
  scope: Scope = { recording: this, condition: undefined, open: true };
  /** The component at each place after the page. The query's come first. */
  readonly layouts: Layout[] = [];
  readonly ownCount: number;
  inputCount = 0;
  readonly defaults = new Map<string, DefaultInput>();
  /** The columns that have been assigned. Stores are made when the body has ended. */
  readonly written = new Map<string, Column>();
  /** By column, the entity's own cell at this point of the body. */
  private readonly cells = new Map<string, Variable>();
  readonly grids: Searched[] = [];
  /** Set inside a `near`. */
  loop: NearLoop | undefined;
  /** How many times the body has called `random`. */
  draws = 0;
  /** How many operations have been counted, and whether one is under way. */
  operations = 0;
  nested = false;

  constructor(
    readonly store: Store,
    readonly filter: Filter,
    /** Only a kernel may write fields. */
    readonly call: string,
  ) {
    for (const layout of filter.bare) if (layout.columns.length > 0) this.placeOf(layout);
    this.ownCount = this.layouts.length + 1;
  }

  placeOf(layout: Layout): number {
    const record = this.store.getOrCreateRecord(layout);
    return (
      1 + this.layouts.findIndex((known) => this.store.getOrCreateRecord(known) === record) || this.layouts.push(layout)
    );
  }

  input(index = this.inputCount++): Value {
    return this.graph.make(Op.INPUT, Kind.F64, [], { kind: Kind.F64, index });
  }

  own(place: number): Value {
    return this.graph.make(Op.OWN, LOCATION, [], { index: place });
  }

  /** Without an id, it is the parent's. Without a place, it is the page, which every live entity has. */
  locate(id: Value | undefined, place = PAGE): Value {
    const ref = id?.op === Op.LOAD ? id.details : undefined;
    if (id && !ref?.field) return id.convert(Op.LOCATE, LOCATION, { index: place });
    // The parent, and the target of a ref that has not been assigned, can be found before the body runs.
    return this.graph.make(Op.LOOKUP, LOCATION, [], { index: place, field: ref?.field, refPlace: ref?.index ?? PAGE });
  }

  found(location: Value): Value {
    return location.convert(Op.FOUND, BITS);
  }

  /** The id, or 0 if it is dead. */
  live(id: Value): Value {
    const isLive = id.op === Op.CONSTANT || id.op === Op.NEAREST || id === this.entityId() || id === this.neighbourId();
    return isLive ? id : id.and(this.found(this.locate(id)));
  }

  entityId(): Value {
    return this.own(PAGE).convert(Op.LOAD, BITS, { kind: Kind.U32, index: PAGE });
  }

  parentId(): Value {
    const page = this.locate(undefined);
    return page.convert(Op.FETCH, BITS, { kind: Kind.U32, index: PAGE }).and(this.found(page));
  }

  /** Undefined outside a `near`. */
  neighbourId(): Value | undefined {
    const { loop } = this;
    return loop?.start.convert(Op.NEIGHBOUR, BITS, { kind: BITS, index: PAGE, search: loop.search });
  }

  /** A field of the neighbour, inside a `near`. */
  neighbourField({ place, field }: Column): Operand {
    const { start, search } = this.loop as NearLoop;
    const type = cellType(field);
    return operandOfCell(field, start.convert(Op.NEIGHBOUR, type, { kind: type, index: place, field, search }));
  }

  private cellAt(op: Op, location: Value, { place, field }: Column): Value {
    return location.convert(op, cellType(field), { kind: field.column?.code, index: place, field });
  }

  /** The entity's own field, as it is at this point of the body. */
  read(column: Column): Operand {
    const { value } = this.cellOf(column).operand;
    return operandOfCell(
      column.field,
      value.op === Op.LOAD && value.details.field === column.field ? value : reloaded(column.field, value),
    );
  }

  /** Its operand is a plain cell, whatever the field's kind. */
  cellOf(column: Column): Variable {
    const key = columnKey(column);
    const cell = this.cells.get(key) ?? {
      operand: numberOf(this.cellAt(Op.LOAD, this.own(column.place), column)),
      loop: undefined,
    };
    this.cells.set(key, cell);
    this.loop?.enter(cell);
    return cell;
  }

  /** Another entity's field, or its default. */
  fetch(location: Value, column: Column): Operand {
    const { field } = column;
    const fetched = this.cellAt(Op.FETCH, location, column);
    let fallback = this.graph.constant(BITS, 0);
    if (field.kind !== 'ref') {
      const known = this.defaults.get(columnKey(column)) ?? { ...column, input: this.inputCount++ };
      this.defaults.set(columnKey(column), known);
      fallback = reloaded(field, cellOfOperand(field, numberOf(this.input(known.input))));
    }
    return operandOfCell(field, fallback.unless(this.found(location), fetched));
  }

  write(column: Column, operand: Operand): void {
    if (this.call !== 'kernel') {
      throw invalid(`${this.call}: cannot write ${column.field.path}; use toVar() or a kernel`);
    }
    this.cellOf(column).operand = numberOf(cellOfOperand(column.field, operand));
    this.written.set(columnKey(column), column);
  }
}

function operandOfCell(field: Field, cell: Value): Operand {
  if (field.kind === 'ref') return idOf(cell);
  return field.kind === 'bool' ? conditionOf(cell.equal(0).not()) : numberOf(numberOfCell(field, cell));
}

function cellOfOperand(field: Field, operand: Operand): Value {
  if (field.kind === 'ref') return asId(operand);
  if (field.kind !== 'bool') return cellOfNumber(field, asNumber(operand).value);
  return (operand.sort === 'condition' ? operand.value : asNumber(operand).value.equal(0).not()).and(1);
}

let current: Recording | undefined;

export function record<T>(recording: Recording, body: () => T): T {
  const outer = current;
  current = recording;
  try {
    return body();
  } finally {
    current = outer;
  }
}

export const isRecording = (): boolean => current !== undefined;

export function active(): Recording {
  if (current) return current;
  throw invalid('kernel: a node was used outside a body; make it in the body');
}

/** Counts an operation on this many components. Those that it is made of do not count. */
export function counted<T>(operation: () => T, components = 1): T {
  const MAX_OPERATIONS = 4096;
  const recording = active();
  if (recording.nested) return operation();
  recording.operations += components;
  if (recording.operations > MAX_OPERATIONS) {
    throw invalid(`kernel: the body has more than ${MAX_OPERATIONS} operations; split it`);
  }
  recording.nested = true;
  try {
    return operation();
  } finally {
    recording.nested = false;
  }
}

/** Passes on what a body has returned. */
export function checkSync(call: string, returned: unknown): unknown {
  if (returned instanceof Promise) throw invalid(`${call}: the body runs once, now; it cannot be async`);
  return returned;
}

/** Refuses what was made in another kernel, or in a scope that has ended. */
export function checkScope(scope: Scope | undefined): void {
  if (scope && scope.recording !== active()) {
    throw invalid('kernel: a node of another kernel was used; make it in the body');
  }
  if (scope?.open === false) {
    throw invalid(
      'kernel: a node of an If or a near was used outside it; make a variable with toVar(), and assign that',
    );
  }
}
