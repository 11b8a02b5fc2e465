// The last step of build.sh: wraps the compiler's output as TypeScript modules.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readAbi } from './lib/abi.js';
import { callsSource, enumSource, sharedSource } from './lib/bindings.js';
import { encodeModules, MARKS } from './lib/text.js';

const [from, to] = process.argv.slice(2);
const read = (name, encoding) => readFileSync(join(from, name), encoding);
const write = (name, text) => writeFileSync(join(to, name), `// Generated from src/ by build.sh.\n${text}\n`);

const modules = readdirSync(from)
  .filter((file) => file.endsWith('.ast'))
  .map((file) => basename(file, '.ast'))
  .sort();
const abis = modules.map((name) => readAbi(join(from, `${name}.ast`), join(from, `${name}.layouts`)));
const { alphabet, texts } = encodeModules(modules.map((name) => read(`${name}.wasm`)));
for (const [i, name] of modules.entries()) {
  write(`${name}.ts`, callsSource(`${name[0].toUpperCase()}${name.slice(1)}Calls`, abis[i]));
  write(`${name}-text.ts`, `export const ${name.toUpperCase()}: string =\n  ${JSON.stringify(texts[i])};`);
}
// Nearly every file imports abi.ts, so the texts that a bundle uses come together at its start. In the midst of the
// JavaScript, each would cost gzip another kilobyte. They measure least with the core last.
const reexports = [...modules.filter((name) => name !== 'core'), 'core']
  .map((name) => `export { ${name.toUpperCase()} } from './${name}-text.js';\n`)
  .join('');
const marks = enumSource('TextMark', Object.entries(MARKS));
write(
  'abi.ts',
  `${reexports}${sharedSource(abis)}\n${marks}\nexport const ALPHABET: string = ${JSON.stringify(alphabet)};`,
);

const PATCHES = [
  // wasm2js lets a failed allocation throw through the C code, which expects memory.grow to return -1.
  [
    'var newBuffer = new ArrayBuffer(Math_imul(newPages, 65536));',
    'try { var newBuffer = new ArrayBuffer(newPages * 65536); } catch (error) { return -1; }',
  ],
  // Growing by nothing must also replace the buffer, as it does in WebAssembly.
  ['if ((oldPages < newPages) &&', 'if ((oldPages <= newPages) &&'],
];
let script = read('scalar.js', 'utf8');
for (const [found, wanted] of PATCHES) {
  if (!script.includes(found)) throw new Error('wasm2js grows memory in a new way; update embed.js');
  script = script.replace(found, wanted);
}
write('script.ts', `// @ts-nocheck\nexport const instantiate: (env: object) => unknown = ${script.trim()};`);
