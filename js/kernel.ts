/** @module entity-wasm/kernel */
export { float, kernel } from './kernel/kernel.js';
