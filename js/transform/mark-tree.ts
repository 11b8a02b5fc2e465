// Does to Babel's tree what transform.ts does to text. It loads no parser, since Babel brings its own.
import type * as babel from '@babel/core';
import type { NodePath } from '@babel/traverse';
import type { Expression, Program } from '@babel/types';
import { findMarks } from './marks.js';
import { type OriginalLine, Source } from './source.js';

/** What this uses of the object that Babel gives a plugin. */
type BabelApi = Pick<typeof babel, 'template' | 'types'>;

/** A getter may read `this.#speed`, which the parser refuses outside its class, and then reads all the same. */
const PARSING = { errorRecovery: true };

/**
 * Call it before other plugins have changed the functions. Throws a `BuildError` for what a body cannot have, and has
 * then changed nothing.
 */
export function markTree(api: BabelApi, program: NodePath<Program>, file: string, originalLine?: OriginalLine): void {
  const { template, types } = api;
  const { directives, expressions, declarations } = findMarks(program, new Source(file, originalLine));
  if (directives.length === 0) return;

  for (const directive of directives) directive.remove();
  for (const { path, callee, properties } of expressions) {
    const args = [path.node as Expression, template.expression.ast(properties, PARSING)];
    const call = types.callExpression(template.expression.ast(callee), args);
    path.replaceWith(types.addComment(call, 'leading', ' @__PURE__ '));
  }
  for (const { path, newName, assignment, insertions } of declarations) {
    if (newName) path.node.id = types.identifier(newName);
    for (const { side, statement } of insertions) {
      const added = template.statement.ast(assignment, PARSING);
      if (side === 'before') statement.insertBefore(added);
      else statement.insertAfter(added);
    }
  }
  // Later plugins rename and inline by the scopes' lists of references, which must have those of the getters.
  program.scope.crawl();
}
