// Gives the package's inner properties short names in dist/. A user's minifier cannot, since it does not know which
// names only the package sees.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRIES } from './entries.js';
import { filesIn } from './files.js';
import { findNeighbours } from './neighbours.js';
import { ROOT } from './programs.js';

/** The commonest letters of minified JavaScript come first, for gzip. */
const LETTERS = 'tersoniahlucdfpmgwbvkOIAENMSCTRPUFLBDqVWGYHJZKQXj';

/** The plain objects in these files are made or read by other code: a compiler's decorators, or a user's saves. */
const FOREIGN = /js\/(scene\/decorators|manager\/(write|entity|components|format))\.ts$/;

function visitAll(ts, node, visit) {
  if (visit(node) !== false) ts.forEachChild(node, (child) => visitAll(ts, child, visit));
}

/** The names of the members of every type that an entry exports, and of every type that those mention. */
function publicNames(ts, program) {
  const checker = program.getTypeChecker();
  const names = new Set();
  const reached = new Set();
  const reach = (symbol) => {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) {
      if (declaration.parent && !declaration.getSourceFile().isDeclarationFile) reached.add(declaration);
    }
  };
  // A private member keeps its name, which a user's subclass might otherwise meet, but its type is not public.
  const isInside = (node, { name, parent } = node) =>
    ts.isBlock(node) ||
    (name && ts.isPrivateIdentifier(name)) ||
    ((parent.initializer === node || parent.expression === node) &&
      parent.type &&
      !ts.isConstTypeReference(parent.type)) ||
    (parent.name !== node && ts.getCombinedModifierFlags(parent) & ts.ModifierFlags.Private) ||
    (ts.isConstructorDeclaration(node) && ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'hidden'));
  for (const { name } of ENTRIES) {
    const entry = checker.getSymbolAtLocation(program.getSourceFile(join(ROOT, `js/${name}.ts`)));
    for (const symbol of entry ? checker.getExportsOfModule(entry) : []) {
      names.add(symbol.name);
      reach(symbol);
    }
  }
  for (const declaration of reached) {
    visitAll(ts, declaration, (node) => {
      if (isInside(node)) return false;
      if (!ts.isIdentifier(node)) return;
      const { parent } = node;
      if (parent.name !== node) reach(checker.getSymbolAtLocation(node));
      else if (!ts.isParameter(parent) || ts.isParameterPropertyDeclaration(parent, parent.parent))
        names.add(node.text);
    });
  }
  return names;
}

/** The declarations of the property that an identifier names. Undefined if it names none. */
function declarationsOf(ts, checker, node) {
  const { parent, text } = node;
  const of = (type) => {
    const members = type?.isUnion() ? type.types : [type];
    return members.flatMap((member) => member?.getProperty(text)?.declarations ?? []);
  };
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent)) {
    const isKey = (parent.propertyName ?? parent.name) === node && !parent.dotDotDotToken;
    return isKey ? of(checker.getTypeAtLocation(parent.parent)) : undefined;
  }
  if (parent.name !== node) return undefined;
  if (ts.isPropertyAccessExpression(parent)) return checker.getSymbolAtLocation(node)?.declarations ?? [];
  if (ts.isObjectLiteralExpression(parent.parent)) return [parent, ...of(checker.getContextualType(parent.parent))];
  const isMember = ts.isClassElement(parent) || ts.isTypeElement(parent);
  return isMember || ts.isParameterPropertyDeclaration(parent, parent.parent) ? [parent] : undefined;
}

/**
 * The names that are safe to change, commonest first. Such a name is not public, is never written as a string, and at
 * each use belongs to a type of ours. That leaves out the platform's names, and the keys of a save or any other plain
 * object. Some code must also read it, or else it is written for another's eyes, as the imports of wasm are.
 */
function innerNames(ts, program) {
  const checker = program.getTypeChecker();
  const kept = publicNames(ts, program);
  // The language calls some methods by itself, such as an iterator's `next`.
  for (const file of program
    .getSourceFiles()
    .filter(({ fileName }) => /lib\.es\d*(\.(core|iterable|collection))?\.d\.ts$/.test(fileName))) {
    visitAll(ts, file, (node) => void (ts.isMethodSignature(node) && kept.add(node.name.text)));
  }
  const reads = new Map();
  const made = new Set();
  const isOurs = (node) => !node.getSourceFile().isDeclarationFile && !ts.isIndexSignatureDeclaration(node);
  for (const file of program.getSourceFiles().filter(isOurs)) {
    visitAll(ts, file, (node) => {
      if (ts.isStringLiteralLike(node)) kept.add(node.text);
      const declarations = ts.isIdentifier(node) ? declarationsOf(ts, checker, node) : undefined;
      if (!declarations || declarations.some(ts.isEnumMember)) return;
      if (declarations.length === 0 || !declarations.every(isOurs)) kept.add(node.text);
      if (declarations.includes(node.parent) && !ts.isClassElement(node.parent) && FOREIGN.test(file.fileName))
        kept.add(node.text);
      if (!declarations.includes(node.parent)) reads.set(node.text, (reads.get(node.text) ?? 0) + 1);
      else if (!ts.isTypeElement(node.parent)) made.add(node.text);
    });
  }
  const names = [...reads.keys()].filter((name) => made.has(name) && !kept.has(name) && name.length > 2);
  return { names: names.sort((a, b) => reads.get(b) - reads.get(a)), taken: new Set([...kept, ...reads.keys()]) };
}

/** Gives each name the first short one that no name which it may meet has. A loose name may meet any other. */
function shareOut(short, names, { groups, loose }) {
  const given = new Map();
  for (const name of names) {
    const met = loose.has(name) ? names : [...loose, ...groups.filter((group) => group.includes(name)).flat()];
    const used = new Set(met.map((other) => given.get(other)));
    given.set(
      name,
      short.find((each) => !used.has(each)),
    );
  }
  return Object.fromEntries(given);
}

/** Rewrites the JavaScript in these folders, which have been compiled from the project's source. */
export function shortenNames(ts, esbuild, folders) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const program = ts.createProgram(fileNames, options);
  const { names, taken } = innerNames(ts, program);
  const short = ['', ...LETTERS]
    .flatMap((first) => [...LETTERS].map((last) => first + last))
    .filter((name) => !taken.has(name));
  const mangleCache = shareOut(short, names, findNeighbours(ts, program));
  const mangleProps = new RegExp(`^(${names.join('|')})$`);
  for (const file of folders.flatMap((folder) => filesIn(folder, /(?<!script)\.js$/))) {
    const path = join(ROOT, file);
    writeFileSync(path, esbuild.transformSync(readFileSync(path, 'utf8'), { mangleProps, mangleCache }).code);
  }
}
