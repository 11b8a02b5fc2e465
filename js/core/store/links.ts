import { Reaction } from '../../../wasm/abi.js';
import type { Layout } from '../schema/layout.js';

/** What the shim knows about a world's refs that remove or destroy. */
export class Links<Owner extends { readonly layout: Layout }> {
  /** The records of the components that have one, by name. A hook may define another, so the list is replaced. */
  owners: readonly Owner[] = [];
  /** Whether the shim has to take each step of a cascade, even with no hooks. src/core/destroy.h says why. */
  stepwise = false;

  /** For each component that C is given. */
  note(owner: Owner): void {
    const { columns, held } = owner.layout;
    const has = (wanted: Reaction): boolean => columns.some(({ reaction }) => reaction === wanted);
    const [removes, destroys] = [has(Reaction.REMOVE), has(Reaction.DESTROY)];
    if (!(removes || destroys) || this.owners.includes(owner)) return;
    this.owners = [...this.owners, owner].sort((a, b) => (a.layout.name < b.layout.name ? -1 : 1));
    this.stepwise ||= removes && (destroys || held.length > 0);
  }
}
