// Puts the entities of a plan into a world.

import { isThenable } from '../../base/data.js';
import { warnOnce } from '../../base/errors.js';
import { linkResolver } from '../../base/json-data.js';
import type { JsValues } from '../store/handles.js';
import { setParent } from '../store/hierarchy.js';
import { type Loaded, spawnLoaded } from '../store/load.js';
import { checkLabels, checkObject } from '../store/objects.js';
import { makeJsValues } from '../store/pending-write.js';
import type { Store } from '../store/store.js';
import { batchesOf } from './batches.js';
import type { ObjectCodec } from './format.js';
import type { ParsedSave } from './read.js';

/** What the caller's code has made: by position among the plan's entities, and among its resources. */
export type Made = [
  objects: (object | undefined)[],
  jsValues: (JsValues | undefined)[],
  resources: (JsValues | undefined)[],
];

export function checkWritable(call: string, type: string, object: unknown): void {
  checkObject(call, type, object);
  if (!Object.isExtensible(object)) checkLabels(call, object as object);
}

/** Runs every factory and `objects.load`, so that none can fail once the world has begun to change. */
export function make({ entities, indexOfId, resources }: ParsedSave, codec: ObjectCodec | undefined): Made {
  const own = entities.map(({ type, data, objectOf }) => {
    if (type === undefined || objectOf) return undefined;
    const object = codec?.load ? codec.load(data, type) : data;
    if (isThenable(object)) warnOnce('load: objects.load returned a promise as the object; await before the call');
    checkWritable('load: objects.load', type, object);
    return object as object;
  });
  const objects = entities.map(({ objectOf }, i) => own[objectOf ? indexOfId(objectOf) : i]);
  const copier = linkResolver((id) => objects[indexOfId(id)]);
  return [
    objects,
    entities.map(({ parts }) => makeJsValues(parts, copier)),
    resources.map((part) => makeJsValues([part], copier)),
  ];
}

/** `idAt` gives the id for the entity at a position, which is at most `lastId`. Runs no hooks. */
export function build(
  store: Store,
  { entities, indexOfId }: ParsedSave,
  [objects, jsValues]: Made,
  idAt: (position: number) => number,
  lastId: number,
): void {
  /** 0 for an id that is not in the plan. */
  const newId = (id: number): number => {
    const position = id === 0 ? -1 : indexOfId(id);
    return position < 0 ? 0 : idAt(position);
  };
  // Components are registered in the order that the save first names them, whatever the order of storage.
  const loaded = entities.map(({ parts, type }, i): Loaded => {
    for (const { layout, numbers } of parts) {
      store.define('load', layout);
      for (const { kind, index } of layout.columns)
        if (numbers && kind === 'ref') numbers[index] = newId(numbers[index]);
    }
    return { id: idAt(i), parts, type, jsValues: jsValues[i], object: objects[i] };
  });
  spawnLoaded(store, batchesOf(loaded), lastId);
  const children = entities.filter(({ parent }) => parent !== 0).sort((a, b) => a.order - b.order);
  for (const { id, parent } of children) setParent(store, newId(id), newId(parent));
}
