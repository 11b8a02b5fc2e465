import { addComponent, addEntity, createWorld, query, removeComponent, removeEntity } from 'bitecs';
import { entriesFor, floatArrays } from './array-peers.js';

const world = createWorld();

export default entriesFor({
  component: (fields, capacity) => ({ key: {}, ...floatArrays(fields, capacity) }),
  query(components) {
    const keys = components.map(({ key }) => key);
    return () => [query(world, keys)];
  },
  prefab: (components) => components.map(({ key }) => key),
  create(keys) {
    const entity = addEntity(world);
    for (let i = 0; i < keys.length; i++) addComponent(world, entity, keys[i]);
    return entity;
  },
  destroy: (entity) => removeEntity(world, entity),
  add: (entity, key) => addComponent(world, entity, key),
  remove: (entity, key) => removeComponent(world, entity, key),
  index: (entity) => entity,
});
