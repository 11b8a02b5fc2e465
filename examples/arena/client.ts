// The server's end of one connection: what it accepts from a page, and what it sends there.
import { replicate } from 'entity-wasm/net';
import type { WebSocket } from 'ws';
import { interestOf, placed, spawnPlayer, steer, world } from './game.js';
import { components, TICK_MS, Viewer } from './shared.js';

/** The WebSocket close code for breaking the rules. */
const REFUSED = 1008;
/** A page sends at most one message for each that it gets. This leaves room for a burst after a stall. */
const MAX_CREDIT = 100;
const MAX_UNSENT_BYTES = 256 * 1024;
const PING_TICKS = 5000 / TICK_MS;

const isAxis = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= 1;

function parseSteering(text: string): number[] | null {
  try {
    const value: unknown = JSON.parse(text);
    return Array.isArray(value) && value.length === 2 && value.every(isAxis) ? value : null;
  } catch {
    return null;
  }
}

export class Client {
  readonly #socket: WebSocket;
  readonly #blob = spawnPlayer();
  /** It remembers what this page has been sent. Its first message has everything, so a page can always start anew. */
  readonly #sender = replicate(placed, { components });
  #credit = MAX_CREDIT;
  #ticks = 0;
  #owesPong = false;

  constructor(socket: WebSocket) {
    this.#socket = socket;
    socket.on('message', (data, isBinary) => {
      const steering = isBinary ? null : parseSteering(data.toString());
      if (steering) steer(this.#blob, steering[0], steering[1]);
      else socket.close(REFUSED, 'Send [x, y], each from -1 to 1.');
    });
    socket.on('pong', () => {
      this.#owesPong = false;
    });
    for (const event of ['message', 'ping', 'pong']) {
      socket.on(event, () => {
        if (--this.#credit < 0) socket.close(REFUSED, 'Too many messages.');
      });
    }
  }

  /** Call this after each tick. */
  update(): void {
    const socket = this.#socket;
    this.#credit = Math.min(this.#credit + 2, MAX_CREDIT);

    // A ping queues behind the messages before it, so a late pong means that the page is gone or far behind.
    const pingIsDue = this.#ticks++ % PING_TICKS === 0;
    if ((pingIsDue && this.#owesPong) || socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    if (pingIsDue) {
      this.#owesPong = true;
      socket.ping();
    }
    if (socket.readyState !== socket.OPEN) return;

    // A sender reads the resources as it encodes, so each page can get a value of its own.
    world.setResource(Viewer.with({ blob: this.#blob }));
    socket.send(this.#sender.encode(interestOf(this.#blob)));
  }

  /** Call this once the socket has closed. It frees the sender's memory at once. */
  dispose(): void {
    this.#sender.dispose();
    world.destroy(this.#blob);
  }
}
