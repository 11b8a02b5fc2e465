import { checkArguments } from '../../base/arguments.js';
import { checkList } from '../../base/errors.js';
import { layoutOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import { layoutsByName } from '../../schema/registry.js';
import type { ComponentSchema } from '../../schema/types.js';
import { ComponentRecord } from '../store/record.js';
import {
  checkNoCallback,
  defineTogether,
  registeredRecord,
  runAsCallback,
  takeOverName,
} from '../store/redefinition.js';
import type { Store } from '../store/store.js';
import { storeOf, type World } from '../world/world.js';
import { sameFields } from './carry.js';
import { Move, resetInvalidValues } from './move.js';

/** One component that is to take over its name. */
interface Redefinition {
  readonly layout: Layout;
  /** The record that it will have: the registered one if that has the same fields, and otherwise a new one. */
  readonly newRecord: ComponentRecord;
  /** Present if a component with other fields is registered under the name. */
  readonly move?: Move;
}

function prepare(store: Store, layout: Layout): Redefinition {
  const registered = registeredRecord(store, layout.name);
  if (registered && sameFields(layout, registered.layout)) return { layout, newRecord: registered };
  const newRecord = new ComponentRecord(layout, store);
  return { layout, newRecord, move: registered && new Move(store, registered, newRecord) };
}

/** Also runs the factories of new attachments. One may register a name, so after any has run it looks again. */
function prepareAll(store: Store, layouts: readonly Layout[]): Redefinition[] {
  let redefinitions = layouts.map((layout) => prepare(store, layout));
  while (redefinitions.some(({ move }) => move?.runFactories())) {
    redefinitions = redefinitions.map((earlier) => (earlier.move ? earlier : prepare(store, earlier.layout)));
  }
  return redefinitions;
}

/** If any copy runs out of memory, all are undone. */
function copyAll(moves: readonly Move[]): void {
  try {
    for (const move of moves) move.copy();
  } catch (error) {
    for (const move of moves) move.undo();
    throw error;
  }
}

/**
 * Registers components in place of those with the same names, as after a hot reload. Entities and resources keep
 * each value that a load would keep, and their attachments; other fields take their defaults. No hook runs.
 *
 * An old definition with the same fields and options stays valid as another name for the new one. Using any other
 * throws, its hooks are dropped, and snapshots from before are refused.
 * @throws `WORLD_BUSY` in a hook or a loop's callback, `COMPONENT_LIMIT_REACHED`, `OUT_OF_MEMORY`
 */
export function redefine(world: World, components: Iterable<ComponentSchema>): void {
  checkArguments('redefine', arguments, 2, 'put all the components in one list');
  const store = storeOf('redefine', world);
  checkList('redefine', 'components to be a list', components);
  const listed = Array.from(components, (component) => layoutOf('redefine', component));
  const layouts = [...layoutsByName('redefine', listed).values()];
  checkNoCallback(store, 'redefine');
  // A factory must not call `redefine` in turn.
  const redefinitions = runAsCallback(store, () => prepareAll(store, layouts));
  const moves = redefinitions.flatMap(({ move }) => move ?? []);

  const records = new Map(redefinitions.map(({ layout, newRecord }) => [layout, newRecord]));
  defineTogether(store, records, () => copyAll(moves));

  // Nothing can fail from here on.
  for (const move of moves) move.finish();
  for (const { layout, newRecord } of redefinitions) {
    takeOverName(store, layout, newRecord, (earlier) => sameFields(earlier, layout));
    resetInvalidValues(store, layout);
  }
}
