import { FieldWord, Reserved, Trait } from '../../../wasm/abi.js';
import type { Layout } from '../schema/layout.js';
import type { Core } from '../wasm/core.js';
import { Listeners } from './hooks.js';
import type { Store } from './store.js';

/** All that the shim knows about one component in one world. */
export class ComponentRecord {
  readonly store: Store;
  readonly core: Core;
  readonly layout: Layout;
  /** What C knows it by. Unlike its id in the registry, this is never given to another component. */
  readonly number: number;
  readonly onAdd = new Listeners();
  readonly onRemove = new Listeners();
  /** The store's stamp, while the component is registered and C has its definition. */
  definedIn = -1;
  /** How many held fields and `onAdd` hooks it has. With none, a write of it leaves JavaScript nothing to do. */
  chores: number;
  /** What views/ keeps for reuse by `each` and by `chunks`. */
  readonly idleRings: object[] = [];
  columnViews: object | undefined;

  constructor(store: Store, layout: Layout, number: number) {
    this.store = store;
    this.core = store.core;
    this.layout = layout;
    this.number = number;
    this.chores = layout.held.length;
  }

  /** Gives C the definition, and learns where C puts each column. False when memory runs out. */
  define(): boolean {
    const { core } = this;
    const { columns, initials, held, key } = this.layout;
    const isDisabled = this.number === Reserved.COMPONENT_DISABLED;
    const traits = (held.length > 0 ? Trait.HELD : 0) | (isDisabled ? Trait.DISABLES : 0);
    // The built-in tag has a key that a user's component of the same name cannot share.
    const address = core.define(this.number, isDisabled ? ~key : key, columns.length, traits);
    if (address === 0) return false;
    const { u32, f64 } = core;
    f64.set(initials, address / 8);
    const first = address / 4 + 2 * columns.length;
    for (const { index, column, key } of columns) {
      u32[first + index * FieldWord.WORDS + FieldWord.KIND] = column?.code as number;
      u32[first + index * FieldWord.WORDS + FieldWord.KEY] = key;
    }
    core.layOut(this.number);
    for (const field of columns) field.offset ??= u32[first + field.index * FieldWord.WORDS + FieldWord.OFFSET];
    return true;
  }
}
