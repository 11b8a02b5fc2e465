import 'entity-wasm/fallback';
import { defineComponent, Entity } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';

const Health = defineComponent('Health', { hp: 1 });
const id = Entity.create('ship', {}, Health);
kernel(Entity.world.query(Health), {}, (_, health) => health.hp.addAssign(1))();

export const { hp } = Entity.world.get(id, Health);
export { Entity };
