/** @module entity-wasm */
export { Entity } from './core/entity.js';
export { ECS_CODES, EcsError } from './core/errors.js';
export { load } from './core/save/load.js';
export { save } from './core/save/save.js';
export { Disabled, defineComponent } from './core/schema/component.js';
export { f32, f64, i8, i16, i32, ref, u8, u16, u32 } from './core/schema/fields.js';
export { ComponentRegistry } from './core/schema/registry.js';
export { anyOf, not, ofType } from './core/schema/terms.js';
export type { ComponentSchema, FieldList, Fields, Part, Values } from './core/schema/types.js';
export type { Chunk } from './core/views/chunks.js';
export type { WorldConfig } from './core/world/config.js';
export type { Query } from './core/world/query.js';
export type { Snapshot } from './core/world/snapshot.js';
export { World } from './core/world/world.js';
