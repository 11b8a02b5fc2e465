import { isContainer } from '../base/data.js';
import { entriesOf } from './contents.js';
import { MAX_TEXT_LENGTH } from './format.js';
import { preview } from './safe-values.js';

/** The most values in some data that can be edited as JSON. */
const MAX_JSON_VALUES = 200;

/**
 * Small data as JSON. Undefined unless parsing that would give the same data again, so nothing in it may be shared, be
 * an instance or be `isOpaque`.
 */
export function exactJson(value: unknown, isOpaque: (object: object) => boolean): string | undefined {
  const seen = new Set<object>();
  let valuesLeft = MAX_JSON_VALUES;
  const write = (item: unknown): string | undefined => {
    if (valuesLeft === 0) return undefined;
    valuesLeft--;
    if (typeof item === 'string') return item.length > MAX_TEXT_LENGTH ? undefined : JSON.stringify(item);
    if (item === null || typeof item === 'boolean' || Number.isFinite(item)) return preview(item);
    if (!isContainer(item) || isOpaque(item) || seen.has(item)) return undefined;
    seen.add(item);
    const texts: string[] = [];
    for (const { key, property } of entriesOf(item, valuesLeft)) {
      const text = write(property.value);
      if (text === undefined) return undefined;
      texts.push(Array.isArray(item) ? text : `${JSON.stringify(key)}: ${text}`);
    }
    if (!Array.isArray(item)) return `{${texts.join(', ')}}`;
    const hasNamedKeys = Object.keys(item).length !== item.length;
    return hasNamedKeys ? undefined : `[${texts.join(', ')}]`;
  };
  return write(value);
}
