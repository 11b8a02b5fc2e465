// A declaration file must be able to name the type of each of these.
import { Component, ECSComponent, EntityRef, Scene } from 'entity-wasm/scene';

export const scene = new Scene();
export const entity = scene.createEntity('a');
export const tracker = scene.referenceTracker;
export const references = tracker.getReferencesTo(1);
export const named = ECSComponent('Named');
export const reference = EntityRef();
export const sceneMembers = { ...membersOf(scene) };
export const entityMembers = { ...membersOf(entity) };
export const trackerMembers = { ...membersOf(tracker) };
export const componentMembers = { ...membersOf(new Component()) };

declare function membersOf<T>(object: T): { [K in keyof T]: T[K] };
