// The page's copy of the server's world, and the smoothing between one message and the next.
import { defineComponent, f32, not, World } from 'entity-wasm';
import { mirror } from 'entity-wasm/net';
import { Blob, components, Position, TICK_MS, Viewer } from './shared.js';

/** Longer than a tick, so that a message that is a little late does not make everything pause. */
const GLIDE_MS = 2 * TICK_MS;

/** Where a blob is drawn. Its Position is the server's to write, so this glides there in a component of our own. */
export const Shown = defineComponent('Shown', { x: f32(0), y: f32(0), fromX: f32(0), fromY: f32(0) }, { local: true });

export const world = new World();
const receiver = mirror(world, { components });
const gliding = world.query(Position, Shown);
const arrivals = world.query(Position, Blob, not(Shown));
let receivedAt = 0;

/** Our own player, once the server has said which it is. */
export const me = (): number | null => world.getResource(Viewer)?.blob ?? null;

export function interpolate(now: number): void {
  const progress = Math.min(Math.max((now - receivedAt) / GLIDE_MS, 0), 1);
  gliding.each((_id, { x, y }, shown) => {
    shown.x = shown.fromX + (x - shown.fromX) * progress;
    shown.y = shown.fromY + (y - shown.fromY) * progress;
  });
}

/** The first message of a connection has everything, and the receiver destroys whatever that lacks. */
export function receive(bytes: ArrayBuffer, isFirst: boolean): void {
  // A server that has restarted gives the old ids to other entities, which must not glide in from the old places.
  if (isFirst) gliding.removeAll(Shown);
  const now = performance.now();
  interpolate(now);
  gliding.each((_id, _position, shown) => {
    shown.fromX = shown.x;
    shown.fromY = shown.y;
  });
  receivedAt = now;
  receiver.apply(bytes);
  arrivals.each((id, { x, y }) => world.add(id, Shown.with({ x, y, fromX: x, fromY: y })));
}
