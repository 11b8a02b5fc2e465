// Has the engine validate each module in a file that test/c/fuzz_kernel.c has written.
import { readFileSync } from 'node:fs';

const bytes = readFileSync(process.argv[2]);
let count = 0;
for (let at = 0; at < bytes.length; count++) {
  const end = at + 4 + bytes.readUInt32LE(at);
  new WebAssembly.Module(bytes.subarray(at + 4, end));
  at = end;
}
if (count === 0) throw new Error('the fuzzer wrote no modules');
console.log(`${count} compiled kernels are valid`);
