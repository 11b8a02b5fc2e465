import { entriesFor } from './workloads.js';

const Entity = {
  _nextId: 1,
  _registry: new Map(),
  get count() {
    return this._registry.size;
  },
  create(type, object) {
    const id = this._nextId++;
    object.eid = id;
    object._entityType = type;
    this._registry.set(id, object);
    return id;
  },
  get(id) {
    return this._registry.get(id) || null;
  },
  has(id) {
    return this._registry.has(id);
  },
  remove(id) {
    this._registry.delete(id);
  },
  // The singleton has neither of these two. They are what a game would add to it.
  each(type, callback) {
    for (const object of this._registry.values()) if (object._entityType === type) callback(object, object.eid);
  },
  onRemove(callback) {
    this.remove = (id) => {
      const object = this._registry.get(id);
      if (object) callback(object, id);
      this._registry.delete(id);
    };
  },
};

export default entriesFor(Entity);
