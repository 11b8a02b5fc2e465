import { Entity } from 'entity-wasm';

globalThis.Entity = Entity;
