import { Decoder, Encoder, schema, t } from '@colyseus/schema';
import { applying, encoding } from './contenders.js';
import { MOVE_X, MOVE_Y, startX, startY } from './workloads.js';

// The fields are on the entity itself, which spares it a nested schema for the component.
const Mover = schema({ x: t.float32(), y: t.float32() }, 'Mover');
const State = schema({ movers: t.array(Mover) }, 'State');

// Room for the full message.
Encoder.BUFFER_SIZE = 2 ** 20;

function connect({ size }) {
  const [server, client] = [new State(), new State()];
  const [encoder, decoder] = [new Encoder(server), new Decoder(client)];
  const entities = Array.from({ length: size }, (_, place) => new Mover({ x: startX(place), y: startY(place) }));
  for (const mover of entities) server.movers.push(mover);
  decoder.decode(encoder.encodeAll());
  encoder.discardChanges();
  return {
    entities,
    move(batch) {
      for (let i = 0; i < batch.length; i++) {
        const mover = batch[i];
        mover.x += MOVE_X;
        mover.y += MOVE_Y;
      }
    },
    // The message is a view of the encoder's buffer, and is not copied.
    encode() {
      const message = encoder.encode();
      encoder.discardChanges();
      return message;
    },
    apply: (message) => decoder.decode(message),
    received: () => Array.from(client.movers, ({ x, y }, place) => [place, x, y]),
  };
}

export default { encode: encoding(connect), apply: applying(connect) };
