// Rewrites the text of a file, so that each function that says 'use kernel' carries its syntax. No line changes its number.
import type { NodePath } from '@babel/traverse';
import type { Directive, Node } from '@babel/types';
import MagicString, { type SourceMap } from 'magic-string';
import { findMarks, type MarkedDeclaration, type MarkedExpression } from './marks.js';
import { parseProgram } from './parse.js';
import { DIRECTIVE, type OriginalLine, Source } from './source.js';

export interface Transformed {
  readonly code: string;
  readonly map: SourceMap;
}

const startOf = (node: Node) => node.start as number;
const endOf = (node: Node) => node.end as number;

function removeDirective(text: MagicString, { node, key }: NodePath<Directive>): void {
  // A directive before this one may have no semicolon, and must not run on into the next statement.
  const replacement = key === 0 ? '' : ';';
  const lineBreaks = text.original.slice(startOf(node), endOf(node)).replace(/[^\r\n]/g, '');
  text.update(startOf(node), endOf(node), replacement + lineBreaks);
}

/** A `(` or a `[` on the next line cannot continue an arrow function, but it would continue the call around one. */
function needsSemicolon(path: NodePath): boolean {
  const statement = path.findParent((parent) => parent.isStatement() || parent.parent.type === 'ClassBody');
  return statement !== null && statement.key !== 'init' && endOf(statement.node) === endOf(path.node);
}

function wrapExpression(text: MagicString, { path, callee, properties }: MarkedExpression): void {
  // Without parentheses, `new` would take the callee for its class.
  const [open, close] = path.key === 'callee' ? ['(', ')'] : [' ', needsSemicolon(path) ? ';' : ''];
  text.appendRight(startOf(path.node), `${open}/* @__PURE__ */ ${callee}(`);
  text.prependLeft(endOf(path.node), `, ${properties})${close}`);
}

function attachToDeclaration(text: MagicString, { path, newName, assignment, insertions }: MarkedDeclaration): void {
  if (newName) text.appendLeft(startOf(path.node) + 'function'.length, ` ${newName}`);
  for (const { side, statement } of insertions) {
    if (side === 'before') text.appendLeft(startOf(statement.node), `${assignment} `);
    else text.appendLeft(endOf(statement.node), ` ${assignment}`);
  }
}

/**
 * Gives undefined if the file has no marked function. Throws a `BuildError` for what a body cannot have.
 * `file` chooses the language, and is the name that messages will show.
 */
export function transform(code: string, file: string, originalLine?: OriginalLine): Transformed | undefined {
  if (!code.includes(DIRECTIVE)) return undefined;
  const source = new Source(file, originalLine);
  const { directives, expressions, declarations } = findMarks(parseProgram(code, source), source);
  if (directives.length === 0) return undefined;

  const text = new MagicString(code);
  for (const directive of directives) removeDirective(text, directive);
  for (const expression of expressions) wrapExpression(text, expression);
  for (const declaration of declarations) attachToDeclaration(text, declaration);
  const map = text.generateMap({ source: source.file, includeContent: true, hires: 'boundary' });
  return { code: text.toString(), map };
}
