// Preloaded to run the behaviour tests on the fallback.
import 'entity-wasm/fallback';

delete globalThis.WebAssembly;
