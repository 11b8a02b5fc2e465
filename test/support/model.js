// The contract in the plainest code that can hold it: Maps, scans and recursion. The real World is
// compared with this. A component is its index in `defaults`, and the last one is Disabled.
const fail = (code) => {
  throw Object.assign(new Error(code), { code: `ECS.${code}` });
};

/** Writes values over others. `at` and `pair` are groups, which keep the leaves that are not given. */
function assign(target, values) {
  for (const [key, value] of Object.entries(structuredClone(values))) {
    target[key] = key === 'at' || key === 'pair' ? Object.assign(structuredClone(target[key]), value) : value;
  }
  return target;
}

export class Model {
  state = { lastId: 0, entities: new Map(), resources: new Map() };
  epoch = 0;
  hookDepth = 0;
  chunkDepth = 0;
  listeners = new Map();
  /** Each running loop, told of every change. */
  watchers = new Set();

  constructor(defaults) {
    this.defaults = defaults;
    this.disabledTag = defaults.length - 1;
  }

  entity = (id) => this.state.entities.get(id);
  ids = () => [...this.state.entities.keys()];
  has = (id, component) => this.entity(id)?.components.has(component) ?? false;
  parentOf = (id) => this.entity(id)?.parent ?? null;
  childrenOf = (id) => [...(this.entity(id)?.children ?? [])];
  object = (id) => this.entity(id)?.object ?? null;
  isDisabled = (id) => id !== null && (this.has(id, this.disabledTag) || this.isDisabled(this.parentOf(id)));
  liveRef = (values) => ('to' in values && !this.entity(values.to) ? { ...values, to: null } : values);
  stored = ([component, values]) => this.liveRef(assign(structuredClone(this.defaults[component]), values));
  read = (id, component) =>
    this.has(id, component) ? this.liveRef(this.entity(id).components.get(component).values) : null;
  copy = (id, component) => structuredClone(this.read(id, component));
  hasAll = (id, list) => list.every((component) => this.has(id, component));
  resource = (component) =>
    this.state.resources.has(component) ? this.liveRef(this.state.resources.get(component)) : null;
  setResource = (part) => void this.state.resources.set(part[0], this.stored(part));
  removeResource = (component) => this.state.resources.delete(component);

  changed() {
    for (const watcher of this.watchers) watcher();
  }

  matches(id, { all, none, any, type, withDisabled }) {
    const has = (component) => this.has(id, component);
    if (!this.entity(id) || (type && this.entity(id).type !== type)) return false;
    if (this.isDisabled(id) && !withDisabled && !all.includes(this.disabledTag)) return false;
    return all.every(has) && !none.some(has) && (any.length === 0 || any.some(has));
  }

  select = (query) => this.ids().filter((id) => this.matches(id, query));

  on(event, component, callback) {
    const key = event === 'onAdd' || event === 'onRemove' ? `${event} ${component}` : event;
    const listener = { callback };
    this.listeners.set(key, [...(this.listeners.get(key) ?? []), listener]);
    return () => {
      listener.callback = null;
      const rest = (this.listeners.get(key) ?? []).filter((other) => other !== listener);
      if (rest.length > 0) this.listeners.set(key, rest);
      else this.listeners.delete(key);
    };
  }

  /** Runs an operation that may call hooks, then throws the first error of theirs. */
  operation(work) {
    const { epoch } = this;
    const errors = [];
    const live = () => epoch === this.epoch;
    const call = ({ callback }, id) => {
      if (!callback || !live()) return;
      this.hookDepth++;
      try {
        callback(id);
      } catch (error) {
        errors.push(error);
      }
      this.hookDepth--;
    };
    const result = work({ call, live });
    if (errors.length > 0) throw errors[0];
    return result;
  }

  /** Puts the parts on all the entities, and only then runs the hooks. */
  put(ids, parts) {
    const owed = [];
    const last = parts.filter(([component], i) => parts.findLastIndex(([other]) => other === component) === i);
    for (const id of ids) {
      for (const part of last) {
        const { components } = this.entity(id);
        if (!components.has(part[0])) {
          components.set(part[0], {});
          if (this.listeners.has(`onAdd ${part[0]}`)) owed.push([id, part[0], components.get(part[0])]);
        }
        components.get(part[0]).values = this.stored(part);
      }
    }
    this.changed();
    this.operation(({ call }) => {
      for (const [id, component, instance] of owed) {
        for (const listener of this.listeners.get(`onAdd ${component}`) ?? []) {
          if (this.entity(id)?.components.get(component) === instance) call(listener, id);
        }
      }
    });
  }

  spawnMany(count, parts, type, object) {
    const ids = Array.from({ length: count }, () => ++this.state.lastId);
    for (const id of ids)
      this.state.entities.set(id, { components: new Map(), children: [], parent: null, type, object });
    this.put(ids, parts);
    return ids;
  }

  spawn = (parts) => this.spawnMany(1, parts)[0];
  spawnObject = (type, object, parts) => this.spawnMany(1, parts, type, object)[0];

  add(id, parts) {
    if (!this.entity(id) || this.entity(id).dying) fail('ENTITY_NOT_ALIVE');
    this.put([id], parts);
  }

  addAll = (query, parts) =>
    this.put(
      this.select(query).filter((id) => !this.entity(id).dying),
      parts,
    );

  set(id, [component, values]) {
    if (!this.entity(id)) fail('ENTITY_NOT_ALIVE');
    if (!this.has(id, component)) fail('COMPONENT_MISSING');
    assign(this.entity(id).components.get(component).values, this.liveRef(values));
  }

  leave(id, component, { call }) {
    const instance = this.entity(id).components.get(component);
    instance.owed ??= [...(this.listeners.get(`onRemove ${component}`) ?? [])];
    while (instance.owed.length > 0) call(instance.owed.shift(), id);
  }

  removeOne(id, component, round) {
    if (!round.live() || !this.has(id, component) || this.entity(id).components.get(component).owed) return false;
    this.leave(id, component, round);
    if (round.live()) this.entity(id)?.components.delete(component);
    this.changed();
    return true;
  }

  remove = (id, component) => this.operation((round) => this.removeOne(id, component, round));

  removeSeveral = (id, list) =>
    this.operation((round) => list.map((component) => this.removeOne(id, component, round)).includes(true));

  removeAll(query, component) {
    const ids = this.select(query).filter((id) => this.has(id, component));
    this.operation((round) => ids.map((id) => this.removeOne(id, component, round)));
  }

  destroyOne(id, round) {
    const entity = this.entity(id);
    if (!round.live() || !entity || entity.dying) return false;
    entity.dying = true;
    for (const listener of this.listeners.get('onDestroy') ?? []) round.call(listener, id);
    for (const key of this.listeners.keys()) {
      const [event, component] = key.split(' ');
      if (event === 'onRemove' && round.live() && this.has(id, +component)) this.leave(id, +component, round);
    }
    if (!round.live()) return true;
    for (const member of [id, ...entity.children]) this.setParent(member, null);
    this.state.entities.delete(id);
    this.changed();
    return true;
  }

  destroyMany(ids) {
    const alive = ids.filter(this.entity);
    return this.operation((round) => alive.filter((id) => this.destroyOne(id, round)).length);
  }

  tree = (id) => [...this.childrenOf(id).flatMap(this.tree), id];
  destroy = (id) => this.destroyMany([id]) === 1;
  destroyTree = (id) => this.destroyMany(this.tree(id));
  destroyAll = () => void this.destroyMany(this.ids());

  setParent(child, parent) {
    const entity = this.entity(child);
    if (!entity || (parent !== null && !this.entity(parent))) fail('ENTITY_NOT_ALIVE');
    if (this.tree(child).includes(parent)) fail('HIERARCHY_CYCLE');
    if (entity.parent === parent) return;
    const old = this.entity(entity.parent);
    if (old) old.children = old.children.filter((id) => id !== child);
    entity.parent = parent;
    this.entity(parent)?.children.push(child);
    this.changed();
  }

  snapshot = () => (this.hookDepth > 0 ? fail('WORLD_BUSY') : structuredClone(this.state));
  clear = () => this.restore({ lastId: 0, entities: new Map(), resources: new Map() });

  restore(state) {
    if (this.chunkDepth > 0) fail('WORLD_BUSY');
    this.state = structuredClone(state);
    this.epoch++;
    this.operation(({ call }) => this.listeners.get('onReset')?.map((listener) => call(listener)));
  }

  forOf(query, body) {
    const { epoch } = this;
    for (const id of this.select(query)) if (epoch === this.epoch && this.matches(id, query)) body([id]);
  }

  /** Storage order is the real world's choice, so this follows the `visits` it made and checks the loop rule. */
  replayLoop(query, chunks, visits, body) {
    const { epoch } = this;
    const due = new Set(this.select(query));
    const excused = new Set();
    const watcher = () => {
      for (const id of due) if (!this.matches(id, query)) excused.add(id);
    };
    this.watchers.add(watcher);
    this.chunkDepth += chunks;
    try {
      for (const ids of visits) {
        for (const id of ids) {
          if (epoch !== this.epoch || !due.delete(id) || !this.matches(id, query))
            throw new Error(`wrongly visited ${id}`);
        }
        body(ids);
      }
    } finally {
      this.chunkDepth -= chunks;
      this.watchers.delete(watcher);
    }
    for (const id of due) if (epoch === this.epoch && !excused.has(id)) throw new Error(`never visited ${id}`);
  }
}
