// `bind` copies, where it could have turned the properties into accessors, because V8 reads every property of an object
// several times more slowly after that.
import { Reaction } from '../../../wasm/abi.js';
import { checkArguments } from '../../base/arguments.js';
import { brandOpaque } from '../../base/brand.js';
import { isAsyncFunction, isThenable } from '../../base/data.js';
import { busy, checkFunction, expected, invalid } from '../../base/errors.js';
import { layoutOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import type { ComponentSchema } from '../../schema/types.js';
import { addOneByOne } from '../store/batch.js';
import { PendingWrite } from '../store/pending-write.js';
import type { Store } from '../store/store.js';
import { storeOf, type World } from '../world/world.js';
import { GroupProperties } from './groups.js';
import { ObjectList } from './object-list.js';

/** What {@link bind} returns. */
export interface Binding {
  /**
   * Gives the component to each object of the type that lacks it, disabled ones included, and copies in the properties
   * that have its fields' names. A missing property gives the default. Then it calls back, and copies back the fields
   * that have changed, also if the callback throws. Returns what the callback does.
   *
   * A number is rounded or wrapped to fit its field. A nested object or array fills a group, and is changed in place.
   * An id fills a ref, which reads `null` if its target is dead or dies during the run. A data field or an attachment
   * holds any other object by reference. A missing property is added if its field has changed, or if its default is an
   * object. Getters and setters run, and the getter of a nested object runs again on the way back. `onAdd` hooks run
   * once all the values are in.
   *
   * The callback cannot be `async`. If it writes a property of an object, kernels do not see that in this run, and the
   * write stays unless the field has changed too. An object that it creates joins the next run. If it destroys an
   * entity or removes the component, the object is left as it was, and an `onRemove` hook finds the latest values in
   * the component. If it resets the world, the objects that still have their ids and the component get the component's
   * values. Another binding that it runs reads the objects, which do not have this run's changes yet.
   *
   * Copying is fastest, and makes no garbage, while the objects of a type have at most four shapes and all have the
   * properties. A program has fast paths for 32 sets of up to four number fields (each set of one type, group and kind)
   * and for 32 other fields and groups. Any more are copied several times more slowly.
   * @throws `INVALID_ARGUMENT` for a property of the wrong type, before anything has changed; and for one that cannot
   * take its new value, once the others have theirs.
   * @throws `WORLD_BUSY` inside a run for the same type and component.
   */
  run<Result>(callback: () => Result): Result;
}

/** The lists of all the runs that have begun and not ended. */
const running: ObjectList[] = [];

const notSynchronous = (): Error =>
  invalid(
    'run: the callback cannot be async or return a promise, since the fields are copied back when it returns; ' +
      'await what you need before you call run()',
  );

/** An inner run would copy the objects' old values over the changes of the outer. */
function checkNotRunning({ store, type, layout }: ObjectList): void {
  for (const other of running) {
    if (other.store === store && other.type === type && other.layout === layout) {
      throw busy('run', `another run() for ${JSON.stringify(type)} and ${layout.name}`);
    }
  }
}

/**
 * Gives the component to these objects, with their data fields and attachments left empty, so that no factory runs.
 * Returns the function that runs the `onAdd` hooks.
 */
function addComponent(list: ObjectList, indices: readonly number[]): () => void {
  const { store, layout } = list;
  const ids = indices.map((i) => list.ids[i]);
  const write = new PendingWrite(store, 'run', [layout.schema]);
  if (write.hasJsValues) {
    write.jsValues = ids.map(() => ({ layout, values: new Array(layout.jsFields.length), next: undefined }));
  }
  addOneByOne(store, 'run', ids, write);
  list.locateAdded(indices);
  return () => write.fireOnAdd(ids);
}

class LiveBinding {
  #list: ObjectList;
  #properties: GroupProperties;

  constructor(store: Store, type: string, layout: Layout) {
    this.#list = new ObjectList(store, type, layout);
    this.#properties = new GroupProperties(this.#list, layout.root);
  }

  run<Result>(callback: () => Result): Result {
    checkArguments('run', arguments, 1, 'pass only the callback');
    checkFunction('run', callback);
    if (isAsyncFunction(callback)) throw notSynchronous();
    this.#followRedefinition();
    const list = this.#list;
    checkNotRunning(list);
    running.push(list);
    list.store.loops++;
    try {
      return this.#copyAround(callback);
    } finally {
      list.store.loops--;
      running.pop();
      this.#properties.release();
      list.empty();
    }
  }

  /** A definition with the same fields may have other defaults. For one with other fields, this throws. */
  #followRedefinition(): void {
    const { store, type, layout: former } = this.#list;
    const { layout } = store.recordOf(former);
    if (layout === former) return;
    this.#list = new ObjectList(store, type, layout);
    this.#properties = new GroupProperties(this.#list, layout.root);
  }

  #copyAround<Result>(callback: () => Result): Result {
    const list = this.#list;
    const properties = this.#properties;
    list.fill();
    properties.read(list.objects);
    properties.makeDefaults();
    list.locate();
    const lacking = list.findLacking();
    const fireOnAdd = lacking.length > 0 ? addComponent(list, lacking) : undefined;
    properties.copyIn();

    let result: Result | undefined;
    try {
      fireOnAdd?.();
      result = callback();
      if (isThenable(result)) list.fail(notSynchronous());
    } catch (error) {
      list.fail(error);
    }

    list.locate();
    properties.copyOut();
    properties.write(list.objects);
    if (list.errors) throw list.errors[0];
    return result as Result;
  }
}

brandOpaque(LiveBinding, 'a binding');

/** Between runs the component is out of date, so it must not act on the death of what it points at. */
function checkRefs({ refs }: Layout): void {
  for (const { path, reaction } of refs.values()) {
    if (reaction !== Reaction.REMOVE && reaction !== Reaction.DESTROY) continue;
    throw invalid(
      `bind: the onDead of ${path} would act on a target that the object has since changed; ` +
        "use a plain ref or onDead: 'clear', or keep this ref in a component that is not bound",
    );
  }
}

/**
 * Lets kernels and grids work on the plain objects of one type. During {@link Binding.run}, their properties are in the
 * component's fields, and a group is a nested object. Between runs the objects are the truth.
 * @throws `INVALID_ARGUMENT` if the component has a ref whose `onDead` is `'remove'` or `'destroy'`.
 */
export function bind(world: World, type: string, component: ComponentSchema): Binding {
  checkArguments('bind', arguments, 3, 'make a binding for each component');
  const store = storeOf('bind', world);
  if (typeof type !== 'string') throw expected('bind', 'a type string', type);
  const { layout } = store.getOrCreateRecord(layoutOf('bind', component));
  checkRefs(layout);
  return new LiveBinding(store, type, layout);
}
