import { checkFunction, expected, invalid } from '../core/errors.js';
import { isPlainObject, type PlainObject } from '../core/schema/data.js';
import type { Field } from '../core/schema/fields.js';
import { OMIT } from '../core/schema/group.js';
import type { Layout } from '../core/schema/layout.js';
import type { Term } from '../core/schema/terms.js';
import type { Shapes } from '../core/schema/types.js';
import { select, takeIds } from '../core/store/select.js';
import { LiveQuery, type Query } from '../core/world/query.js';
import { assemble, bind } from './assemble.js';
import { Machine } from './machine.js';
import { conditionOf, Node, record } from './node.js';
import { Recording } from './recording.js';
import type { ConditionNode, NodesOfEach, NumberNode, UniformNodes, Uniforms } from './types.js';

/** A constant as a node, for when it comes first: `float(1).sub(p.x)`. */
export function float(value: number): NumberNode {
  if (typeof value !== 'number') throw expected('float', 'a number', value);
  return new Node({ constant: value }) as unknown as NumberNode;
}

/** An object or array of nodes that says what is wrong with any other use of it. */
function namedNodes(nodes: PlainObject, refuse: (name: string) => Error): object {
  return new Proxy(nodes, {
    get(_, name) {
      const known = Array.isArray(nodes) ? name in nodes : Object.hasOwn(nodes, name);
      if (known || typeof name === 'symbol') return Reflect.get(nodes, name);
      throw refuse(name);
    },
    set(_, name) {
      throw invalid(`kernel: "=" records nothing; write ${String(name)}.assign(value)`);
    },
  });
}

function fieldNodes(layout: Layout): object {
  return layout.root.map(
    (field) => (field.isNumber || field.kind === 'bool' ? new Node({ column: { layout, field } }) : OMIT),
    (nodes, group) =>
      namedNodes(nodes, (name) => {
        const field = group.byName.get(name) as Field | undefined;
        if (!field) return group.unknownField(name);
        return invalid(`kernel: ${field.path} is of kind ${field.kind}, not a number or boolean; use each()`);
      }),
  );
}

function unknownUniform(name: string): Error {
  return invalid(`kernel: there is no uniform "${name}"; declare it, with a default, in kernel()'s second argument`);
}

function checkUniform(name: string, value: unknown): number {
  if (typeof value === 'number') return value;
  throw expected(`kernel: the uniform ${name}`, 'a number', value);
}

/** Fills the start of `inputs` from a call's argument. */
function readUniforms(given: unknown, names: string[], defaults: number[], inputs: Float64Array): void {
  if (typeof given !== 'object' || given === null) throw expected('kernel', 'an object of uniforms', given);
  if (isPlainObject(given)) for (const name in given) if (!names.includes(name)) throw unknownUniform(name);
  for (let i = 0; i < names.length; i++) {
    const value = (given as PlainObject)[names[i]];
    inputs[i] = value === undefined ? defaults[i] : checkUniform(names[i], value);
  }
}

const NO_UNIFORMS = {};

/**
 * Makes a system that runs in wasm SIMD. `body` runs once, now, to record its operations. It receives the
 * uniforms, and the number and boolean fields of each bare component of the query.
 *
 * Call the result to run it on the entities that match; a uniform that is left out takes its default.
 * If the body returns a condition, the call returns the ids for which it holds, in id order.
 * @throws `INVALID_ARGUMENT` for a field of another kind, a node of another kernel, or too large a body.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: a body that ends in an assignment returns void
export function kernel<T extends readonly Term[], U extends Record<keyof U, number>, R extends ConditionNode | void>(
  query: Query<T>,
  uniforms: U,
  body: (uniforms: UniformNodes<U>, ...components: NodesOfEach<Shapes<T>>) => R,
): (uniforms?: Uniforms<U>) => R extends ConditionNode ? Uint32Array : undefined;
export function kernel(query: unknown, uniforms: unknown, body: unknown): (given?: unknown) => Uint32Array | undefined {
  const { store, filter } = LiveQuery.insideOf('kernel', query);
  if (!isPlainObject(uniforms)) throw expected('kernel', 'an object of uniforms with their defaults, or {}', uniforms);
  checkFunction('kernel', body);
  const names = Object.keys(uniforms);
  const defaults = names.map((name) => checkUniform(name, uniforms[name]));

  const recording = new Recording();
  const picks = record(recording, () => {
    const nodes = Object.fromEntries(names.map((name, i) => [name, new Node({ value: recording.input(defaults[i]) })]));
    const run = body as (...nodes: object[]) => unknown;
    const result = run(namedNodes(nodes, unknownUniform), ...filter.bare.map(fieldNodes));
    if (result === undefined) return false;
    if (!(result instanceof Node)) throw expected('kernel', 'the body to return a condition node or nothing', result);
    recording.pick(conditionOf('what the body returns', result));
    return true;
  });
  const program = assemble(recording);
  const inputs = Float64Array.from(recording.inputs.values());
  const machine = new Machine(store.core);

  return (given = NO_UNIFORMS) => {
    readUniforms(given, names, defaults, inputs);
    select(store, filter);
    bind(program, store);
    const count = machine.run(program.header, inputs, program.code);
    return picks ? takeIds(store, count) : undefined;
  };
}
