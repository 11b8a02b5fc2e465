// The last step of build.sh: writes each module's bindings, the shared constants and the fallback as TypeScript.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readAbi } from './lib/abi.js';
import { callsSource, sharedSource } from './lib/bindings.js';

const [from, to] = process.argv.slice(2);
const write = (name, text) => writeFileSync(join(to, name), `// Generated from src/ by build.sh.\n${text}\n`);

const modules = readdirSync(from)
  .filter((file) => file.endsWith('.ast'))
  .map((file) => basename(file, '.ast'))
  .sort();
const abis = modules.map((name) => readAbi(join(from, `${name}.ast`), join(from, `${name}.layouts`)));
for (const [i, name] of modules.entries()) {
  write(`${name}.ts`, callsSource(name, abis[i]));
  write(
    `${name}-base64.d.ts`,
    `/** ${name}.wasm, which scripts/compile.js embeds in dist/. */\nexport declare const ${name.toUpperCase()}_BASE64: string;`,
  );
}
write('abi.ts', sharedSource(abis));

const PATCHES = [
  // wasm2js lets a failed allocation throw through the C code, which expects memory.grow to return -1.
  [
    'var newBuffer = new ArrayBuffer(Math_imul(newPages, 65536));',
    'try { var newBuffer = new ArrayBuffer(newPages * 65536); } catch (error) { return -1; }',
  ],
  // Growing by nothing must also replace the buffer, as it does in WebAssembly.
  ['if ((oldPages < newPages) &&', 'if ((oldPages <= newPages) &&'],
];
let script = readFileSync(join(from, 'scalar.js'), 'utf8');
for (const [found, wanted] of PATCHES) {
  if (!script.includes(found)) throw new Error('wasm2js grows memory in a new way; update write-bindings.js');
  script = script.replace(found, wanted);
}
write('fallback.ts', `// @ts-nocheck\nexport const instantiate: (env: object) => unknown = ${script.trim()};`);
