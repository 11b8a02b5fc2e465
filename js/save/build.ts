// Puts the entities of a plan into a world.
import { Kind, Reserved } from '../../wasm/abi.js';
import { PartValues } from '../schema/component.js';
import type { Held } from '../store/handles.js';
import { setParent } from '../store/hierarchy.js';
import { checkWritable, placeObject } from '../store/objects.js';
import { makeHeld, writePart } from '../store/parts.js';
import { place } from '../store/spawn.js';
import type { Store } from '../store/store.js';
import type { ObjectCodec } from './format.js';
import type { Plan } from './read.js';

/** By position in the plan: what the caller's code has made. */
export interface Made {
  readonly held: (Held | undefined)[];
  readonly objects: (object | undefined)[];
}

/** Runs every factory and `objects.load`, so that none can fail once the world has begun to change. */
export function make({ entities, positions }: Plan, codec: ObjectCodec | undefined): Made {
  const own = entities.map(({ type, data, objectOf }) => {
    if (type === undefined || objectOf) return undefined;
    const object = codec?.load ? codec.load(data, type) : data;
    checkWritable('load: objects.load', type, object);
    return object as object;
  });
  return {
    objects: entities.map(({ objectOf }, i) => own[objectOf ? (positions.get(objectOf) as number) : i]),
    held: entities.map(({ parts }) => makeHeld(parts)),
  };
}

function withNewRefs({ layout, values }: PartValues, newId: (id: number) => number): PartValues {
  const mapped = layout.fields.map(({ kind, index }) =>
    kind === Kind.REF ? newId(values[index] as number) : values[index],
  );
  return new PartValues(layout, mapped);
}

/** `newId` gives 0 for an id that is not in the plan, and keeps the order. Runs no hooks. */
export function build(store: Store, { entities }: Plan, { held, objects }: Made, newId: (id: number) => number): void {
  for (let i = 0; i < entities.length; i++) {
    const { id, parts, type } = entities[i];
    store.core.wasm.skipTo(newId(id) - 1);
    if (type === undefined) place(store, 'load', parts, held[i], Reserved.TYPE_NONE);
    else placeObject(store, 'load', parts, held[i], type, objects[i] as object);
  }
  // Only now is every target alive.
  for (const { id, parts } of entities) {
    for (const part of parts) {
      if (!part.layout.columns.some((field) => field.kind === Kind.REF)) continue;
      const slot = store.slotOf(newId(id));
      writePart(store, withNewRefs(part, newId), store.columnsAt(slot, part.layout), slot);
    }
  }
  const children = entities.filter(({ parent }) => parent !== 0).sort((a, b) => a.order - b.order);
  for (const { id, parent } of children) setParent(store, newId(id), newId(parent));
}
