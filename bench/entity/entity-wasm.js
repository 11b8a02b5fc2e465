import { Entity } from 'entity-wasm';
import { entriesFor } from './workloads.js';

export default entriesFor(Entity);
