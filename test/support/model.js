// The contract in the plainest code that can hold it: Maps, scans and recursion. The real World is
// compared with this. A component is its index in `defaults`, and the last one is Disabled.
import { isDeepStrictEqual } from 'node:util';
import { LOCAL, nameOf, PLAIN_REF, REFS } from './driver.js';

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

/** Every ref as its component, its path and its `onDead`, in the order that a cascade takes one holder's. */
const LINKS = Object.entries(REFS)
  .flatMap(([component, refs]) => Object.entries(refs).map(([path, onDead]) => [+component, path, onDead]))
  .sort(([a, p], [b, q]) => (`${nameOf(a)} ${p}` < `${nameOf(b)} ${q}` ? -1 : 1));

const mapRefs = (values, change) =>
  Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, key === 'to' || key === 'by' ? change(value) : value]),
  );

/** A restore brings back the very objects, and a load makes new ones. */
function copyState(state, keepObjects) {
  const copy = structuredClone(state);
  for (const [id, entity] of keepObjects ? copy.entities : []) entity.object = state.entities.get(id).object;
  return copy;
}

export class Model {
  state = { lastId: 0, entities: new Map(), resources: new Map() };
  epoch = 0;
  births = 0;
  hookDepth = 0;
  chunkDepth = 0;
  listeners = new Map();
  /** Each running loop, told of every change. */
  runningLoops = new Set();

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
  ancestorsOf = (id) => (this.parentOf(id) ? [this.parentOf(id), ...this.ancestorsOf(this.parentOf(id))] : []);
  descendantsOf = (id) => this.childrenOf(id).flatMap((child) => [child, ...this.descendantsOf(child)]);
  liveRef = (values) => mapRefs(values, (id) => (this.entity(id) ? id : null));
  /** This is true of a dead target too, until the ref is written. */
  points = (holder, component, path, target) => this.entity(holder)?.components.get(component)?.values[path] === target;
  stored = ([component, values]) => this.liveRef(assign(structuredClone(this.defaults[component]), values));
  read = (id, component) =>
    this.has(id, component) ? this.liveRef(this.entity(id).components.get(component).values) : null;
  copy = (id, component) => structuredClone(this.read(id, component));
  hasAll = (id, list) => list.every((component) => this.has(id, component));
  resource = (component) =>
    this.state.resources.has(component) ? this.liveRef(this.state.resources.get(component)) : null;
  setResource = (part) => void this.state.resources.set(part[0], this.stored(part));
  removeResource = (component) => this.state.resources.delete(component);

  holds(holder, component, path, target) {
    const paths = path ? [path] : Object.keys(REFS[component] ?? {});
    return this.entity(target) !== undefined && paths.some((each) => this.points(holder, component, each, target));
  }

  referrers(id, component, path) {
    if (path !== undefined && !Object.hasOwn(REFS[component] ?? {}, path)) fail('INVALID_ARGUMENT');
    return this.ids().filter((holder) => this.holds(holder, component, path, id));
  }

  /** Returns the function that polls, which compares plain copies. */
  watch(query) {
    let before = new Map();
    return () => {
      const copyOf = (id) => ({ object: this.object(id), values: query.all.map((each) => this.copy(id, each)) });
      const [old, now] = [before, new Map(this.select(query).map((id) => [id, copyOf(id)]))];
      const differs = (a, b) => a.object !== b.object || !isDeepStrictEqual(a.values, b.values);
      before = now;
      return Object.entries({
        added: [...now.keys()].filter((id) => !old.has(id)),
        removed: [...old.keys()].filter((id) => !now.has(id)),
        changed: [...now.keys()].filter((id) => old.has(id) && differs(old.get(id), now.get(id))),
      });
    };
  }

  /** Returns the function that points each match's plain ref at an id, and lists them. */
  kernel(query) {
    return (to) => {
      const ids = this.select({ ...query, all: [PLAIN_REF, ...query.all] });
      for (const id of ids) this.set(id, [PLAIN_REF, { to }]);
      return ids;
    };
  }

  /** Its members are all in one place. The `lonely` are the entities that find no member but themselves. */
  grid(query) {
    let last;
    const members = () => {
      if (last?.epoch !== this.epoch) fail('GRID_STALE');
      return last.ids.filter((id) => this.matches(id, query));
    };
    const update = () => {
      last = { epoch: this.epoch, ids: this.select(query) };
    };
    const lonely = () => {
      const found = members();
      return this.ids().filter((id) => !this.isDisabled(id) && found.every((member) => member === id));
    };
    return { update, members, lonely };
  }

  changed() {
    for (const onChange of this.runningLoops) onChange();
  }

  matches(id, { all, none, any, type, link, withDisabled }) {
    const has = (component) => this.has(id, component);
    if (!this.entity(id) || (type && this.entity(id).type !== type)) return false;
    if (link?.parent && this.parentOf(id) !== link.parent) return false;
    if (link?.target && !this.holds(id, link.component, link.path, link.target)) return false;
    if (this.isDisabled(id) && !withDisabled && ![...all, ...any].includes(this.disabledTag)) return false;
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
    const result = work({ call, live, dead: [] });
    if (errors.length > 0) throw errors[0];
    return result;
  }

  /** Puts the parts on all the entities, and only then runs the hooks. */
  put(ids, parts) {
    const owed = [];
    const merged = new Map();
    for (const [component, values] of parts) {
      const earlier = merged.get(component) ?? structuredClone(this.defaults[component]);
      merged.delete(component);
      merged.set(component, assign(earlier, values));
    }
    for (const id of ids) {
      for (const part of merged) {
        const { components } = this.entity(id);
        if (!components.has(part[0])) {
          components.set(part[0], {});
          if (this.listeners.has(`onAdd ${part[0]}`)) owed.push([id, part[0], components.get(part[0])]);
        }
        components.get(part[0]).values = this.stored(part);
      }
    }
    this.fireOnAdd(owed);
  }

  fireOnAdd(owed) {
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
    this.changed();
  }

  assign = (id, part) => void (this.has(id, part[0]) && this.set(id, part));

  fireOnRemove(id, component, { call }) {
    const instance = this.entity(id).components.get(component);
    instance.owed ??= [...(this.listeners.get(`onRemove ${component}`) ?? [])];
    while (instance.owed.length > 0) call(instance.owed.shift(), id);
  }

  removeOne(id, component, dispatch) {
    if (!dispatch.live() || !this.has(id, component) || this.entity(id).components.get(component).owed) return false;
    this.fireOnRemove(id, component, dispatch);
    if (dispatch.live()) this.entity(id)?.components.delete(component);
    this.changed();
    return true;
  }

  remove = (id, component) => this.operation((dispatch) => this.removeOne(id, component, dispatch));

  removeSeveral = (id, list) =>
    this.operation((dispatch) => list.map((component) => this.removeOne(id, component, dispatch)).includes(true));

  removeAll(query, component) {
    const ids = this.select(query).filter((id) => this.has(id, component));
    this.operation((dispatch) => ids.map((id) => this.removeOne(id, component, dispatch)));
  }

  destroyOne(id, dispatch) {
    const entity = this.entity(id);
    if (!dispatch.live() || !entity || entity.dying) return false;
    entity.dying = true;
    for (const listener of this.listeners.get('onDestroy') ?? []) dispatch.call(listener, id);
    for (const key of this.listeners.keys()) {
      const [event, component] = key.split(' ');
      if (event === 'onRemove' && dispatch.live() && this.has(id, +component))
        this.fireOnRemove(id, +component, dispatch);
    }
    if (!dispatch.live()) return true;
    for (const member of [id, ...entity.children]) this.setParent(member, null);
    this.state.entities.delete(id);
    dispatch.dead.push(id);
    this.changed();
    return true;
  }

  destroyMany(ids) {
    const alive = ids.filter(this.entity);
    return this.operation((dispatch) => {
      const { length } = alive.filter((id) => this.destroyOne(id, dispatch));
      for (const target of dispatch.dead) this.cascade(target, dispatch);
      return length;
    });
  }

  cascade(target, dispatch) {
    for (const holder of this.ids()) {
      for (const [component, path, onDead] of LINKS) {
        if (!this.points(holder, component, path, target)) continue;
        if (onDead === 'remove') this.removeOne(holder, component, dispatch);
        if (onDead === 'destroy') this.destroyOne(holder, dispatch);
      }
    }
  }

  tree = (id) => [...this.childrenOf(id).flatMap(this.tree), id];
  destroy = (id) => this.destroyMany([id]) === 1;
  destroyTree = (id) => this.destroyMany(this.tree(id));
  destroyAll = () => void this.destroyMany(this.ids());

  setParent(child, parent, index) {
    const entity = this.entity(child);
    if (!entity || (parent !== null && !this.entity(parent))) fail('ENTITY_NOT_ALIVE');
    if (this.tree(child).includes(parent)) fail('HIERARCHY_CYCLE');
    if (entity.parent === parent && index === undefined) return;
    const old = this.entity(entity.parent);
    if (old) old.children = old.children.filter((id) => id !== child);
    entity.parent = parent;
    this.entity(parent)?.children.splice(Math.max(0, index ?? Infinity), 0, child);
    this.changed();
  }

  /** `birth` tells an entity from a later one with the same id. */
  snapshot() {
    if (this.hookDepth > 0) fail('WORLD_BUSY');
    for (const entity of this.state.entities.values()) entity.birth ??= ++this.births;
    return copyState(this.state, true);
  }

  clear = () => this.reset({ lastId: 0, entities: new Map(), resources: new Map() }, false);

  /** A save knows nothing of local components, or of the hooks that were running. */
  save() {
    const state = copyState(this.state, false);
    state.resources.delete(LOCAL);
    for (const [component, values] of state.resources) state.resources.set(component, this.liveRef(values));
    for (const entity of state.entities.values()) {
      entity.dying = false;
      entity.birth = undefined;
      entity.components.delete(LOCAL);
      for (const [component, { values }] of entity.components)
        entity.components.set(component, { values: this.liveRef(values) });
    }
    return state;
  }

  load = (saved) => this.restore(copyState(saved, false));

  merge(saved) {
    const { entities } = copyState(saved, false);
    const ids = new Map([...entities.keys()].map((id) => [id, ++this.state.lastId]));
    const newId = (id) => ids.get(id) ?? null;
    const owed = [];
    for (const [id, entity] of entities) {
      this.state.entities.set(newId(id), {
        ...entity,
        parent: newId(entity.parent),
        children: entity.children.map(newId),
      });
      // A save lists the components by name, and then says whether the entity is disabled.
      const rank = (component) => (component === this.disabledTag ? 'D' : nameOf(component));
      for (const [component, instance] of [...entity.components].sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))) {
        instance.values = mapRefs(instance.values, newId);
        if (this.listeners.has(`onAdd ${component}`)) owed.push([newId(id), component, instance]);
      }
    }
    this.fireOnAdd(owed);
    return [...ids];
  }

  restore = (state) => this.reset(state, true);

  /** Gives a state that is about to replace the present one what is local in the present. */
  carryLocal(next) {
    const survives = (id) =>
      this.entity(id)?.birth !== undefined && this.entity(id).birth === next.entities.get(id)?.birth;
    const carried = (values) => mapRefs(values, (id) => (survives(id) ? id : null));
    next.resources.delete(LOCAL);
    if (this.state.resources.has(LOCAL)) next.resources.set(LOCAL, carried(this.state.resources.get(LOCAL)));
    for (const id of this.ids().filter(survives)) {
      const present = this.entity(id).components.get(LOCAL);
      const { components } = next.entities.get(id);
      components.delete(LOCAL);
      if (present) components.set(LOCAL, { values: carried(present.values) });
    }
  }

  reset(state, keepsLocal) {
    if (this.chunkDepth > 0) fail('WORLD_BUSY');
    const next = copyState(state, true);
    if (keepsLocal) this.carryLocal(next);
    this.state = next;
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
    const onChange = () => {
      for (const id of due) if (!this.matches(id, query)) excused.add(id);
    };
    this.runningLoops.add(onChange);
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
      this.runningLoops.delete(onChange);
    }
    for (const id of due) if (epoch === this.epoch && !excused.has(id)) throw new Error(`never visited ${id}`);
  }
}
