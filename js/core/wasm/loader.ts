import { MemorySize } from '../../../wasm/abi.js';
import { CORE_BASE64 } from '../../../wasm/core-base64.js';
import { EcsError, failure } from '../../base/errors.js';
import { type Crew, runningThreads, type Threads } from './sharing.js';

export const WASM_PAGE_BYTES = MemorySize.WASM_PAGE_BYTES;
export const LEAST_MEMORY = MemorySize.LEAST_WASM_PAGES * WASM_PAGE_BYTES;
export const MOST_MEMORY = MemorySize.MOST_WASM_PAGES * WASM_PAGE_BYTES;

export type Memory = { readonly buffer: ArrayBuffer; grow(pages: number): number };
export type BackEnd = 'wasm' | 'fallback';
type Instance = { readonly exports: object; readonly memory: Memory; readonly crew?: Crew };
type Instantiate = (env: { memory: Memory; emscripten_notify_memory_growth(): void }) => unknown;

// A refusal is remembered too: under a Content-Security-Policy each attempt is reported as a violation.
let compiled: WebAssembly.Module | EcsError | undefined;
let fallback: Instantiate | undefined;

export function supplyFallback(instantiate: Instantiate): void {
  fallback = instantiate;
}

export function unavailable(remedy: string, cause: unknown): EcsError {
  const policy = "add 'wasm-unsafe-eval' to the script-src of the Content-Security-Policy";
  return failure('WASM_UNAVAILABLE', `WebAssembly with SIMD is missing or blocked; ${policy}, or ${remedy}`, { cause });
}

export function bytesOfBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export const compileBase64 = (base64: string): WebAssembly.Module => new WebAssembly.Module(bytesOfBase64(base64));

function compile(): WebAssembly.Module | EcsError {
  try {
    return compileBase64(CORE_BASE64);
  } catch (cause) {
    return unavailable("import 'entity-wasm/fallback' before first use", cause);
  }
}

/** Undefined if it is refused. A shared memory cannot move, so an engine may have room only for one that can. */
function trySharedMemory(limits: WebAssembly.MemoryDescriptor): WebAssembly.Memory | undefined {
  try {
    return new WebAssembly.Memory({ ...limits, shared: true });
  } catch {
    return undefined;
  }
}

function instantiateWasm(
  module: WebAssembly.Module,
  initialBytes: number,
  maxBytes: number,
  grown: () => void,
  threads: Threads | undefined,
): Instance {
  const limits = { initial: initialBytes / WASM_PAGE_BYTES, maximum: maxBytes / WASM_PAGE_BYTES };
  const shared = threads && trySharedMemory(limits);
  if (!shared) threads?.onMemoryRefused(maxBytes);
  const memory = shared ?? new WebAssembly.Memory(limits);
  const env = { memory, emscripten_notify_memory_growth: grown };
  const instance = new WebAssembly.Instance(shared ? threads.compile(CORE_BASE64) : module, { env });
  return { exports: instance.exports, memory, crew: shared && threads.crewFor(shared) };
}

function instantiateFallback(start: Instantiate, initialBytes: number, grown: () => void): Instance {
  // The fallback gives this its `grow`.
  const memory = { buffer: new ArrayBuffer(initialBytes) } as Memory;
  return { exports: start({ memory, emscripten_notify_memory_growth: grown }) as object, memory };
}

function memoryRefused(cause: unknown): EcsError {
  return failure(
    'OUT_OF_MEMORY',
    'new World: the engine refused another memory (Chromium allows about 125 at once); ' +
      'drop worlds that are done, reuse one with clear(), or lower initialMemory and maxMemory',
    { cause },
  );
}

/**
 * A new instance with its own memory. Both sizes are multiples of WASM_PAGE_BYTES. It calls `grown` after growing.
 * `only` rules out the other back end, and threads, and must be one that has worked before.
 */
export function instantiate(initialBytes: number, maxBytes: number, grown: () => void, only?: BackEnd): Instance {
  compiled ??= compile();
  if (!(compiled instanceof EcsError) && only !== 'fallback') {
    try {
      return instantiateWasm(compiled, initialBytes, maxBytes, grown, only ? undefined : runningThreads());
    } catch (cause) {
      // The fallback also stands in when the engine refuses another memory.
      if (!fallback || only === 'wasm') throw memoryRefused(cause);
    }
  }
  if (!fallback) throw compiled;
  try {
    return instantiateFallback(fallback, initialBytes, grown);
  } catch (cause) {
    throw memoryRefused(cause);
  }
}
