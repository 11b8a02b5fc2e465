import { addEntity, createRelation, createWorld, getAllEntities, removeEntity } from 'bitecs';
import { cascading } from './contenders.js';

// Removing a related entity registers a query for its id. One world serves every step, so those are made only once.
const world = createWorld();
const OwnedBy = createRelation({ autoRemoveSubject: true });

export default {
  cascade: (workload) =>
    cascading(workload, {
      spawn: () => addEntity(world),
      spawnHolder: (owner) => addEntity(world, OwnedBy(owner)),
      destroy: (entity) => removeEntity(world, entity),
      count: () => getAllEntities(world).length,
    }),
};
