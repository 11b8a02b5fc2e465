// Ids, and the nodes for a component's fields. A field may be an id, and an id leads to more fields.

import { Reaction, ValueType } from '../../../wasm/abi.js';
import { checkArguments, countArguments } from '../../base/arguments.js';
import type { PlainObject } from '../../base/data.js';
import { invalid } from '../../base/errors.js';
import { layoutOf } from '../../schema/component.js';
import type { Field } from '../../schema/fields.js';
import { type Group, OMIT } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';
import { fromUnsigned } from '../graph/encoding.js';
import type { Value } from '../graph/value.js';
import { checkNotWritten, deferredSource } from './deferred.js';
import { mustBeUsed, Node, resultSource, type Source, variableSource } from './node.js';
import { asId, idOf, numberOf, type Operand } from './operand.js';
import { active, type Column, counted, isRecording, type Recording } from './recording.js';
import { conditionNode, negation, Scalar, scalarOf } from './scalar.js';
import type { IdNode } from './types.js';
import { notRecorded } from './vector.js';

/** An object or array of nodes that says what is wrong with any other use of it. */
export function namedNodes(nodes: PlainObject, refuse: (name: string) => Error): object {
  return new Proxy(nodes, {
    get(_, name) {
      const known = Array.isArray(nodes) ? name in nodes : Object.hasOwn(nodes, name);
      if (known || typeof name === 'symbol') return Reflect.get(nodes, name);
      throw refuse(name);
    },
    set(_, name) {
      throw notRecorded(String(name));
    },
  });
}

/**
 * A boolean field or uniform is a condition, so the body must use it each time that it takes it by name. That does not
 * hold once it has listed the names, as a spread does, which takes them all. `conditionFor` gives a new node that must be
 * used, or undefined for a name that is no boolean.
 */
export function watchingConditions(
  nodes: PlainObject,
  conditionFor: (name: string) => Scalar | undefined,
): PlainObject {
  let isListed = false;
  return new Proxy(nodes, {
    get(_, name) {
      const isWatched = !isListed && isRecording() && typeof name === 'string';
      return (isWatched ? conditionFor(name) : undefined) ?? Reflect.get(nodes, name);
    },
    ownKeys() {
      isListed = true;
      return Reflect.ownKeys(nodes);
    },
  });
}

function groupNodes(nodes: PlainObject, group: Group, sourceOf: (field: Field) => Source): object {
  const fieldOf = (name: string): Field | undefined => group.byName.get(name) as Field | undefined;
  const watched = watchingConditions(nodes, (name) => {
    const field = fieldOf(name);
    return field?.kind === 'bool' ? new Scalar(mustBeUsed(sourceOf(field), field.path)) : undefined;
  });
  return namedNodes(watched, (name) => {
    const field = fieldOf(name);
    if (!field) return group.unknownField(name);
    return invalid(
      `kernel: ${field.path} is of kind ${field.kind}, and a body can use only numbers, booleans and refs; read it in each()`,
    );
  });
}

export function fieldNodes(layout: Layout, sourceOf: (field: Field) => Source): object {
  return layout.root.map(
    (field) => (field.column ? new (field.kind === 'ref' ? Id : Scalar)(sourceOf(field)) : OMIT),
    (nodes, group) => groupNodes(nodes, group, sourceOf),
  );
}

const storageOf = ({ number }: Column): string => `column ${number}`;

function checkNotIndexed({ path, reaction }: Field): void {
  if (reaction === Reaction.NONE) return;
  throw invalid(
    `kernel: ${path} has onDead, so it is indexed, and read-only in a body; use a plain ref(), or give it with a command that adds the component`,
  );
}

/** The nodes for a bare component of the query. A field is read when an operation uses it. */
export function ownFields(layout: Layout): object {
  const recording = active();
  const { scope } = recording;
  return fieldNodes(layout, (field) => {
    const column = recording.columnOf(layout, field);
    const checkRead = (): void => checkNotWritten(field.path, storageOf(column), () => recording.entityId());
    const write = (operand: Operand): void => {
      checkNotIndexed(field);
      recording.write(column, operand);
    };
    return { name: field.path, scope, isOwn: true, read: () => recording.read(column), checkRead, write };
  });
}

const idValue = (given: unknown): Value => asId(Node.read(given === null ? noEntity : given));

class Id extends Node {
  /** Where the component is, or without one the entity. The parent is found by its link, which is quicker. */
  #locate(layout?: Layout): Value {
    const recording = active();
    const id = (this as unknown) === parentId ? undefined : idValue(this);
    return counted(() => recording.locate(id, layout));
  }

  /** Gives the id as it is now, whatever is assigned later. The parent's is looked up only if it is asked for. */
  #unchangingId(): () => Value {
    if ((this as unknown) === parentId) return () => active().parentId();
    const id = idValue(this);
    return () => id;
  }

  get(component: unknown): object {
    checkArguments('get', arguments, 1);
    const recording = active();
    const { scope } = recording;
    const layout = layoutOf('get', component);
    const location = this.#locate(layout);
    const id = this.#unchangingId();
    return fieldNodes(layout, (field) => {
      const column = recording.columnOf(layout, field);
      const checkRead = (): void => checkNotWritten(field.path, storageOf(column), id);
      return { scope, isForeign: true, read: () => recording.fetch(location, column), checkRead };
    });
  }

  edit(component: unknown): object {
    checkArguments('edit', arguments, 1);
    const recording = active();
    const layout = layoutOf('edit', component);
    const location = this.#locate(layout);
    const { scope } = recording;
    const where = this.#unchangingId();
    return fieldNodes(layout, (field) => {
      const column = recording.columnOf(layout, field);
      const read = (): Operand => recording.fetch(location, column);
      const willWrite = (): void => checkNotIndexed(field);
      return {
        ...deferredSource({
          name: field.path,
          cell: field,
          number: column.number,
          flags: 0,
          storage: storageOf(column),
          where,
          read,
          willWrite,
        }),
        scope,
      };
    });
  }

  toNumber(): Scalar {
    checkArguments('toNumber', arguments, 0);
    return counted(() => scalarOf(numberOf(fromUnsigned(active().live(idValue(this))))));
  }

  has(...given: unknown[]): Scalar {
    const components = [given[0], ...given.slice(1, countArguments(given))];
    const found = components.map((component) => active().found(this.#locate(layoutOf('has', component))));
    return conditionNode(
      'has',
      found.reduce((all, each) => all.and(each)),
    );
  }

  exists(): Scalar {
    checkArguments('exists', arguments, 0);
    const recording = active();
    const id = (this as unknown) === parentId ? undefined : idValue(this);
    const isSet = id && recording.isLive(id) ? counted(() => id.equal(0).not()) : undefined;
    return conditionNode('exists', isSet ?? recording.found(this.#locate()));
  }

  equal(other: unknown): Scalar {
    checkArguments('equal', arguments, 1);
    const recording = active();
    const [a, b] = counted(() => [this, other].map((id) => recording.live(idValue(id))));
    return conditionNode('equal', a.equal(b));
  }

  notEqual(other: unknown): Scalar {
    checkArguments('notEqual', arguments, 1);
    return counted(() => negation('notEqual', this.equal(other)));
  }

  chosen(condition: Value, whenTrue: unknown, whenFalse: unknown): Id {
    const [a, b] = [idValue(whenTrue), idValue(whenFalse)];
    return counted(() => idNodeOf(b.unless(condition, a)) as unknown as Id);
  }

  toVar(name?: unknown): Id {
    checkArguments('toVar', arguments, 1);
    return counted(() => new Id(variableSource(Node.read(this), name)));
  }

  assign(other: unknown): void {
    checkArguments('assign', arguments, 1);
    counted(() => Node.write(this, idOf(idValue(other))));
  }
}

export const idNodeOf = (id: Value): IdNode => new Id(resultSource(idOf(id))) as unknown as IdNode;

export const nodeOf = (operand: Operand): IdNode | Scalar =>
  operand.sort === 'id' ? idNodeOf(operand.value) : scalarOf(operand);

/** An id that fits any kernel. */
const idNode = (idIn: (recording: Recording) => Value): IdNode =>
  new Id({ read: () => idOf(idIn(active())) }) as unknown as IdNode;

/** In a body, the id of the entity that is running. */
export const entityId: IdNode = idNode((recording) => recording.entityId());

/**
 * In a body, the id of the entity's parent, or {@link noEntity}. Parents run before their children, so
 * `parentId.get` sees what this call has written to the parent.
 */
export const parentId: IdNode = idNode((recording) => recording.parentId());

/** In a body, what a ref holds when it is `null` or its target is dead. */
export const noEntity: IdNode = idNode((recording) => recording.graph.constant(ValueType.BITS, 0));
