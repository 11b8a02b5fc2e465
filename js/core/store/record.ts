import { Reaction, Reserved, Trait } from '../../../wasm/abi.js';
import { failure } from '../../base/errors.js';
import type { Layout } from '../../schema/layout.js';
import { Listeners } from './hooks.js';
import type { Store } from './store.js';

/** All that the shim knows about one component in one world. */
export class ComponentRecord {
  readonly core = this.store.core;
  /** What C knows it by, once it has been defined. Unlike its id in the registry, this is never given to another. */
  number: number = Reserved.COMPONENT_UNKNOWN;
  /** Set once `redefine` has given its name to a component with other fields. */
  replaced = false;
  /** The store's stamp, while the component is registered and C has its definition. */
  definedIn = -1;
  /** The latest pass that staged it, which is how a call that repeats it is noticed. */
  stagedIn = 0;
  /** How many held fields and `onAdd` hooks it has. With none, a write of it leaves JavaScript nothing to do. */
  needsJsWork = this.layout.jsFields.length;
  readonly onAdd: Listeners = new Listeners(() => {
    this.needsJsWork = this.layout.jsFields.length + this.onAdd.size;
    this.store.unstage();
  });
  readonly onRemove: Listeners = new Listeners(() => {
    const { watched } = this.store.hooks;
    if (this.onRemove.size > 0) watched.add(this);
    else watched.delete(this);
  });
  /** What views/ keeps for reuse by `each` and by `chunks`. */
  readonly idleRings: object[] = [];
  readonly columnViews: object[] = [];

  constructor(
    readonly store: Store,
    /** `redefine` may put another definition with the same fields here. */
    public layout: Layout,
  ) {}

  /** Gives C the definition, and learns where C puts each column. False when memory runs out. */
  define(): boolean {
    if (this.number === Reserved.COMPONENT_UNKNOWN) this.number = this.store.nextNumber++;
    const { store, core, number } = this;
    const { columns, initials, jsFields, key, local } = this.layout;
    if (
      !core.define(number, key, columns.length, (jsFields.length > 0 ? Trait.JS_VALUES : 0) | (local ? Trait.LOCAL : 0))
    )
      return false;
    for (const { index, column, key, reaction } of columns)
      core.defineField(number, index, column?.code ?? 0, key, reaction, initials[index]);
    core.layOut(number);
    for (const field of columns) field.offset ??= core.fieldOffset(number, field.index);
    const has = (wanted: Reaction): boolean => columns.some(({ reaction }) => reaction === wanted);
    const [removes, destroys] = [has(Reaction.REMOVE), has(Reaction.DESTROY)];
    if ((removes || destroys) && !store.linked.includes(this)) {
      store.linked = [...store.linked, this].sort((a, b) => (a.layout.name < b.layout.name ? -1 : 1));
      store.stepwise ||= removes && (destroys || jsFields.length > 0);
    }
    return true;
  }
}

export const replaced = ({ name }: Layout): Error =>
  failure(
    'COMPONENT_NAME_CONFLICT',
    `redefine() has given "${name}" other fields; use the new definition, and new queries and kernels`,
  );
