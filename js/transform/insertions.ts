// Where to attach the syntax of a function's declaration, which is hoisted, so that it is there before any use.
import type { NodePath } from '@babel/traverse';
import type { SwitchStatement } from '@babel/types';

export interface Insertion {
  readonly side: 'before' | 'after';
  readonly statement: NodePath;
}

/** True only where that is sure. */
function callsNothing(statement: NodePath): boolean {
  if (statement.isExportNamedDeclaration()) {
    return !statement.node.declaration || callsNothing(statement.get('declaration') as NodePath);
  }
  if (statement.isVariableDeclaration()) {
    const { declarations } = statement.node;
    return declarations.every(({ id, init }) => id.type === 'Identifier' && (!init || statement.scope.isPure(init)));
  }
  return (
    statement.isImportDeclaration() ||
    statement.isFunctionDeclaration() ||
    statement.isTSDeclareFunction() ||
    statement.isTSInterfaceDeclaration() ||
    statement.isTSTypeAliasDeclaration()
  );
}

const before = (statement: NodePath): Insertion => ({ side: 'before', statement });

/** `declaration` is a statement in a list, with its `export` if it has one. */
export function insertionsFor(declaration: NodePath, name: string): Insertion[] {
  const block = declaration.parentPath as NodePath;
  // Rolldown drops an unused function only if the assignment comes after it. In a file of helpers, it can.
  if (block.isProgram() && declaration.getAllPrevSiblings().every(callsNothing)) {
    return [{ side: 'after', statement: declaration }];
  }
  // A switch can be entered at any case. But esbuild makes its function a `let` of one case, so the others must not name
  // it unless the author's code does.
  if (block.isSwitchCase() && block.scope.getBinding(name)?.referencePaths.some((use) => !use.isDescendant(block))) {
    const cases = (block.parentPath as NodePath<SwitchStatement>).get('cases');
    return cases.flatMap((switchCase) => switchCase.get('consequent').slice(0, 1)).map(before);
  }
  return [before(declaration.getSibling(0))];
}
