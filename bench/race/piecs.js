import { buildQuery, createArchetypeSystem, World } from 'piecs';
import { entriesFor, floatArrays } from './array-peers.js';

const world = new World();
world.initialize();

export default entriesFor({
  component: (fields, capacity) => ({ key: world.createComponentId(), ...floatArrays(fields, capacity) }),
  query(components) {
    const query = buildQuery((builder) => builder.every(...components.map(({ key }) => key)));
    // A query is kept up to date only as part of a system.
    world.registerSystem(createArchetypeSystem(() => {}, query));
    let lists = [];
    return () => {
      if (lists.length !== query.archetypes.length) lists = query.archetypes.map(({ entities }) => entities);
      return lists;
    };
  },
  prefab: (components) => world.prefabricate(components.map(({ key }) => key)),
  create: (archetype) => world.createEntity(archetype),
  destroy: (entity) => world.deleteEntity(entity),
  add: (entity, key) => world.addComponent(entity, key),
  remove: (entity, key) => world.removeComponent(entity, key),
  index: (entity) => entity,
});
