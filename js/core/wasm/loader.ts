import { ALPHABET, CORE } from '../../../wasm/abi.js';
import { EcsError, failure } from '../errors.js';

export const WASM_PAGE_BYTES = 65536;
/** INITIAL_MEMORY and MAXIMUM_MEMORY in build.sh. */
export const LEAST_MEMORY = 2 ** 18;
export const MOST_MEMORY = 2 ** 31;

export type Memory = { readonly buffer: ArrayBuffer; grow(pages: number): number };
type Instance = { readonly exports: object; readonly memory: Memory };
type Instantiate = (env: { memory: Memory }) => unknown;

// A refusal is remembered too: under a Content-Security-Policy each attempt is reported as a violation.
let compiled: WebAssembly.Module | EcsError | undefined;
let fallback: Instantiate | undefined;

export function supplyFallback(instantiate: Instantiate): void {
  fallback = instantiate;
}

/** The alphabet starts with the digits, and then two more characters, which add once or twice this to the next digit. */
const BASE = 88;

function codesOf(text: string): Uint8Array {
  const digits = new Uint8Array(128);
  for (let i = 0; i < BASE + 2; i++) digits[ALPHABET.charCodeAt(i)] = i;
  const codes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = digits[text.charCodeAt(i)];
    if (digit < BASE) codes[length++] += digit;
    else codes[length] = (digit - BASE + 1) * BASE;
  }
  return codes.subarray(0, length);
}

/**
 * A module's text is a list of codes. The rest of the alphabet lists the bytes, commonest first, and a code is a place
 * in that list. But the numbers of locals stand for themselves, and are apart, at the end and backwards.
 * Unlike base64, this leaves repeats for gzip to find, and uses the characters that are common in JavaScript.
 */
export function compileText(text: string): WebAssembly.Module {
  const table = codesOf(ALPHABET.slice(BASE + 2));
  const codes = codesOf(text);
  const bytes = new Uint8Array(codes.length);
  for (let length = 0, next = 0, end = codes.length; next < end; ) {
    const byte = table[codes[next++]];
    bytes[length++] = byte;
    // local.get, local.set and local.tee.
    if (byte >= 0x20 && byte <= 0x22) bytes[length++] = codes[--end];
  }
  return new WebAssembly.Module(bytes);
}

export function unavailable(remedy: string, cause: unknown): EcsError {
  const policy = "add 'wasm-unsafe-eval' to the script-src of the Content-Security-Policy";
  return failure('WASM_UNAVAILABLE', `WebAssembly with SIMD is missing or blocked; ${policy}, or ${remedy}`, { cause });
}

function compile(): WebAssembly.Module | EcsError {
  try {
    return compileText(CORE);
  } catch (cause) {
    return unavailable("import 'entity-wasm/fallback' before first use", cause);
  }
}

/** A new instance with its own memory. Both sizes are multiples of WASM_PAGE_BYTES. It calls `grown` after growing. */
export function instantiate(initialBytes: number, maxBytes: number, grown: () => void): Instance {
  compiled ??= compile();
  if (compiled instanceof EcsError && !fallback) throw compiled;
  const imports = { emscripten_notify_memory_growth: grown };
  let cause: unknown;
  // The fallback also stands in when the engine refuses another memory.
  for (const code of [compiled, fallback]) {
    try {
      if (typeof code === 'function') {
        // The fallback gives it its `grow`.
        const memory = { buffer: new ArrayBuffer(initialBytes) } as Memory;
        return { exports: code({ memory, ...imports }) as object, memory };
      }
      if (!code || code instanceof EcsError) continue;
      const [initial, maximum] = [initialBytes / WASM_PAGE_BYTES, maxBytes / WASM_PAGE_BYTES];
      const memory = new WebAssembly.Memory({ initial, maximum });
      return { exports: new WebAssembly.Instance(code, { env: { memory, ...imports } }).exports, memory };
    } catch (error) {
      cause = error;
    }
  }
  throw failure(
    'OUT_OF_MEMORY',
    'new World: the engine refused another memory (Chromium allows about 125 at once); ' +
      'drop worlds that are done, reuse one with clear(), or lower initialMemory and maxMemory',
    { cause },
  );
}
