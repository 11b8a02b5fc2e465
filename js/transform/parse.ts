// Parses a file in the language that its name says, and gives Babel's path of the program.
import { type ParseError, type ParserPlugin, parse } from '@babel/parser';
import { Hub, NodePath } from '@babel/traverse';
import type { File, Program } from '@babel/types';
import type { Source } from './source.js';

/** In TypeScript without JSX, `<T>x` is a cast. In JavaScript, `a < b > (c)` is two comparisons. */
function languageOf(file: string): ParserPlugin[] {
  const extension = /\.(\w+)$/.exec(file)?.[1] ?? '';
  if (['js', 'jsx', 'mjs', 'cjs'].includes(extension)) return ['jsx'];
  return extension === 'tsx' ? ['typescript', 'jsx'] : ['typescript'];
}

function parseFile(code: string, file: string): File {
  const parseWith = (decorators: ParserPlugin) =>
    parse(code, {
      sourceType: 'unambiguous',
      plugins: [...languageOf(file), decorators, 'decoratorAutoAccessors', 'deprecatedImportAssert'],
      allowReturnOutsideFunction: true,
      allowUndeclaredExports: true,
      attachComment: false,
    });
  // Only TypeScript's older decorators may stand on a parameter, and only the standard ones after `export`.
  try {
    return parseWith('decorators');
  } catch (error) {
    if ((error as ParseError).reasonCode !== 'UnsupportedParameterDecorator') throw error;
    return parseWith('decorators-legacy');
  }
}

export function parseProgram(code: string, source: Source): NodePath<Program> {
  let tree: File;
  try {
    tree = parseFile(code, source.file);
  } catch (error) {
    if (!(error instanceof SyntaxError && 'loc' in error)) throw error;
    // The parser ends its message with the line and the column.
    const problem = error.message.replace(/\.? \(\d+:\d+\)$/, '');
    throw source.refuseAt(error.loc as { line: number; column: number }, `cannot parse the file: ${problem}`);
  }
  const hub = new Hub();
  // The scopes find one error that the parser lets by: a name that is both imported, as a type, and declared.
  hub.buildError = (node, problem) => source.refuse(node, `cannot parse the file: ${problem}; rename one of them`);
  return NodePath.get({ hub, parentPath: null, parent: tree, container: tree, key: 'program' }).setContext();
}
