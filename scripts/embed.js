// The last step of build.sh: wraps the compiler's output as TypeScript modules.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [from, to] = process.argv.slice(2);
const read = (name, encoding) => readFileSync(join(from, name), encoding);
const write = (name, text) => writeFileSync(join(to, name), `// Generated from src/ by build.sh.\n${text}\n`);

// The encoding that compileText in js/wasm/loader.ts reads.
function encode(bytes) {
  const digit = (value) => String.fromCharCode(40 + value);
  return Array.from(bytes, (byte) => (byte < 84 ? '' : digit(83 + Math.floor(byte / 84))) + digit(byte % 84)).join('');
}

for (const name of ['core', 'kernel']) {
  write(
    `${name}.ts`,
    `export const ${name.toUpperCase()}: string =\n  ${JSON.stringify(encode(read(`${name}.wasm`)))};`,
  );
}

const enums = [...read('abi.i', 'utf8').matchAll(/typedef enum \{([^}]*)\} (\w+);/g)].map(([, members, name]) => {
  const prefix = new RegExp(`\\b${name.replace(/Word$/, '').toUpperCase()}_`, 'g');
  return `export const enum ${name} {${members.replace(prefix, '')}}`;
});
write('abi.ts', enums.join('\n'));

// wasm2js lets a failed allocation throw through the C code, which expects memory.grow to return -1.
const allocation = 'var newBuffer = new ArrayBuffer(Math_imul(newPages, 65536));';
const script = read('scalar.js', 'utf8');
if (!script.includes(allocation)) throw new Error('wasm2js grows memory in a new way; update embed.js');
const guarded = script.replace(
  allocation,
  'try { var newBuffer = new ArrayBuffer(newPages * 65536); } catch (error) { return -1; }',
);
write('script.ts', `// @ts-nocheck\nexport const instantiate: (env: object) => unknown = ${guarded.trim()};`);
