// What the server and the page agree on. The server sends these components, and a page sends `[x, y]` as JSON: the way
// that its player steers, each from -1 to 1.
import { defineComponent, f32, ref, u8, u16, u32 } from 'entity-wasm';

export const TICK_MS = 50;
/** The field reaches this far from its centre on each axis. */
export const EDGE = 1800;
/** A page shows at most this far from its player on each axis. */
export const VIEW = 480;
/** It is told of a little more, so that nothing appears in plain sight. */
export const INTEREST = VIEW + 120;
export const BLOB_RADIUS = 22;
/** The WebSocket close code for "try again later". */
export const FULL = 1013;

export const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
export const Gem = defineComponent('Gem', { hue: u16(0) });
/** A player or a bot. `dazed` counts down the ticks after a spill. */
export const Blob = defineComponent('Blob', { name: '', hue: u16(0), score: u32(0), dazed: u8(0) });

// These are resources, so they reach a page however far away their subjects are.
export const Standings = defineComponent('Standings', { leaders: [] as string[], seconds: u16(0), entities: u32(0) });
export const LastRound = defineComponent('LastRound', { number: 0, winners: [] as string[], winningScore: 0 });
export const Viewer = defineComponent('Viewer', { blob: ref() });

export const components = [Position, Gem, Blob, Standings, LastRound, Viewer];
