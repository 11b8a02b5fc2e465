// Transforms a module that Node is about to run. A loader such as tsx may have compiled it already, and then the
// lines that its author wrote are known only from its inline source map.
import { pathToFileURL } from 'node:url';
import { transformCompiled } from './compiled-source.js';

const MAP_COMMENT = /\/\/# sourceMappingURL=(\S+)\s*$/;
const INLINE_MAP = /^data:application\/json;(?:charset=utf-8;)?base64,(.*)/;

function withInlineMap(code: string, map: object): string {
  const base64 = Buffer.from(JSON.stringify(map)).toString('base64');
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${base64}\n`;
}

export function transformForNode(source: string, path: string): string {
  const comment = MAP_COMMENT.exec(source);
  const base64 = comment?.[1].match(INLINE_MAP)?.[1];
  const inputMap = base64 && Buffer.from(base64, 'base64').toString();
  const code = comment ? source.slice(0, comment.index) : source;
  const result = transformCompiled(code, path, inputMap, pathToFileURL(path).href);
  if (!result) return source;
  // No line has moved, so a map that is in a file of its own still serves.
  if (comment && !inputMap) return `${result.code}\n${comment[0]}`;
  return withInlineMap(result.code, result.map);
}
