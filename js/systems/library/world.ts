// The methods of a world that a body may call, and the parts that its commands take.

import { ValueType } from '../../../wasm/abi.js';
import type { PlainObject } from '../../base/data.js';
import { idNodeOf, nodeOf, ownFields } from '../../kernel/body/id.js';
import { Node } from '../../kernel/body/node.js';
import type { Operand } from '../../kernel/body/operand.js';
import { active } from '../../kernel/body/recording.js';
import { resource } from '../../kernel/body/resource.js';
import type { Value } from '../../kernel/graph/value.js';
import { Add, Destroy, Remove, Spawn } from '../../kernel/messages/commands.js';
import type { UniformList } from '../../kernel/uniforms/uniforms.js';
import { layoutOf } from '../../schema/component.js';
import { Group, type Member } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';
import type { ComponentSchema, Part } from '../../schema/types.js';
import { forEachCase, merge } from '../control/choice.js';
import { and } from '../values/logic.js';
import {
  booleanTerm,
  constantOf,
  constantTerm,
  idTerm,
  isUndefined,
  nodeOfId,
  parentTerm,
  toId,
  undefinedTerm,
  withDefault,
} from '../values/primitive.js';
import { Builtin, DeferredResult, refusal, Term } from '../values/term.js';
import { Fields, operandFor } from './fields.js';
import { Literal } from './objects.js';

/** What a command takes for a member: a constant, an Operand, or for a group more of those. */
type Given = unknown;

function givenFor(member: Member, term: Term): Given {
  if (member instanceof Group) {
    // An object literal's keys are all passed on, so that a misspelt one is refused.
    const keys = term instanceof Literal ? term.keys() : [...member.byName.keys()].filter((key) => term.has(key));
    const values = (member.isArray ? [] : {}) as PlainObject;
    for (const key of keys) {
      const inner = member.byName.get(key);
      if (!inner) throw member.unknownField(key);
      const value = term.get(key);
      if (!isUndefined(value)) values[key] = givenFor(inner, value);
    }
    return values;
  }
  const constant = constantOf(term);
  if (constant) return constant.value;
  if (!member.column) return term.outerValue(`a constant for ${member.path}`);
  // As in `with`, undefined stands for the default.
  const initial =
    member.kind === 'ref' ? null : member.kind === 'bool' ? member.initial !== 0 : (member.initial as number);
  return operandFor(member, withDefault(term, initial));
}

/** What `with` gives in a body. */
class PartTerm extends Term {
  readonly description = 'a part';
  readonly #layout: Layout;
  readonly #given: Given;

  constructor(layout: Layout, values: Term) {
    super();
    this.#layout = layout;
    this.#given = givenFor(layout.root, values);
  }

  /** As the chain's commands take it. */
  get pair(): unknown {
    return [this.#layout.schema, withNodes(this.#layout.root, this.#given)];
  }
}

function withNodes(member: Member, given: Given): unknown {
  if (member instanceof Group) {
    const values = (member.isArray ? [] : {}) as PlainObject;
    for (const [key, each] of Object.entries(given as object))
      values[key] = withNodes(member.byName.get(key) as Member, each);
    return values;
  }
  if (!member.column || typeof given !== 'object' || given === null) return given;
  return nodeOf(given as Operand);
}

export const withMethod = (component: ComponentSchema): Builtin =>
  new Builtin('with', (values = undefinedTerm()) => new PartTerm(layoutOf('with', component), values), [0, 1]);

/** Gives a command with the terms as its parts. Where a part differs by entity, each choice has a command of its own. */
function withParts(terms: readonly Term[], give: (...parts: Part[]) => void): void {
  const partOf = (term: Term): Part =>
    (term instanceof PartTerm ? term.pair : term.outerValue('a component or a part')) as Part;
  forEachCase(terms, (chosen) => give(...chosen.map(partOf)));
}

const componentOf = (term: Term | undefined): ComponentSchema => term?.outerValue('a component') as ComponentSchema;
const has = (id: Value, component: ComponentSchema): Value => Node.read(nodeOfId(id).has(component)).value;

/** By recording, the fields of each bare component of its query. */
const ownTerms = new WeakMap<object, readonly Fields[]>();

/** For before the body. */
export function makeOwnFields(): readonly Fields[] {
  const recording = active();
  const terms = recording.filter.bare.map((layout) => {
    const nodes = ownFields(layout);
    return new Fields(layout.root, () => nodes, 'own');
  });
  ownTerms.set(recording, terms);
  return terms;
}

/** Undefined unless the component is a bare one of the query. */
function ownFieldsOf(layout: Layout): Fields | undefined {
  const recording = active();
  const { filter, world } = recording;
  return ownTerms.get(recording)?.find((_, i) => world.currentLayout(filter.bare[i]) === world.currentLayout(layout));
}

function get(givenId: Term, givenComponent: Term): Term {
  const [id, component] = [toId(givenId), componentOf(givenComponent)];
  const layout = layoutOf('get', component);
  const own = id === active().entityId() && ownFieldsOf(layout);
  if (own) return own;
  const fields = new Fields(layout.root, () => nodeOfId(id).edit(component), 'deferred');
  return merge(has(id, component), fields, constantTerm(null));
}

function getResource(uniforms: UniformList, component: ComponentSchema): Term {
  const recording = active();
  const { world } = recording;
  const layout = layoutOf('getResource', component);
  const name = `whether there is a ${layout.name}`;
  let input = recording.inputNames.indexOf(name);
  if (input < 0) {
    input = recording.addInput(name);
    uniforms.onRead((inputs) => {
      inputs[input] = world.hasResource(layout) ? 1 : 0;
    });
  }
  const readOnly = 'return a total, and change the resource after the call';
  const fields = new Fields(layout.root, () => resource(component), { readOnly });
  return merge(recording.input(input).as(ValueType.F32).equal(1), fields, constantTerm(null));
}

function parentOf(child: Term): Term {
  const recording = active();
  const id = toId(child);
  return id === recording.entityId() ? parentTerm() : idTerm(recording.parentId(id));
}

type Method = readonly [least: number, most: number, run: (args: readonly Term[], uniforms: UniformList) => unknown];

const METHODS: Readonly<Record<string, Method>> = {
  get: [2, 2, ([id, component]) => get(id, component)],
  has: [
    2,
    Infinity,
    ([id, ...components]) => booleanTerm(components.map((each) => has(toId(id), componentOf(each))).reduce(and)),
  ],
  isAlive: [1, 1, ([id]) => booleanTerm(Node.read(nodeOfId(toId(id)).exists()).value)],
  parentOf: [1, 1, ([id]) => parentOf(id)],
  getResource: [1, 1, ([component], uniforms) => getResource(uniforms, componentOf(component))],
  spawn: [0, Infinity, (parts) => withParts(parts, Spawn)],
  add: [1, Infinity, ([id, ...parts]) => withParts(parts, (...given) => Add(idNodeOf(toId(id)), ...given))],
  remove: [
    2,
    Infinity,
    ([id, ...components]) =>
      withParts(components, (...given) => {
        for (const component of given) Remove(idNodeOf(toId(id)), component as ComponentSchema);
      }),
  ],
  destroy: [1, 1, ([id]) => Destroy(idNodeOf(toId(id)))],
};

const REMEDIES: Readonly<Record<string, string>> = {
  set: 'assign the fields that world.get() gives, or use world.add()',
  read: 'use world.get()',
  getOrAdd: 'use world.get() and world.add()',
  disable: 'use world.add(id, Disabled)',
  enable: 'use world.remove(id, Disabled)',
  spawnMany: 'call world.spawn() in a loop',
};

export function worldMethod(name: string, uniforms: UniformList): Builtin {
  if (!Object.hasOwn(METHODS, name)) {
    const remedy = Object.hasOwn(REMEDIES, name)
      ? REMEDIES[name]
      : 'call it outside the body, perhaps for the ids that the kernel returns';
    throw refusal(`a body cannot call world.${name}(); ${remedy}. It can call ${Object.keys(METHODS).join(', ')}`);
  }
  const [least, most, run] = METHODS[name];
  const call = (...args: Term[]): Term =>
    (run(args, uniforms) as Term | undefined) ?? new DeferredResult(`world.${name}()`);
  return new Builtin(`world.${name}`, call, [least, most]);
}
