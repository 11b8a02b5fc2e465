import { useCallback, useMemo, useSyncExternalStore } from 'react';
import { Reserved } from '../../wasm/abi.js';
import { checkArguments, checkOneId } from '../base/arguments.js';
import { checkFunction } from '../base/errors.js';
import { isId, type MaybeId } from '../base/ids.js';
import { internalsOf, openQuery, type Query, type World } from '../core/internal.js';
import { layoutOf } from '../schema/component.js';
import type { ComponentSchema, Values } from '../schema/types.js';
import { beforeRender, isBehind } from './looks.js';
import { type Selector, SelectorCache } from './readers.js';
import type { Source } from './source.js';
import { sourcesOf } from './world-sources.js';

/** It differs from every result, so it makes React render. No render sees it. */
const UNKNOWN = Symbol();

/** React calls `read` when the source has changed, and renders if it gives something else. A server reads the same way. */
function useSource<T>(source: Source<unknown>, read: () => T): T {
  beforeRender();
  const getSnapshot = useCallback(() => (isBehind() ? UNKNOWN : read()), [read]);
  return useSyncExternalStore(source.subscribe, getSnapshot, getSnapshot) as T;
}

/** The ids that match, in id order. The component renders again when they change. */
export function useQuery(query: Query): readonly number[] {
  checkArguments('useQuery', arguments, 1, 'give the terms to world.query()');
  const { world, filter } = openQuery('useQuery', query);
  const source = useMemo(() => sourcesOf(world).ids(filter), [world, filter]);
  return useSource(source, source.read);
}

function useValues(
  call: string,
  world: World,
  id: number | undefined,
  component: unknown,
  selector: Selector | undefined,
): unknown {
  const internals = internalsOf(call, world);
  const layout = layoutOf(call, component);
  if (selector !== undefined) checkFunction(call, selector);
  const source = useMemo(() => sourcesOf(internals).values(id, layout), [internals, id, layout]);
  const cache = useMemo(() => new SelectorCache(source.read, layout), [source, layout]);
  const read = useMemo(() => cache.readerFor(selector), [cache, selector]);
  return useSource(source, read);
}

/**
 * What `world.read` gives. The component renders again when that changes.
 *
 * If `redefine` changes the component's fields, a mounted hook keeps its last result until it is given the new
 * definition. One that first mounts with the old definition may throw `COMPONENT_NAME_CONFLICT`.
 */
export function useComponent<C extends ComponentSchema>(world: World, id: MaybeId, component: C): Values<C> | null;
/**
 * What the selector makes of the values, or `null` if there are none. The component renders again when that changes.
 *
 * The selector runs when the values change or another function is passed, so it may be written inline and use props.
 * Anything else that it reads is not watched. Its error goes to React's error boundary, and never to the call that
 * wrote. It may return a new array or plain object each time, since those are compared by content. A class instance is
 * compared by identity.
 */
export function useComponent<C extends ComponentSchema, T>(
  world: World,
  id: MaybeId,
  component: C,
  selector: (values: Values<C>) => T,
): T | null;
export function useComponent(world: World, id: MaybeId, component: ComponentSchema, selector?: Selector): unknown {
  checkArguments('useComponent', arguments, 4);
  checkOneId('useComponent', id, 'render a component for each id of useQuery()');
  return useValues('useComponent', world, isId(id) ? id : undefined, component, selector);
}

/** A plain copy of the resource, or `null`. The component renders again when that changes. */
export function useResource<C extends ComponentSchema>(world: World, component: C): Values<C> | null;
/**
 * What the selector makes of the resource, or `null` if there is none. The component renders again when that changes.
 */
export function useResource<C extends ComponentSchema, T>(
  world: World,
  component: C,
  selector: (values: Values<C>) => T,
): T | null;
export function useResource(world: World, component: ComponentSchema, selector?: Selector): unknown {
  checkArguments('useResource', arguments, 3);
  return useValues('useResource', world, Reserved.WORLD_ID, component, selector);
}
