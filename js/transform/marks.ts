// Finds the marked functions of a file, and decides what is added for each. It changes nothing: transform.ts applies the
// result to text, and mark-tree.ts to Babel's tree.
import type { NodePath } from '@babel/traverse';
import type * as t from '@babel/types';
import { SYNTAX_KEY } from '../base/syntax.js';
import { isGlobal } from './bindings.js';
import { describeFunction, toCode } from './describe.js';
import { type Insertion, insertionsFor } from './insertions.js';
import { REFUSALS } from './refusals.js';
import { DIRECTIVE, type Source } from './source.js';
import { plainString, withWrappers } from './wrappers.js';

/** It becomes `callee(function, properties)`, which gives the function, and which a bundler may drop if that is unused. */
export interface MarkedExpression {
  readonly path: NodePath<t.Function>;
  readonly callee: string;
  readonly properties: string;
}

/**
 * It may be used before its line, so it stays a declaration, and a statement that runs before any use attaches the
 * syntax. That is a plain assignment, which Rollup and Terser drop with a function that is unused.
 */
export interface MarkedDeclaration {
  readonly path: NodePath<t.FunctionDeclaration>;
  /** For `export default function () {}`, which has to be given one. */
  readonly newName?: string;
  readonly assignment: string;
  readonly insertions: readonly Insertion[];
}

export interface Marks {
  /** To be taken out, so that a second run finds nothing. */
  readonly directives: NodePath<t.Directive>[];
  readonly expressions: MarkedExpression[];
  readonly declarations: MarkedDeclaration[];
}

const MISPLACED = `'${DIRECTIVE}' has no effect here; make it the first statement of a function, in quotes and with a semicolon`;
const IN_METHOD = `a method cannot say '${DIRECTIVE}'; use a function, or a property that holds an arrow function`;

/** The name that JavaScript gives a function with none, from where it stands. An argument of a call would get none. */
function inferredName(path: NodePath<t.Function>): string | undefined {
  if (path.node.type === 'FunctionExpression' && path.node.id) return undefined;
  const { parent } = withWrappers(path);
  const nameOf = (node: t.Node) => (node.type === 'Identifier' ? node.name : plainString(node));
  switch (parent.type) {
    case 'VariableDeclarator':
      return nameOf(parent.id);
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return nameOf(parent.left);
    case 'ObjectProperty':
    case 'ClassProperty':
      return parent.computed ? undefined : nameOf(parent.key);
    case 'ClassPrivateProperty':
      return `#${parent.key.id.name}`;
    case 'ExportDefaultDeclaration':
      return 'default';
    default:
      return undefined;
  }
}

function markExpression(path: NodePath<t.Function>, source: Source): MarkedExpression {
  const name = inferredName(path);
  const syntax = `${toCode(SYNTAX_KEY)}: { value: ${describeFunction(path, source)} }`;
  return {
    path,
    callee: isGlobal(path, 'Object') ? 'Object.defineProperties' : 'globalThis.Object.defineProperties',
    properties: name === undefined ? `{ ${syntax} }` : `{ name: { value: ${toCode(name)} }, ${syntax} }`,
  };
}

/** Of several declarations of one name the last wins, and it would be given the syntax of another. */
function isDeclaredTwice(path: NodePath<t.FunctionDeclaration>, name: string): boolean {
  const binding = path.parentPath.scope.getBinding(name);
  const declarations = binding ? [binding.path, ...binding.constantViolations] : [];
  return declarations.some((other) => other.isFunctionDeclaration() && other.node !== path.node);
}

function markDeclaration(path: NodePath<t.FunctionDeclaration>, source: Source): MarkedDeclaration {
  const statement = path.parentPath.isExportDeclaration() ? path.parentPath : path;
  if (!statement.inList) throw source.refuse(path.node, REFUSALS.bareFunction);
  const { id } = path.node;
  if (id && isDeclaredTwice(path, id.name)) throw source.refuse(id, REFUSALS.redeclared(id.name));
  const name = id?.name ?? path.scope.generateUid('default');
  return {
    path,
    newName: id ? undefined : name,
    assignment: `${name}[${toCode(SYNTAX_KEY)}] = ${describeFunction(path, source)};`,
    insertions: insertionsFor(statement, name),
  };
}

/** Whether a statement starts with the string. With no semicolon, it may have run on into the next line. */
function startsStatement(path: NodePath): boolean {
  const statement = path.findParent((parent) => parent.isStatement());
  if (!statement?.isExpressionStatement()) return false;
  return statement.node.start === path.node.start || withWrappers(path).parent === statement.node;
}

export function findMarks(program: NodePath<t.Program>, source: Source): Marks {
  const marks: Marks = { directives: [], expressions: [], declarations: [] };
  const roots: NodePath<t.Function>[] = [];
  const checkString = (path: NodePath) => {
    if (plainString(path.node) === DIRECTIVE && startsStatement(path)) throw source.refuse(path.node, MISPLACED);
  };
  program.traverse({
    StringLiteral: checkString,
    TemplateLiteral: checkString,
    Function(path) {
      const { body } = path.node;
      if (body.type !== 'BlockStatement' || !body.directives.some(({ value }) => value.value === DIRECTIVE)) return;
      // A function inside a marked one is a part of its tree.
      if (roots.some((root) => path.isDescendant(root))) return;
      if (path.isMethod()) throw source.refuse(path.node, IN_METHOD);
      roots.push(path);
    },
    Directive(path) {
      if (path.node.value.value !== DIRECTIVE) return;
      if (!path.parentPath.parentPath?.isFunction()) throw source.refuse(path.node, MISPLACED);
      marks.directives.push(path);
    },
  });
  for (const path of roots) {
    if (path.isFunctionDeclaration()) marks.declarations.push(markDeclaration(path, source));
    else marks.expressions.push(markExpression(path, source));
  }
  return marks;
}
