// The arena's server code in this process, where a test sets the pace.
import { bundleWithBuildStep } from '../../scripts/lib/browser.js';

const code = await bundleWithBuildStep(`
  export * from './examples/arena/client.ts';
  export * from './examples/arena/game.ts';
  export * from './examples/arena/shared.ts';`);

export const { BLOB_RADIUS, Blob, Client, EDGE, Position, Standings, spawnPlayer, steer, tick, world } = await import(
  `data:text/javascript,${encodeURIComponent(`${code}\n//# sourceURL=arena-game`)}`
);
