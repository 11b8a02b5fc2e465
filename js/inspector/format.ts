// Strings, counts and ids as the panel writes and reads them.
import { isId } from '../base/ids.js';

/** The most characters of a user's string that a line shows. */
export const MAX_TEXT_LENGTH = 200;

export function shorten(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatBytes(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.round(bytes / 2 ** 10)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** The id that some text such as "12" or "#12" gives. */
export function parseId(text: string): number | undefined {
  const id = Number(/^\s*#?(\d+)\s*$/.exec(text)?.[1]);
  return isId(id) ? id : undefined;
}
