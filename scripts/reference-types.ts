/**
 * Types that appear in the signatures of the other pages. They are not exported: let them be inferred.
 * @module supporting-types
 */
export type { EntityRegistry } from '../js/core/entity.js';
export type { ObjectCodec } from '../js/core/save/format.js';
export type { LoadOptions } from '../js/core/save/load.js';
export type { MaybeId } from '../js/core/world/world.js';
export type { ConditionNode, ConditionTarget, NumberNode, NumberTarget } from '../js/kernel/types.js';
export type { SavedEntity } from '../js/manager/entity.js';
export type { ReferenceTracker } from '../js/scene/tracker.js';
