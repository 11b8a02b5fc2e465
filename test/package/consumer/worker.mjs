import { Entity } from 'entity-wasm';

postMessage(Entity.get(Entity.create('worker', {})));
