// Reading the parts of a command, and telling the constants among their values from the nodes.
import { isContainer, type PlainObject } from '../../base/data.js';
import { expected, invalid, isObject } from '../../base/errors.js';
import type { CommandTemplate } from '../../core/internal.js';
import { isPart, layoutOf, type PartValues, partOf } from '../../schema/component.js';
import type { Field } from '../../schema/fields.js';
import { Group, type Member } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';
import { Expression, Node } from '../body/node.js';
import { asNumber } from '../body/operand.js';
import { active } from '../body/recording.js';
import { AXES, Vector } from '../body/vector.js';
import type { Value } from '../graph/value.js';

/** By column, the values of the nodes that were given for one component. */
type NodeValues = Map<number, Value>;

interface ReadPart {
  /** Where a node was given, it has a placeholder. */
  readonly part: PartValues;
  readonly nodes: NodeValues;
}

const A_NODE = { number: 'a number node', condition: 'a condition', id: 'an id node' };

function notConstant(call: string, { path, kind }: Field): Error {
  return invalid(
    `${call}: ${path} is of kind ${kind}, so it cannot take a node; give it a constant, or set it in an onAdd hook`,
  );
}

/** The number that a command brings for the field. A condition counts as 1 or 0, as it does in an assignment. */
function valueFor(call: string, field: Field, node: Expression): Value {
  if (!field.column) throw notConstant(call, field);
  if (node instanceof Vector) throw invalid(`${call}: ${field.path} cannot take a vector; give it one component`);
  const operand = Node.read(node);
  const { sort, value } = operand;
  if (field.isNumber && sort !== 'id') return asNumber(operand).value;
  if (field.kind === 'bool' && sort === 'condition') return value.and(1);
  if (field.kind === 'ref' && sort === 'id') return value;
  const problem = `${call}: ${field.path} cannot take ${A_NODE[sort]}`;
  if (field.isNumber) throw invalid(`${problem}; use its toNumber(), or declare the field with ref()`);
  if (field.kind === 'ref') throw invalid(`${problem}; use a ref field, entityId, parentId or noEntity`);
  throw invalid(`${problem}; make a condition of it, with ${sort === 'id' ? 'exists()' : 'notEqual(0)'} or the like`);
}

function valuesOfVector(group: Group, vector: Vector): object {
  const components = Vector.componentsOf(vector);
  return group.isArray ? components : Object.fromEntries(components.map((component, i) => [AXES[i], component]));
}

/** Moves the nodes to `nodes`, and returns what `with` is to get. Whatever else is wrong is left for that to refuse. */
function withoutNodes(call: string, member: Member, given: unknown, nodes: NodeValues): unknown {
  if (!(member instanceof Group)) {
    if (!(given instanceof Expression)) return given;
    nodes.set(member.index, valueFor(call, member, given));
    return member.kind === 'bool' ? false : 0;
  }
  if (given instanceof Node) {
    throw invalid(`${call}: ${member.path} has fields, so it cannot take one node; give a value for each, or a vector`);
  }
  const values = given instanceof Vector ? valuesOfVector(member, given) : given;
  if (!isContainer(values)) return values;
  const copy = (Array.isArray(values) ? [...values] : { ...values }) as PlainObject;
  for (const each of member.members) {
    if (Object.hasOwn(copy, each.name)) copy[each.name] = withoutNodes(call, each, copy[each.name], nodes);
  }
  return copy;
}

function readPair(call: string, pair: readonly unknown[]): ReadPart {
  const [component, values] = pair;
  if (pair.length !== 2 || (isObject(values) && isPart(values))) {
    throw expected(call, 'a pair of a component and its values', pair, 'spread a list of parts, as in ...parts');
  }
  const { root, schema } = layoutOf(call, component);
  const nodes: NodeValues = new Map();
  return { part: partOf(call, schema.with(withoutNodes(call, root, values, nodes) as PlainObject)), nodes };
}

function readPart(call: string, given: unknown): ReadPart {
  if (Array.isArray(given)) return readPair(call, given);
  if (!isObject(given) || !isPart(given)) {
    throw expected(call, 'a part', given, 'pass a component, Component.with(values), or [Component, values]');
  }
  const part = partOf(call, given);
  // `with` lets an attachment be anything.
  const withNode = part.layout.jsFields.find(({ index }) => part.jsValues[index] instanceof Expression);
  if (withNode) throw notConstant(call, withNode);
  return { part, nodes: new Map() };
}

/** The nodes that no later part for the same component has overridden. */
function survivingNodes(layout: Layout, read: readonly ReadPart[]): NodeValues {
  const surviving: NodeValues = new Map();
  for (const { part, nodes } of read) {
    if (active().world.currentLayout(part.layout) !== layout) continue;
    // This skips the holes, which are the fields that the part does not give.
    part.numbers?.forEach((_, column) => {
      surviving.delete(column);
    });
    for (const [column, value] of nodes) surviving.set(column, value);
  }
  return surviving;
}

/** What a template needs of the parts, and the value that each command brings for each of its inputs. */
export function readParts(
  call: string,
  given: readonly unknown[],
): Omit<CommandTemplate, 'action'> & { values: Value[] } {
  const read = given.map((each) => readPart(call, each));
  const parts = active().world.mergeParts(
    call,
    read.map(({ part }) => part),
  );
  const nodes = parts.flatMap(({ layout }, part) =>
    Array.from(survivingNodes(layout, read), ([column, value]) => ({ part, column, value })),
  );
  return {
    parts,
    inputs: nodes.map(({ part, column }) => ({ part, column })),
    values: nodes.map(({ value }) => value),
  };
}
