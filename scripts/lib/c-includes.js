// The rules for includes in src/. .dependency-cruiser.js has those for imports in js/.
import { execFileSync } from 'node:child_process';
import { normalize } from 'node:path';
import { filesIn } from './files.js';
import { C_FLAGS } from './native.js';
import { ROOT } from './programs.js';
import { step } from './setup.js';

/** Every module may include from itself and from the core. These may include from others too. */
const ALSO_USES = { net: ['watch'] };

const moduleOf = (file) => file.split('/')[1];
const mayInclude = (file, header) =>
  ['core', moduleOf(file), ...(ALSO_USES[moduleOf(file)] ?? [])].includes(moduleOf(header));

/** A .c file and its header count as one. */
const unitOf = (file) => file.slice(0, -'.c'.length);

/** The project's headers that a file includes, directly or not. clang prints them as a rule for make. */
function headersOf(file) {
  const flags = [...C_FLAGS, '--target=wasm32', '-ffreestanding', '-w', '-MM'];
  const rule = execFileSync('clang', [...flags, file], { cwd: ROOT, encoding: 'utf8' });
  return rule
    .split(/\s+/)
    .filter((word) => word.endsWith('.h'))
    .map(normalize);
}

/** Exits if a file includes from a module that it may not use, or if includes form a cycle. */
export function checkIncludes() {
  const includes = filesIn('src', /\.[ch]$/).flatMap((file) => headersOf(file).map((header) => ({ file, header })));
  const forbidden = includes.filter(({ file, header }) => !mayInclude(file, header));
  for (const { file, header } of forbidden)
    console.error(`${file} includes ${header}, from a module that it may not use.`);
  if (forbidden.length > 0) process.exit(1);

  // tsort fails on a cycle, and lists its members.
  const input = includes.map(({ file, header }) => `${unitOf(file)} ${unitOf(header)}\n`).join('');
  step('tsort', [], { input, stdio: ['pipe', 'ignore', 'inherit'] });
}
