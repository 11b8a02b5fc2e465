/**
 * Types that appear in the signatures of the other pages. They are not exported: let them be inferred.
 * @module supporting-types
 */
export type { EntityRegistry } from '../js/entity.js';
export type { ConditionNode, ConditionTarget, NumberNode, NumberTarget } from '../js/kernel/types.js';
export type { SavedEntity } from '../js/manager/entity.js';
export type { ObjectCodec } from '../js/save/format.js';
export type { LoadOptions } from '../js/save/load.js';
export type { ReferenceTracker } from '../js/scene/tracker.js';
export type { MaybeId } from '../js/world/world.js';
