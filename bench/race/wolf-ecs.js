import { ECS, types } from 'wolf-ecs';
import { entriesFor } from './array-peers.js';

let ecs;

export default entriesFor({
  component(fields, capacity) {
    ecs ??= new ECS(capacity);
    const key = ecs.defineComponent(Object.fromEntries(fields.map((field) => [field, types.f32])));
    return { key, ...Object.fromEntries(fields.map((field) => [field, key[field]])) };
  },
  query(components) {
    const { archetypes } = ecs.createQuery(...components.map(({ key }) => key));
    let lists = [];
    return () => {
      if (lists.length !== archetypes.length) lists = archetypes.map(({ entities }) => entities);
      return lists;
    };
  },
  prefab: (components) => components.map(({ key }) => key),
  create(keys) {
    const entity = ecs.createEntity();
    for (let i = 0; i < keys.length; i++) ecs.addComponent(entity, keys[i]);
    return entity;
  },
  destroy: (entity) => ecs.destroyEntity(entity),
  add: (entity, key) => ecs.addComponent(entity, key),
  remove: (entity, key) => ecs.removeComponent(entity, key),
  index: (entity) => entity,
});
