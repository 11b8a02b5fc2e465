import { checkInteger, checkOptions } from '../../base/errors.js';
import { ComponentRegistry } from '../../schema/registry.js';
import { Store } from '../store/store.js';
import { Core } from '../wasm/core.js';
import { LEAST_MEMORY, MOST_MEMORY, WASM_PAGE_BYTES } from '../wasm/loader.js';

/** The options of `new World`. Sizes are in bytes, and memory comes in units of 64 KiB. */
export interface WorldConfig {
  /** How many components the world can register. The default is 256. */
  maxComponents?: number;
  /** The most that the wasm memory grows to: from 256 KiB to 2 GiB. The default is 1 GiB. */
  maxMemory?: number;
  /** The default is 32 MiB, or `maxMemory` if that is less. Memory that is never touched takes no RAM. */
  initialMemory?: number;
}

export function createStore(config: WorldConfig): Store {
  checkOptions('new World', config, ['maxComponents', 'maxMemory', 'initialMemory']);
  const { maxComponents, maxMemory = 2 ** 30 } = config;
  checkInteger('maxMemory', maxMemory, LEAST_MEMORY, MOST_MEMORY);
  // In V8 the first growth of any wasm memory slows every typed array in the page, hence a roomy start.
  const { initialMemory = Math.min(2 ** 25, maxMemory) } = config;
  checkInteger('initialMemory', initialMemory, 0, maxMemory);
  const registry = new ComponentRegistry(maxComponents);
  const most = maxMemory - (maxMemory % WASM_PAGE_BYTES);
  const initial = Math.ceil(Math.max(initialMemory, LEAST_MEMORY) / WASM_PAGE_BYTES) * WASM_PAGE_BYTES;
  return new Store(new Core(Math.min(initial, most), most), registry);
}
