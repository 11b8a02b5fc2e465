// The part of a watcher's baseline that C cannot compare: registered objects, data fields and attachments.
import { isObject } from '../base/errors.js';
import { fingerprint, sameItems } from '../base/fingerprint.js';
import type { Internals } from '../core/internal.js';
import type { Layout } from '../schema/layout.js';
import type { Filter } from '../schema/terms.js';

/** The fingerprints of an entity that has no object, and no JavaScript value that is watched. */
const NOTHING = [null];

/** A value that many entities share is hashed once. The function is good until the world next changes. */
function fingerprinter(idOfObject: (object: object) => number | undefined): (value: unknown) => unknown {
  const known = new Map<object, unknown>();
  return (value) => {
    if (!isObject(value)) return value;
    if (!known.has(value)) known.set(value, fingerprint(value, idOfObject));
    return known.get(value);
  };
}

export class JsBaseline {
  /** By id: the entity's object, and then a fingerprint of each JavaScript value. One with `NOTHING` is left out. */
  private readonly fingerprints = new Map<number, unknown[]>();
  /** The watched components that have JavaScript values. */
  private readonly layouts: readonly Layout[];
  /** The world's counter at the last update. */
  private resets = 0;

  constructor(
    private readonly world: Internals,
    private readonly filter: Filter,
  ) {
    this.layouts = filter.bare.filter(({ jsFields }) => jsFields.length > 0);
  }

  /** Returns the matching entities, other than the added, whose object or JavaScript values have changed. */
  update(added: Uint32Array, removed: Uint32Array): number[] {
    const { world, fingerprints, layouts } = this;
    const wasReset = this.resets !== world.counters.resets;
    this.resets = world.counters.resets;
    if (layouts.length === 0 && fingerprints.size === 0 && world.objectCount === 0) return [];

    const fingerprintOf = fingerprinter(world.objectIdFinder());
    for (const id of removed) fingerprints.delete(id);
    for (const id of added) this.updateEntity(id, fingerprintOf);
    // Only a reset can give an id another object.
    if (layouts.length === 0 && !wasReset) return [];
    return Array.from(world.listIds(this.filter)).filter((id) => this.updateEntity(id, fingerprintOf));
  }

  /** Returns whether it has changed. */
  private updateEntity(id: number, fingerprintOf: (value: unknown) => unknown): boolean {
    const { world, fingerprints } = this;
    const now: unknown[] = [world.objectOf(id)];
    for (const layout of this.layouts) {
      const values = world.jsValuesOf(id, layout);
      for (const { kind, index } of layout.jsFields) {
        now.push(kind === 'data' ? fingerprintOf(values[index]) : values[index]);
      }
    }
    if (sameItems(now, fingerprints.get(id) ?? NOTHING)) return false;
    fingerprints.set(id, now);
    return true;
  }
}
