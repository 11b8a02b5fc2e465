// Transforms text that another tool may have compiled already, and joins that tool's source map to its own.
import remapping from '@jridgewell/remapping';
import { originalLines } from './original-lines.js';
import { displayName, loadTransform } from './source.js';

/**
 * Undefined if the text has no marked function. `inputMap` is the other tool's, in JSON. Without one, the map that this
 * gives calls the file `sourceName`.
 */
export function transformCompiled(
  code: string,
  path: string,
  inputMap: string | undefined,
  sourceName: string,
): { code: string; map: object } | undefined {
  const originalLine = inputMap ? originalLines(inputMap, path) : undefined;
  const result = loadTransform().transform(code, displayName(path), originalLine);
  if (!result) return undefined;
  const map = inputMap
    ? remapping([result.map.toString(), inputMap], () => null)
    : { ...result.map, sources: [sourceName] };
  return { code: result.code, map };
}
