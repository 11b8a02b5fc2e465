// Reads a module's ABI from clang's dumps of its exports.c. src/core/abi.h has the marks that this looks for.
// Run with the path of a syntax tree, it writes the exports beside it, as a graph for wasm-metadce.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const childrenOf = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const isShared = (node) => childrenOf(node, 'AnnotateAttr').length > 0;
const declarationsIn = (tree) => JSON.parse(readFileSync(tree, 'utf8')).inner;

function callsOf(declarations) {
  return declarations
    .filter((node) => childrenOf(node, 'WebAssemblyExportNameAttr').length > 0)
    .map((node) => ({
      name: node.name.replace(/^(call|change|link)_/, ''),
      changes: node.name.startsWith('change_'),
      links: node.name.startsWith('link_'),
      result: node.type.qualType.replace(/ ?\(.*/, ''),
      parameters: childrenOf(node, 'ParmVarDecl').map(({ name, type }) => ({ name, type: type.qualType })),
    }));
}

function constantOf(node) {
  return node.kind === 'ConstantExpr' ? Number(node.value) : (node.inner ?? []).map(constantOf).find(Number.isInteger);
}

/** An enum has no name of its own, so it takes that of the typedef which follows it. */
function enumsOf(declarations) {
  return declarations.flatMap((node, i) => {
    if (node.kind !== 'EnumDecl' || !isShared(node)) return [];
    let value = -1;
    const members = childrenOf(node, 'EnumConstantDecl').map((member) => {
      value = constantOf(member) ?? value + 1;
      return { name: member.name, value };
    });
    return { name: declarations[i + 1].name, members };
  });
}

function recordsOf(declarations, layouts) {
  return declarations
    .filter((node) => node.kind === 'RecordDecl' && isShared(node))
    .map(({ name, tagUsed }) => {
      const [, body, bytes] = layouts.match(new RegExp(`0 \\| ${tagUsed} ${name}\\n(.*?)\\[sizeof=(\\d+)`, 's'));
      // Members of members are indented further.
      const members = [...body.matchAll(/(\d+) \| {3}(\S.*) (\w+)$/gm)];
      return {
        name,
        bytes: Number(bytes),
        members: members.map(([, offset, type, member]) => ({ name: member, type, offset: Number(offset) })),
      };
    });
}

/** The module's exported functions, and the enums and records that are marked SHARED. */
export function readAbi(tree, layouts) {
  const declarations = declarationsIn(tree);
  return {
    calls: callsOf(declarations),
    enums: enumsOf(declarations),
    records: recordsOf(declarations, readFileSync(layouts, 'utf8')),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const tree = process.argv[2];
  const roots = callsOf(declarationsIn(tree)).map(({ name }) => ({ name, export: name, root: true }));
  writeFileSync(`${tree}.roots`, JSON.stringify(roots));
}
