import { Reserved } from '../../../wasm/abi.js';
import { failure } from '../../base/errors.js';
import type { Layout } from '../../schema/layout.js';
import { Listeners } from './hooks.js';

/** Is told when a component gains or loses a hook. */
interface HookObserver {
  hooksChanged(record: ComponentRecord): void;
}

/** All that the shim knows about one component in one world. */
export class ComponentRecord {
  /** What C knows it by, once it has been defined. Unlike its id in the registry, this is never given to another. */
  number: number = Reserved.COMPONENT_UNKNOWN;
  /** Whether it is registered and C has its definition, so that it can be written. */
  defined = false;
  /** Set once `redefine` has given its name to a component with other fields. */
  replaced = false;
  /** The latest pass over some parts that staged it, which is how a call that repeats it is noticed. */
  stagedIn = 0;
  readonly onAdd: Listeners;
  readonly onRemove: Listeners;
  /** What views/ keeps for reuse by `each` and by `chunks`. */
  readonly idleRings: object[] = [];
  readonly columnViews: object[] = [];

  constructor(
    /** `redefine` may put another definition with the same fields here. */
    public layout: Layout,
    observer: HookObserver,
  ) {
    const changed = (): void => observer.hooksChanged(this);
    this.onAdd = new Listeners(changed);
    this.onRemove = new Listeners(changed);
  }

  /** Whether adding it takes more than a call to C. */
  get needsJsWork(): boolean {
    return this.layout.jsFields.length > 0 || this.onAdd.size > 0;
  }
}

export const replaced = ({ name }: Layout): Error =>
  failure(
    'COMPONENT_NAME_CONFLICT',
    `redefine() has given "${name}" other fields, so this definition of it is out of date; ` +
      'use the new definition, and make your queries and kernels again from it',
  );
