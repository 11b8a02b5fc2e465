import { Entity } from 'entity-wasm';

const worker = new Worker(new URL('./worker.mjs', import.meta.url), { type: 'module' });
globalThis.result = new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve([Entity.get(Entity.create('page', {})), data]);
});
