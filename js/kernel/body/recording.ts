// The state of a body while it runs: its graph, what it has read and written, and which branch or loop it is in.
import { Builtin, type Kind, Op, ValueType, type WriteOp } from '../../../wasm/abi.js';
import { isThenable } from '../../base/data.js';
import { invalid } from '../../base/errors.js';
import type { ExternalBuffer, Internals } from '../../core/internal.js';
import type { Field } from '../../schema/fields.js';
import type { Layout } from '../../schema/layout.js';
import type { Filter } from '../../schema/terms.js';
import { cellType, reloaded } from '../graph/cells.js';
import { nearestInteger } from '../graph/encoding.js';
import { type Effect, Graph, type Value } from '../graph/value.js';
import { cellOfOperand, idOf, numberOf, type Operand, operandOfCell } from './operand.js';
import { type MessageChannel, Records } from './records.js';
import type { LoopVariables, Variable } from './variable.js';

/** The body, a branch of an `If`, a round of a loop, or a test. What is made in a scope can be used only while it is open. */
export interface Scope {
  readonly recording: Recording;
  readonly outer?: Scope;
  /** Holds for the entities whose assignments count. `Break` and `Continue` narrow it. Undefined if that is all of them. */
  condition: Value | undefined;
  /** In a loop, holds in the rounds that are real. The loop itself sees to that for assignments. */
  readonly isReal?: Value;
  /** Set inside the test of a search, which may assign only what was made inside it. */
  readonly test?: { readonly call: string };
  /** Set for a round itself. Then `broken` holds for the entities that have met a `Break`, if any can have. */
  readonly startsRound?: boolean;
  broken?: Value;
  open: boolean;
}

/** How the body uses an array uniform. */
export interface ArrayUse {
  readonly name: string;
  readonly kind: Kind;
  readonly isClamped: boolean;
  /** The number of an earlier array, if a plain body has captured that one again. */
  readonly sameAs?: number;
  isRead: boolean;
  isWritten: boolean;
}

/** A component that the body uses. */
export interface ComponentSlot {
  readonly number: number;
  readonly layout: Layout;
  /** The number of its first field's column. The others follow. */
  readonly firstColumn: number;
}

/** A field of a component slot. */
export interface Column {
  readonly number: number;
  readonly layout: Layout;
  readonly field: Field;
}

/** An input whose value is a field's default. `redefine` can change that, so it is no constant. */
export interface DefaultInput {
  readonly input: number;
  readonly column: Column;
}

/** An input whose value is a field of a resource. */
export interface ResourceInput {
  readonly input: number;
  readonly layout: Layout;
  readonly field: Field;
}

/** What a body needs of a grid. */
export interface SearchedGrid {
  readonly world: Internals;
  readonly filter: Filter;
  readonly dimensions: number;
  /** What errors call it. */
  readonly label: string;
  readonly buffer: ExternalBuffer;
  /**
   * Makes it ready for a search, and returns its address. Throws unless it can be searched. `alongside` are the buffers
   * of all the grids that the call searches.
   */
  prepare(call: string, alongside: readonly ExternalBuffer[]): number;
}

/** What a run needs of the arrays and tables that its call was given. */
export interface PassedArrays {
  /** Those of the call's tables and grids, which must all stay in memory together. */
  readonly buffers: readonly ExternalBuffer[];
  /** Copies arrays to scratch, and writes an ArrayArgument for each uniform to `words`, from `first` on. */
  copyIn(words: Uint32Array, first: number): void;
  /** Copies back those that the body writes. A plain array's numbers wait for `updatePlain`. */
  copyBack(): void;
  /** This may run the caller's code, so no scratch may be held. */
  updatePlain(): void;
}

export class Recording {
  readonly graph = new Graph();
  /** What the user has named the kernel or the pack. */
  name: string | undefined;
  /** For a plain body, the line of its source that is being recorded. */
  location: { readonly file: string; readonly line: number } | undefined;
  readonly outermostScope: Scope = { recording: this, condition: undefined, open: true };
  scope = this.outermostScope;
  /** Whether a plain body has left out a branch for a constant, such as a switch for debugging. It may then do nothing. */
  hasDeadBranch = false;
  /** All but the slot of the entity itself, which is number 0. The query's components come first. */
  readonly componentSlots: ComponentSlot[] = [];
  /** The slots below this number are those that every entity of the query has. */
  readonly ownComponentCount: number;
  columnCount: number = Builtin.ID_COLUMN + 1;
  /** By input, what it stands for. */
  readonly inputNames: string[] = [];
  /** By column. */
  readonly defaults = new Map<number, DefaultInput>();
  readonly resourceInputs = new Map<Field, ResourceInput>();
  readonly grids: SearchedGrid[] = [];
  /** Set when the body has ended, if it has array uniforms. */
  passedArrays: PassedArrays | undefined;
  /** The sources of the conditions that nothing has read yet, and where each came from. */
  readonly unusedConditions = new Map<object, string>();
  readonly arrays: ArrayUse[] = [];
  readonly records = new Records();
  /** A key for the target of each deferred write that may have come before this point of the body. */
  deferredWrites = new Set<string>();
  /** What loops have read that could be such a target. */
  readonly readsInLoops: { readonly name: string; readonly key: string; readonly where: Value }[] = [];
  /** Is told of each assignment that is not in a test. A deferred one also gives its operation. */
  onAssign: ((name: string, operand: Operand, deferred?: WriteOp) => void) | undefined;
  /** The innermost loop that carries variables. */
  loop: LoopVariables | undefined;
  /** Inside a `near` or a test, the instruction that begins the innermost of those. */
  neighbourLoop: Value | undefined;
  /** How many times the body has called `random`. */
  draws = 0;
  /** How many operations have been counted, and whether one is under way. */
  operations = 0;
  inOperation = false;
  /** By column, the entity's own cell at this point of the body, and those of them that have been assigned. */
  readonly #cells = new Map<number, Variable>();
  readonly #assignedCells = new Map<number, Variable>();

  constructor(
    readonly world: Internals,
    readonly filter: Filter,
    /** The public call that the body was given to. Only a kernel may write fields. */
    readonly call: string,
  ) {
    for (const layout of filter.bare) if (layout.columns.length > 0) this.componentSlotOf(layout);
    this.ownComponentCount = this.componentSlots.length + 1;
  }

  /** Adds the slot if it is new. Definitions that `redefine` has given one storage share a slot. */
  componentSlotOf(layout: Layout): ComponentSlot {
    const current = this.world.currentLayout(layout);
    const known = this.componentSlots.find((slot) => this.world.currentLayout(slot.layout) === current);
    if (known) return known;
    const slot = { number: this.componentSlots.length + 1, layout, firstColumn: this.columnCount };
    this.componentSlots.push(slot);
    this.columnCount += layout.columns.length;
    return slot;
  }

  columnOf(layout: Layout, field: Field): Column {
    return { number: this.componentSlotOf(layout).firstColumn + field.index, layout, field };
  }

  /** Adds an f64 that each call passes, and returns its number. */
  addInput(name: string): number {
    return this.inputNames.push(name) - 1;
  }

  input(input: number): Value {
    return this.graph.make(Op.INPUT, ValueType.F64, [], { input });
  }

  /** The location as the start of a message, if there is one. */
  where(): string {
    return this.location ? `${this.location.file}:${this.location.line}: ` : '';
  }

  /** Holds for the entities that get to this point of the body. It depends on every loop that is open. */
  reached(): Value {
    const { condition, isReal } = this.scope;
    if (isReal && condition) return isReal.and(condition);
    return isReal ?? condition ?? this.graph.constant(ValueType.BITS, -1);
  }

  /** Throws unless the body may change more than its variables here. `what` is such as "spawn". */
  checkEffect(what: string): void {
    const { call, scope } = this;
    if (scope.test) {
      throw invalid(
        `${scope.test.call}: its test runs for any number of entities, so it cannot ${what}; return a condition from it, or use near()`,
      );
    }
    if (call !== 'kernel') throw invalid(`${call}: its body cannot ${what}; do that in a kernel`);
  }

  /** Has each entity that gets here send a message. Returns the number of this site. */
  send(channel: MessageChannel, values: readonly Value[]): number {
    return this.records.send(channel, values, this.reached());
  }

  /** Without an id, it is the parent's. Without a component, it is that of the entity itself. */
  locate(id: Value | undefined, layout?: Layout): Value {
    const componentSlot = layout ? this.componentSlotOf(layout).number : Builtin.ENTITY_COMPONENT_SLOT;
    if (id) return id.convert(Op.LOCATE, ValueType.LOCATION, { componentSlot });
    return this.graph.make(Op.LOCATE_PARENT, ValueType.LOCATION, [], { componentSlot });
  }

  found(location: Value): Value {
    return location.convert(Op.FOUND, ValueType.BITS);
  }

  /** Whether an id is known to be alive or 0. */
  isLive(id: Value, depth = 4): boolean {
    if (id.op === Op.SELECT)
      return depth > 0 && id.operands.slice(0, 2).every((choice) => this.isLive(choice, depth - 1));
    // As `live` gives it.
    if (id.op === Op.AND && id.operands[1].op === Op.FOUND)
      return id.operands[1].operands[0].operands[0] === id.operands[0];
    const isOfIds = (id.op === Op.LOAD || id.op === Op.NEIGHBOUR) && id.immediate.column === Builtin.ID_COLUMN;
    return isOfIds || id.op === Op.CONSTANT || id.op === Op.FIRST_ID;
  }

  /** The id, or 0 if it is dead. */
  live(id: Value): Value {
    return this.isLive(id) ? id : id.and(this.found(this.locate(id)));
  }

  entityId(): Value {
    return this.graph.make(Op.LOAD, ValueType.BITS, [], { column: Builtin.ID_COLUMN });
  }

  /** Without an id, that of the running entity's parent. */
  parentId(child?: Value): Value {
    const parent =
      child?.convert(Op.LOCATE, ValueType.LOCATION, { componentSlot: Builtin.PARENT_COMPONENT_SLOT }) ??
      this.locate(undefined);
    return parent.convert(Op.FETCH, ValueType.BITS, { column: Builtin.ID_COLUMN }).and(this.found(parent));
  }

  /** `loop` is the instruction that begins a `near` or a test. */
  neighbourId(loop: Value): Value {
    return loop.convert(Op.NEIGHBOUR, ValueType.BITS, { column: Builtin.ID_COLUMN });
  }

  neighbourField(loop: Value, { number, field }: Column): Operand {
    return operandOfCell(field, loop.convert(Op.NEIGHBOUR, cellType(field), { column: number }));
  }

  /** The entity's own field, as it is at this point of the body. */
  read(column: Column): Operand {
    const cell = this.#cellOf(column).operand.value;
    const isAsLoaded = cell.op === Op.LOAD && cell.immediate.column === column.number;
    return operandOfCell(column.field, isAsLoaded ? cell : reloaded(column.field, cell));
  }

  /** Its operand is a plain cell, whatever the field's kind. */
  #cellOf({ number, field }: Column): Variable {
    let cell = this.#cells.get(number);
    if (!cell) {
      cell = { operand: numberOf(this.graph.make(Op.LOAD, cellType(field), [], { column: number })), loop: undefined };
      this.#cells.set(number, cell);
    }
    this.loop?.enter(cell);
    return cell;
  }

  /** Another entity's field, or its default. */
  fetch(location: Value, column: Column): Operand {
    const fetched = location.convert(Op.FETCH, cellType(column.field), { column: column.number });
    return operandOfCell(column.field, this.#defaultCell(column).unless(this.found(location), fetched));
  }

  resourceField(layout: Layout, field: Field): Operand {
    const input = this.resourceInputs.get(field)?.input ?? this.addInput(`resource ${field.path}`);
    this.resourceInputs.set(field, { input, layout, field });
    if (field.kind === 'ref') return idOf(nearestInteger(this.input(input)).bits);
    return operandOfCell(field, reloaded(field, cellOfOperand(field, numberOf(this.input(input)))));
  }

  #defaultCell(column: Column): Value {
    const { number, field } = column;
    if (field.kind === 'ref') return this.graph.constant(ValueType.BITS, 0);
    const input = this.defaults.get(number)?.input ?? this.addInput(`default of ${field.path}`);
    this.defaults.set(number, { input, column });
    return reloaded(field, cellOfOperand(field, numberOf(this.input(input))));
  }

  write(column: Column, operand: Operand): void {
    if (this.call !== 'kernel') {
      throw invalid(
        `${this.call}: its body cannot write ${column.field.path}; work on a copy in a variable, or write the field in a kernel`,
      );
    }
    const cell = this.#cellOf(column);
    cell.operand = numberOf(cellOfOperand(column.field, operand));
    this.#assignedCells.set(column.number, cell);
  }

  /** For when the body has ended: a store of each field that it has assigned. */
  stores(): Effect[] {
    return Array.from(this.#assignedCells, ([column, cell]) => ({
      op: Op.STORE,
      operand: cell.operand.value,
      immediate: { column },
    }));
  }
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
  throw invalid('kernel: a node was used outside the body of a kernel; build expressions inside that body');
}

/** Counts an operation on this many components. Those that it is made of do not count. */
export function counted<T>(operation: () => T, components = 1): T {
  const MAX_OPERATIONS = 4096;
  const recording = active();
  if (recording.inOperation) return operation();
  recording.operations += components;
  if (recording.operations > MAX_OPERATIONS) {
    throw invalid(`kernel: the body has more than ${MAX_OPERATIONS} operations; split it into several kernels`);
  }
  recording.inOperation = true;
  try {
    return operation();
  } finally {
    recording.inOperation = false;
  }
}

/** Passes on what a body has returned, unless that is a promise. */
export function checkSync(call: string, returned: unknown): unknown {
  if (isThenable(returned))
    throw invalid(`${call}: the body runs once, now, so it cannot be async; await what it needs before this call`);
  return returned;
}

/** Refuses what was made in another kernel, or in a scope that has ended. */
export function checkScope(scope: Scope | undefined): void {
  if (scope && scope.recording !== active()) {
    throw invalid('kernel: a node of another kernel was used; build it again in this body');
  }
  if (scope?.open === false) {
    throw invalid(
      'kernel: a value from inside an If, a loop, a near or a test was used outside it; make a variable with toVar() before that, and assign it inside',
    );
  }
}
