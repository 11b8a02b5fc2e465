/** @module entity-wasm/kernel */
export { float, kernel } from './kernel/kernel.js';
export type { ConditionNode, ConditionTarget, NumberNode, NumberTarget, Uniforms } from './kernel/types.js';
