/** @module entity-wasm/watch */
export { type Changes, type Watcher, watch } from './watch/watch.js';
