/** @module entity-wasm/inspector */
export { type InspectOptions, type Inspector, inspect } from './inspector/inspect.js';
