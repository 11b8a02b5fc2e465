// Commands. Each place in a body that gives one has a template for the core, and its messages bring what differs.
import { Action } from '../../../wasm/abi.js';
import { checkArguments, countItems, ONE_EACH } from '../../base/arguments.js';
import { expected, invalid } from '../../base/errors.js';
import type { CommandTable, CommandTemplate } from '../../core/internal.js';
import { layoutOf, partOf } from '../../schema/component.js';
import type { ComponentSchema } from '../../schema/types.js';
import { Node } from '../body/node.js';
import { active, counted, isRecording, type Recording } from '../body/recording.js';
import type { IdNode } from '../body/types.js';
import type { Value } from '../graph/value.js';
import { readParts } from './parts.js';
import { Sites } from './sites.js';
import type { CommandParts } from './types.js';

const templates = new Sites<CommandTemplate>();

/** Undefined for a body with no commands. Throws if one has a component that the world cannot take. */
export function commandTableOf(recording: Recording): CommandTable | undefined {
  const sites = templates.of(recording);
  if (sites.size === 0) return undefined;
  const table = recording.world.createCommandTable(sites);
  table.checkComponents();
  return table;
}

function checkInKernel(call: string): void {
  if (!isRecording()) throw invalid(`${call}: it is for the body of a kernel; here, use world.${call.toLowerCase()}()`);
  active().checkEffect(`give the command ${call}()`);
}

function readTarget(call: string, given: unknown): Value {
  const operand = given instanceof Node ? Node.read(given) : undefined;
  if (operand?.sort === 'id') return operand.value;
  throw expected(
    call,
    'an id node first',
    given,
    'use entityId, parentId, a ref field, or a uniform declared with ref()',
  );
}

function send(template: CommandTemplate, values: readonly Value[]): void {
  const recording = active();
  const site = counted(() => recording.send('command', values), Math.max(1, values.length));
  templates.of(recording).set(site, template);
}

/**
 * In a kernel's body, spawns an entity once the call's writes are done. Commands run by the id of the entity that gave
 * them and then in the body's order, each as the ordinary call would, with its hooks.
 *
 * A part is as for `world.spawn`, or a pair such as `[Position, { x: p.x, y: 0 }]`, whose values may be nodes. A vector
 * can stand for a group or a component that has `x` and `y`.
 */
export function Spawn<L extends readonly unknown[]>(...parts: CommandParts<L>): void;
export function Spawn(...given: unknown[]): void {
  checkInKernel('Spawn');
  const { parts, inputs, values } = readParts('Spawn', given.slice(0, countItems(given)));
  send({ action: Action.SPAWN, parts, inputs }, values);
}

/** In a kernel's body, a command as `world.add`, with parts as for {@link Spawn}. It is skipped for a dead entity. */
export function Add<L extends readonly unknown[]>(id: IdNode, ...parts: CommandParts<L>): void;
export function Add(id: unknown, ...given: unknown[]): void {
  checkInKernel('Add');
  const target = readTarget('Add', id);
  const { parts, inputs, values } = readParts('Add', given);
  send({ action: Action.ADD, parts, inputs }, [target, ...values]);
}

/** In a kernel's body, a command as `world.remove`. See {@link Spawn}. */
export function Remove(id: IdNode, component: ComponentSchema): void {
  checkArguments('Remove', arguments, 2, ONE_EACH);
  checkInKernel('Remove');
  const target = readTarget('Remove', id);
  const { schema } = layoutOf('Remove', component);
  send({ action: Action.REMOVE, parts: [partOf('Remove', schema)], inputs: [] }, [target]);
}

/** In a kernel's body, a command as `world.destroy`, with its cascade. See {@link Spawn}. */
export function Destroy(id: IdNode): void {
  checkArguments('Destroy', arguments, 1, ONE_EACH);
  checkInKernel('Destroy');
  send({ action: Action.DESTROY, parts: [], inputs: [] }, [readTarget('Destroy', id)]);
}
