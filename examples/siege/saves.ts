// Keeps one save in IndexedDB, since its megabytes of text may not fit localStorage. It is gzipped, which makes it
// small, and has a check that finds any damage.
import { ECS_CODES, type EcsError, load, save, type World } from 'entity-wasm';
import { components } from './components.js';

const [DATABASE, STORE, KEY] = ['entity-wasm-siege', 'saves', 'latest'];

/** Makes one request. If that fails, the store keeps what it had. */
async function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

const through = (data: BlobPart, stream: GenericTransformStream) =>
  new Response(new Blob([data]).stream().pipeThrough(stream));

/** Gives what to tell the player. */
export async function saveGame(world: World): Promise<string> {
  try {
    const bytes = await through(save(world), new CompressionStream('gzip')).arrayBuffer();
    await transact('readwrite', (store) => store.put(bytes, KEY));
    return 'Saved.';
  } catch (error) {
    const isFull = (error as Error | null)?.name === 'QuotaExceededError';
    const cause = isFull
      ? 'the browser has no room for it. Free some space'
      : 'the browser refused. Let this site store data';
    return `Not saved: ${cause}, and try again. Any earlier save is kept.`;
  }
}

/** Gives what to tell the player. `onLoad` is called as soon as the world has been replaced. */
export async function loadGame(world: World, onLoad: () => void): Promise<string> {
  let bytes: ArrayBuffer | undefined;
  try {
    bytes = await transact('readonly', (store) => store.get(KEY));
  } catch {
    return 'Not loaded: the browser refused. Let this site store data, and try again.';
  }
  if (bytes === undefined) return 'There is no save yet. Press Save to make one.';
  try {
    load(world, await through(bytes, new DecompressionStream('gzip')).text(), { components });
  } catch (error) {
    const fault = (error as EcsError).code === ECS_CODES.OUT_OF_MEMORY ? 'too large for the memory' : 'damaged';
    return `Not loaded: the save is ${fault}. This game goes on, and Save replaces that one.`;
  }
  onLoad();
  return 'Loaded.';
}
