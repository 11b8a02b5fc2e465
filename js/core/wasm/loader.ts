import { CORE } from '../../../wasm/core.js';
import { ECS_CODES, EcsError } from '../errors.js';

export const WASM_PAGE_BYTES = 65536;

export interface Memory {
  readonly buffer: ArrayBuffer;
}

export interface Instance {
  readonly exports: object;
  readonly memory: Memory;
}

type Instantiate = (env: { memory: Memory }) => unknown;

// A refusal is remembered too: under a Content-Security-Policy each attempt is reported as a violation.
let compiled: WebAssembly.Module | EcsError | undefined;
let fallback: Instantiate | undefined;

export function supplyFallback(instantiate: Instantiate): void {
  fallback = instantiate;
}

/**
 * Characters count from "(". The first 84 are bytes; the next three add 84, 168 or 252 to the byte after.
 * Unlike base64, this leaves repeats for gzip to find, which saves 2 kB.
 */
export function compileText(text: string): WebAssembly.Module {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - 40;
    if (digit < 84) bytes[length++] += digit;
    else bytes[length] = (digit - 83) * 84;
  }
  return new WebAssembly.Module(bytes.subarray(0, length));
}

function compile(): WebAssembly.Module | EcsError {
  try {
    return compileText(CORE);
  } catch (cause) {
    return new EcsError(
      ECS_CODES.WASM_UNAVAILABLE,
      "WebAssembly with SIMD is missing or blocked; add 'wasm-unsafe-eval' to the script-src of the " +
        "Content-Security-Policy, or import 'entity-wasm/fallback' before first use",
      { cause },
    );
  }
}

/** A new instance with its own memory. Both sizes are multiples of WASM_PAGE_BYTES. It calls `grown` after growing. */
export function instantiate(initialBytes: number, maxBytes: number, grown: () => void): Instance {
  compiled ??= compile();
  const imports = { emscripten_notify_memory_growth: grown };
  let cause: unknown;
  if (!(compiled instanceof EcsError)) {
    try {
      const memory = new WebAssembly.Memory({
        initial: initialBytes / WASM_PAGE_BYTES,
        maximum: maxBytes / WASM_PAGE_BYTES,
      });
      return { exports: new WebAssembly.Instance(compiled, { env: { memory, ...imports } }).exports, memory };
    } catch (error) {
      cause = error;
    }
  } else if (!fallback) {
    throw compiled;
  }
  if (fallback) {
    try {
      const memory = { buffer: new ArrayBuffer(initialBytes) };
      return { exports: fallback({ memory, ...imports }) as object, memory };
    } catch (error) {
      cause = error;
    }
  }
  throw new EcsError(
    ECS_CODES.OUT_OF_MEMORY,
    'new World: the engine refused another memory (Chromium allows about 125 at once); ' +
      'drop worlds that are done, reuse one with clear(), or lower initialMemory and maxMemory',
    { cause },
  );
}
