import { createRequire } from 'node:module';
import { defineComponent, Entity } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';

const required = createRequire(import.meta.url)('entity-wasm');
const Health = required.defineComponent('Health', { hp: 1 });
const id = Entity.create('ship', { name: 'shared' }, Health, defineComponent('Tag', {}));
kernel(Entity.world.query(Health), {}, (_, health) => health.hp.addAssign(1))();
console.log(required.Entity.get(id).name, required.Entity.world.get(id, Health).hp);
