// The steps and digests that the libraries share. Each supplies only its own calls.
//
// A link is a server and a client that has had its first, full message. `entities` are the server's, by place.
// `move(batch)` moves some of them, `encode(batch)` gives a message, and `apply(message)` hands it to the client.
// `received()` lists the client's entities as `[place, x, y]`.
import { digestOfPositions } from './workloads.js';

/** Returns a function that gives the entities that the next tick moves. */
export function batchesInTurn(workload, entities) {
  const batches = workload.batches().map((places) => places.map((place) => entities[place]));
  let ticks = 0;
  return () => batches[ticks++ % batches.length];
}

/** The two halves of a tick. A message is delivered once, however often that is asked for. */
function ticking(workload, { entities, move, encode, apply, received }) {
  const nextBatch = batchesInTurn(workload, entities);
  let message;
  let delivered = true;
  return {
    send() {
      const batch = nextBatch();
      move(batch);
      message = encode(batch);
      delivered = false;
    },
    deliver() {
      if (!delivered) apply(message);
      delivered = true;
    },
    digest: () => digestOfPositions(received()),
    bytes: () => message.byteLength,
  };
}

/** Times the server. `connect(workload)` makes a link. */
export const encoding = (connect) => (workload) => {
  const { send, deliver, digest, bytes } = ticking(workload, connect(workload));
  function digestOnceDelivered() {
    deliver();
    return digest();
  }
  return { prepare: deliver, step: send, digest: digestOnceDelivered, bytes };
};

/** Times the client. */
export const applying = (connect) => (workload) => {
  const { send, deliver, digest, bytes } = ticking(workload, connect(workload));
  return { prepare: send, step: deliver, digest, bytes };
};
