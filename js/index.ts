/** @module entity-wasm */
export { Entity } from './entity.js';
export { ECS_CODES, EcsError } from './errors.js';
export { load } from './save/load.js';
export { save } from './save/save.js';
export { Disabled, defineComponent } from './schema/component.js';
export { f32, f64, i8, i16, i32, ref, u8, u16, u32 } from './schema/fields.js';
export { ComponentRegistry } from './schema/registry.js';
export { anyOf, not, ofType } from './schema/terms.js';
export type { ComponentSchema, Fields, Part } from './schema/types.js';
export type { Chunk } from './world/chunks.js';
export type { WorldConfig } from './world/config.js';
export type { Query } from './world/query.js';
export type { Snapshot } from './world/snapshot.js';
export { World } from './world/world.js';
