/** @module entity-wasm/manager */
export { Entity } from './manager/entity.js';
export { EntityManager } from './manager/manager.js';
