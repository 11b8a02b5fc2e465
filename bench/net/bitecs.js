import { addComponent, addEntity, createWorld, query } from 'bitecs';
import { createSoADeserializer, createSoASerializer, f32 } from 'bitecs/serialization';
import { applying, encoding } from './contenders.js';
import { MOVE_X, MOVE_Y, startX, startY } from './workloads.js';

// The serializer looks up an array's type for every value that it compares, and finds a tag sooner than a class.
const column = (size) => f32(new Float32Array(size + 1));
const positions = (size) => ({ x: column(size), y: column(size) });

/**
 * The client uses the server's ids, so it needs no map. Nor is there an observer serializer, since no entity comes or
 * goes. If `told`, the serializer is given only the entities that have moved, and so does not have to find them.
 * If `byColumn`, each array is sent as a component of its own, which takes more bytes but is simpler to read.
 */
function connect({ size }, { told, byColumn } = {}) {
  const world = createWorld();
  const [Position, Received] = [positions(size), positions(size)];
  const { x, y } = Position;
  const entities = Array.from({ length: size }, (_, place) => {
    const entity = addEntity(world);
    addComponent(world, entity, Position);
    x[entity] = startX(place);
    y[entity] = startY(place);
    return entity;
  });
  const partsOf = (component) => (byColumn ? Object.values(component) : [component]);
  // The default epsilon would drop small changes, which the other libraries send.
  const serialize = createSoASerializer(partsOf(Position), {
    diff: true,
    epsilon: 0,
    buffer: new ArrayBuffer(2 ** 20),
  });
  const deserialize = createSoADeserializer(partsOf(Received), { diff: true });
  const terms = [Position];
  deserialize(serialize(query(world, terms)));
  return {
    entities,
    move(batch) {
      for (let i = 0; i < batch.length; i++) {
        x[batch[i]] += MOVE_X;
        y[batch[i]] += MOVE_Y;
      }
    },
    encode: told ? serialize : () => serialize(query(world, terms)),
    apply: deserialize,
    received: () => entities.map((entity, place) => [place, Received.x[entity], Received.y[entity]]),
  };
}

export default {
  encode: encoding(connect),
  encode_told: encoding((workload) => connect(workload, { told: true })),
  // The messages are the same if the server is told, and a sample then has time for many more of them.
  apply: applying((workload) => connect(workload, { told: true })),
  apply_by_column: applying((workload) => connect(workload, { told: true, byColumn: true })),
};
