/**
 * Import this before first use, and the same C runs as JavaScript wherever WebAssembly is refused.
 * @module entity-wasm/fallback
 */
import { instantiate } from '../wasm/fallback.js';
import { supplyFallback } from './core/wasm/loader.js';

supplyFallback(instantiate);
