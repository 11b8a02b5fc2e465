/** @module entity-wasm/scene */
export { ECSComponent, EntityRef } from './scene/decorators.js';
export { Component, Entity, EntitySystem, Scene } from './scene/scene.js';
