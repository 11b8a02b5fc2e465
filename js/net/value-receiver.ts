// Reads the JSON values of a sender's messages, and keeps the objects that shared-table.ts has given keys to.
import { isPlainObject, type PlainObject } from '../base/data.js';
import { DataDecoder, decodeElements } from '../base/data-decoder.js';
import { kindOf, TYPED_ARRAY_CLASSES, type TypedArray } from '../base/data-kinds.js';
import { DocumentPath } from '../base/document-path.js';
import { isObject } from '../base/errors.js';
import type { Layout } from '../schema/layout.js';
import { readUntrusted } from './envelope.js';
import { type DecodedValue, decodeFieldValues } from './field-values.js';

/** Values that have been checked. Nothing has changed until `accept`, which returns them for `writeValues`. */
export interface IncomingValues {
  accept(): DecodedValue[];
}

type Change = () => void;

/** Returns the function that gives an entry new contents. */
function readChange(target: object | undefined, contents: unknown, path: DocumentPath): Change {
  const kind = isObject(contents) ? kindOf(contents) : undefined;
  if (!target || !kind || kind !== kindOf(target) || ArrayBuffer.isView(target)) {
    throw path.error('the change does not fit its entry');
  }
  if (target instanceof Date) return () => target.setTime((contents as Date).getTime());
  return () => {
    if (isPlainObject(target)) for (const key of Object.keys(target)) delete target[key];
    kind.fill(target, kind.read(contents as object));
  };
}

function readStretch(target: object | undefined, start: unknown, json: unknown, path: DocumentPath): Change {
  const type = TYPED_ARRAY_CLASSES.get(target && kindOf(target)?.name);
  if (!type) throw path.error('the stretch is of no typed array');
  const array = target as TypedArray;
  const elements = decodeElements(type, json, path);
  const offset = path.integer(start, 0, array.length - elements.length, 'start');
  return () => array.set(elements, offset);
}

export class ValueReceiver {
  private entries = new Map<unknown, object>();

  constructor(
    private readonly call: string,
    private readonly layouts: readonly Layout[],
  ) {}

  read(values: readonly unknown[], isFull: boolean): IncomingValues {
    return readUntrusted(this.call, () => {
      const entries = isFull ? new Map<unknown, object>() : this.entries;
      const hasTable = isPlainObject(values[0]);
      const { shared = {}, changed = [], stretches = [], dropped = [] } = hasTable ? (values[0] as PlainObject) : {};
      const path = DocumentPath.reading(this.call);
      const decoder = new DataDecoder(path, { shared, known: (key) => entries.get(key) });

      const changes: Change[] = [];
      for (const key of path.array(dropped)) changes.push(() => entries.delete(key));
      for (const id of Object.keys(path.object(shared)).map(Number)) {
        const entry = decoder.decode({ $: 'shared', id }) as object;
        changes.push(() => entries.set(id, entry));
      }
      for (const change of path.array(changed)) {
        const [key, json] = path.array(change);
        changes.push(readChange(entries.get(key), decoder.decode(json), path));
      }
      for (const stretch of path.array(stretches)) {
        const [key, start, json] = path.array(stretch);
        changes.push(readStretch(entries.get(key), start, json, path));
      }
      const decoded = decodeFieldValues(this.layouts, hasTable ? values.slice(1) : values, decoder, path);

      const accept = (): DecodedValue[] => {
        this.entries = entries;
        for (const change of changes) change();
        return decoded;
      };
      return { accept };
    });
  }

  clear(): void {
    this.entries = new Map();
  }
}
