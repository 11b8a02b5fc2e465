import { identityOf } from '../schema/hash.js';

/** An object whose state is private. Test libraries would see no difference between two of them, but for this tag. */
export class Opaque {
  /** @hidden */
  get [Symbol.toStringTag](): string {
    return identityOf(this);
  }
}
