// A game for two players whose every system depends on order, played with late inputs and rollback.
// It runs on any engine, so it imports nothing but the package.
import { defineComponent, f32, ref, u32, World } from 'entity-wasm';
import { grid, kernel, random, vec2 } from 'entity-wasm/kernel';
import { diff, exportState, importState } from 'entity-wasm/net';

const Body = defineComponent('Body', { x: f32(), y: f32(), mass: 1 });
const Rare = defineComponent('Rare', { log: [], wide: Array(12).fill(f32()) });
const Owned = defineComponent('Owned', { by: ref({ onDead: 'destroy' }) });
const Aim = defineComponent('Aim', { at: ref({ onDead: 'remove' }) });
const Tally = defineComponent('Tally', { dice: u32(1), weight: 0 });
const Glow = defineComponent(
  'Glow',
  { near: ref({ onDead: 'remove' }), trail: Array(20).fill(f32()) },
  { local: true },
);
const components = [Body, Rare, Owned, Aim, Tally];

const inputOf = (player, frame) => Math.imul((frame >> 2) + player * 77, 0x9e3779b1) >>> 29;
/** The most frames that an input is late. */
const MOST_DELAY = 6;

class Peer {
  /** The next frame to play. */
  frame = 0;
  /** By frame, the state before it, and the inputs that it was played with. */
  history = new Map();
  rollbacks = 0;

  /** `decor` chooses its local components, and whether it has hooks. */
  constructor(decor) {
    this.decor = decor;
    const world = new World({ initialMemory: 2 ** 18 });
    const bodies = world.query(Body);
    this.world = world;
    this.crowd = grid(bodies, { cell: 8 }, (body) => ({ at: vec2(body) }));
    this.push = kernel(bodies, { seed: 0 }, ({ seed }, body) => {
      this.crowd.near(vec2(body), 6, (_, other) => vec2(body).addAssign(vec2(body).sub(vec2(other)).mul(0.01)));
      body.mass.addAssign(random(seed).sub(0.5));
      return body.mass.sum();
    });
    if (decor === 2) world.onDestroy(() => {});
    world.setResource(Tally);
  }

  play(inputs) {
    const { world, decor, frame } = this;
    const tally = world.getResource(Tally);
    const roll = (below) => {
      tally.dice = Math.imul(tally.dice, 1664525) + 1013904223 + inputs[0] + 8 * inputs[1];
      return (tally.dice >>> 8) % below;
    };
    // The lowest rows of the latest pages show where spawns have gone.
    const order = [];
    world.query(Body).each((id) => order.push(id));
    const any = () => order[roll(order.length)] ?? null;
    const glow = decor > 0 && frame % (decor + 1) === 0 ? [Glow.with({ near: order[0] ?? null })] : [];
    for (let i = 0; i < 5; i++) {
      const extra = [[], [], [Owned.with({ by: any() })], [Aim.with({ at: any() })], [Rare]][
        roll(frame % 400 < 200 ? 5 : 4)
      ];
      world.spawn(Body.with({ x: roll(300), y: roll(300) }), ...extra, ...glow);
    }
    const [child, parent] = [any(), any()];
    if (child > parent) world.setParent(child, parent, roll(3));
    if (frame % 9 === 0 && child) world.get(child, Rare)?.log.push(frame);
    if (frame % 50 === 7 && child) world.disable(child);
    world.destroyMany(Array.from({ length: order.length >> 7 }, any));
    this.crowd.update();
    tally.weight = tally.weight / 2 + this.push({ seed: frame });
    this.frame++;
  }

  /** Plays up to a frame. It has the inputs before `known`, and guesses that the other player's stay the same. */
  advance(until, known) {
    const guess = (frame) => [inputOf(0, frame), inputOf(1, Math.min(frame, known - 1))];
    const wrong = [...this.history].find(([frame, { inputs }]) => `${inputs}` !== `${guess(frame)}`);
    if (wrong) {
      this.frame = wrong[0];
      this.world.restore(wrong[1].before);
      this.rollbacks++;
    }
    while (this.frame < until) {
      const [inputs, old] = [guess(this.frame), this.frame - MOST_DELAY - 2];
      const reused = (this.history.get(this.frame) ?? this.history.get(old))?.before;
      this.history.delete(old);
      this.history.set(this.frame, { inputs, before: this.world.snapshot(reused) });
      this.play(inputs);
    }
  }

  static joining(bytes, frame, decor) {
    const peer = new Peer(decor);
    importState(peer.world, bytes, { components });
    peer.frame = frame;
    return peer;
  }
}

/**
 * Two peers play from the start, and every 250 frames a third joins from a snapshot that the first has confirmed.
 * Throws if they differ when all inputs are in. Returns the last checksum, a state to go on from, and some counts.
 */
export function playMatch(frames, seed = 1) {
  const peers = [new Peer(0), new Peer(1)];
  let dice = seed;
  for (let frame = 1; frame <= frames; frame++) {
    const settled = frame % 25 === 0;
    for (const peer of peers) {
      dice = Math.imul(dice, 22695477) + 1;
      peer.known = settled ? frame : Math.max(peer.known ?? 0, frame - ((dice >>> 16) % MOST_DELAY));
      peer.advance(frame, peer.known);
    }
    if (frame % 250 === 110) {
      const at = frame - MOST_DELAY;
      peers[2] = Peer.joining(exportState(peers[0].history.get(at).before), at, 2);
    }
    for (const { world } of settled ? peers.slice(1) : []) {
      if (world.checksum() === peers[0].world.checksum()) continue;
      throw new Error(`out of step at frame ${frame}: ${JSON.stringify(diff(peers[0].world, world, 3))}`);
    }
  }
  const [{ world, rollbacks }] = peers;
  return { checksum: world.checksum(), state: exportState(world), rollbacks, count: world.count };
}

/** The checksum after going on from a state for 100 frames. */
export function resumeMatch(state, frame) {
  const peer = Peer.joining(Uint8Array.from(state), frame, 1);
  peer.advance(frame + 100, frame + 100);
  return peer.world.checksum();
}
