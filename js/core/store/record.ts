import { FieldWord, Reserved, Trait } from '../../../wasm/abi.js';
import type { Layout } from '../schema/layout.js';
import type { Core } from '../wasm/core.js';
import { Listeners } from './hooks.js';

/** A stamp or a version that no store has. */
export const NEVER = -1;

/** All that the shim knows about one component in one world. */
export class ComponentRecord {
  readonly layout: Layout;
  /** What C knows it by. Unlike its id in the registry, this is never given to another component. */
  readonly number: number;
  readonly onAdd = new Listeners();
  readonly onRemove = new Listeners();
  /** The store's stamp, while the component is registered and C has its definition. */
  definedIn = NEVER;
  /** The same, if also a write of it leaves JavaScript nothing to do: it has no held fields and no `onAdd`. */
  plainIn = NEVER;
  /** The last write that named it, by which a write finds a component that it is given twice. */
  mark = NEVER;
  /** What views/ keeps for reuse by `each` and by `chunks`. */
  readonly idleRings: object[] = [];
  columnViews: object | undefined;

  constructor(layout: Layout, number: number) {
    this.layout = layout;
    this.number = number;
  }

  /** Gives C the definition, and learns where C puts each column. False when memory runs out. */
  define(core: Core): boolean {
    const { columns, held, key } = this.layout;
    const isDisabled = this.number === Reserved.COMPONENT_DISABLED;
    const traits = (held.length > 0 ? Trait.HELD : 0) | (isDisabled ? Trait.DISABLES : 0);
    // The built-in tag has a key that a user's component of the same name cannot share.
    const first = core.define(this.number, isDisabled ? ~key : key, columns.length, traits) / 4;
    if (first === 0) return false;
    const { u32, f64 } = core;
    for (const field of columns) {
      const at = first + field.index * FieldWord.WORDS;
      f64[(at + FieldWord.INITIAL) / 2] = field.initial as number;
      u32[at + FieldWord.KIND] = field.column?.code as number;
      u32[at + FieldWord.KEY] = field.key;
    }
    core.layOut(this.number);
    for (const field of columns) field.offset = u32[first + field.index * FieldWord.WORDS + FieldWord.OFFSET];
    return true;
  }
}
