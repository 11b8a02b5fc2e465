// Our entries for replication.
import { World } from 'entity-wasm';
import { mirror, replicate } from 'entity-wasm/net';
import { Position } from '../state/movers.js';
import { applying, batchesInTurn, encoding } from './contenders.js';
import { digestOfPositions, MOVE_X, MOVE_Y, startX, startY } from './workloads.js';

const options = { components: [Position] };

function serve({ size }) {
  const server = new World();
  const entities = server.spawnMany(size, Position);
  for (const [place, id] of entities.entries()) server.set(id, Position, { x: startX(place), y: startY(place) });

  function move(batch) {
    for (let i = 0; i < batch.length; i++) {
      const position = server.get(batch[i], Position);
      position.x += MOVE_X;
      position.y += MOVE_Y;
    }
  }

  /** A new client, which has had its first message. */
  function join(view) {
    const client = new World();
    const [sender, receiver] = [replicate(server.query(Position), options), mirror(client, options)];
    receiver.apply(sender.encode(view));
    function received() {
      const entries = [];
      client.query(Position).each((id, { x, y }) => entries.push([receiver.remoteId(id) - entities[0], x, y]));
      return entries;
    }
    return { encode: (ids) => sender.encode(ids), apply: (message) => receiver.apply(message), received };
  }

  return { entities, move, join };
}

function connect(workload) {
  const { entities, move, join } = serve(workload);
  const { encode, apply, received } = join();
  return { entities, move, encode: () => encode(), apply, received };
}

/** Only encoding is timed. Moving a share of the world costs more in a larger one, whoever is looking. */
function encodeViews(workload) {
  const { entities, move, join } = serve(workload);
  const nextBatch = batchesInTurn(workload, entities);
  const ring = workload.ring();
  const laps = Uint32Array.from(ring.concat(ring), (place) => entities[place]);
  let ticks = 0;
  const nextViews = () => Array.from({ length: workload.clients }, (_, i) => workload.viewIn(laps, i, ticks));
  let views = nextViews();
  const clients = views.map(join);
  let messages = [];
  let delivered = true;

  function deliver() {
    if (!delivered) for (const [i, message] of messages.entries()) clients[i].apply(message);
    delivered = true;
  }

  return {
    prepare() {
      deliver();
      move(nextBatch());
      ticks++;
      views = nextViews();
    },
    step() {
      messages = clients.map(({ encode }, i) => encode(views[i]));
      delivered = false;
    },
    digest() {
      deliver();
      return clients.map(({ received }) => digestOfPositions(received()));
    },
    bytes: () => Math.round(messages.reduce((sum, { length }) => sum + length, 0) / messages.length),
  };
}

export default { encode: encoding(connect), apply: applying(connect), encode_views: encodeViews };
