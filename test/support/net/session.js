// A server and a client that change at random, and what the client must then hold.
import assert from 'node:assert/strict';
import { Dice } from '../dice.js';

export function defineComponents({ defineComponent, f32, i16, u8, ref }) {
  const listed = [
    defineComponent('Body', { at: { x: f32(), y: f32(1) }, mass: 2, on: false }),
    defineComponent('Small', { n: i16(), level: u8(3) }),
    defineComponent('Owned', { by: ref({ onDead: 'destroy' }), likes: ref() }),
    defineComponent('Aim', { at: ref({ onDead: 'remove' }) }),
    defineComponent('Notes', { text: '', list: [], mesh: () => ({}) }),
    defineComponent('Tag', {}),
  ];
  return { listed, Shared: defineComponent('Shared', {}), Secret: defineComponent('Secret', { n: 1 }) };
}

/** Makes one random change, which may be a reset. */
export function editor(api, world, { listed, Shared, Secret }, dice) {
  const any = () => dice.pick(world.entities()) ?? null;
  const number = () => dice.pick([0, -0, 1, 2.5, -7, 300, Number.NaN, Infinity]);
  const values = [
    () => ({ at: { x: number() }, mass: number(), on: dice.oneIn(2) }),
    () => ({ n: number(), level: number() }),
    () => ({ by: any(), likes: any() }),
    () => ({ at: any() }),
    () => ({ text: dice.pick(['', 'é😀']), list: [number(), { $: undefined }].slice(dice.below(3)) }),
    () => ({}),
  ];
  const part = (i = dice.below(listed.length)) => listed[i].with(values[i]());
  let snapshot = world.snapshot();
  const spawn = () => world.spawn(part(), part(), ...(dice.oneIn(6) ? [] : [Shared]));
  const reparent = (id, parent = dice.pick(world.entities().slice(0, 6))) =>
    parent === id ||
    world.ancestorsOf(parent).includes(id) ||
    world.setParent(id, parent, dice.pick([undefined, 0, 1, 4]));
  const often = [
    spawn,
    spawn,
    (id) => world.add(id, part()),
    (id) => world.add(id, part()),
    (id) => world.has(id, listed[0]) && world.set(id, listed[0], { at: { y: number() } }),
    (id) => world.get(id, listed[4])?.list.push(1),
    (id) => world.remove(id, dice.pick([...listed, Shared])),
    (id) => world.add(id, dice.pick([Shared, Secret])),
    (id) => (dice.oneIn(3) ? world.disable(id) : world.enable(id)),
    (id) => reparent(id),
    (id) => reparent(id, dice.oneIn(4) ? null : any()),
    (id) => world.destroy(id),
    () => (dice.oneIn(4) ? world.removeResource(dice.pick(listed)) : world.setResource(part())),
  ];
  const seldom = [
    () => world.spawnMany(40, part(), Shared),
    () => world.spawnObject('thing', { n: 1 }, Shared, part()),
    () => world.restore(snapshot),
    () => api.load(world, api.save(world)),
    () => dice.oneIn(4) && world.clear(),
    () => {
      snapshot = world.snapshot();
    },
  ];
  return () => (world.count === 0 ? spawn() : dice.pick(dice.oneIn(30) ? seldom : often)(any()));
}

/** Some entities and the resources, in the ids that `rename` gives. It gives null for one that is not among them. */
function picture(api, world, listed, ids, rename) {
  const plain = (component, values) => {
    if (!values) return null;
    const kept = Object.entries(values).filter(([key]) => key !== 'mesh');
    return kept.map(([key, value]) => (component.fields[key] === 'ref' ? rename(value) : value));
  };
  const entities = ids.map((id) => ({
    id: rename(id),
    components: listed.map((component) => plain(component, world.read(id, component))),
    // One that is disabled by a parent outside the view has the tag itself on the client.
    disabled: world.has(id, api.Disabled) || (world.isDisabled(id) && !ids.includes(world.parentOf(id))),
    parent: rename(world.parentOf(id)),
    children: Array.from(world.childrenOf(id), rename).filter(Boolean),
  }));
  const resources = listed.map((component) => plain(component, world.getResource(component)?.toJSON()));
  return { entities: entities.sort((a, b) => a.id - b.id), resources };
}

/** Compares a mirror with its server after every message. Returns the messages. */
export function runSession(api, defined, seed, ticks) {
  const dice = new Dice(seed);
  const { listed, Shared, Secret } = defined;
  const [server, client] = [0, 1].map(() => new api.World({ initialMemory: 2 ** 18 }));
  const edit = editor(api, server, defined, dice);
  const query = dice.oneIn(3) ? server.query(Shared) : server.query(Shared).includeDisabled();
  let sender = api.replicate(query, { components: listed });
  const receiver = api.mirror(client, { components: dice.shuffled(listed) });
  const own = [...client.spawnMany(3, listed[0], Secret)];
  let snapshot = client.snapshot();
  let locals = new Map();
  const messages = [];

  for (let tick = 0; tick < ticks; tick++) {
    for (let edits = dice.below(8); edits > 0; edits--) edit();
    if (dice.oneIn(10)) snapshot = client.snapshot();
    if (dice.oneIn(20)) {
      client.restore(snapshot);
      locals = new Map();
      if (tick > 0) assert.throws(() => receiver.apply(sender.encode()), { code: 'ECS.INVALID_MESSAGE' });
      sender.restart();
    } else if (dice.oneIn(25)) {
      sender.dispose();
      sender = api.replicate(query, { components: listed });
    }

    const chosen =
      seed % 2 && !dice.oneIn(8) ? [...server.entities()].filter((id) => (id + (tick >> 2)) % 3) : undefined;
    const view = chosen && new Set(chosen.flatMap((id) => [id, ...server.ancestorsOf(id)]));
    const sent = [...query.ids()].filter((id) => view?.has(id) ?? true);
    messages.push(sender.encode(chosen));
    receiver.apply(messages.at(-1));

    const mirrored = [...client.entities()].filter((id) => !own.includes(id));
    const wanted = picture(api, server, listed, sent, (id) => (sent.includes(id) ? id : null));
    assert.deepEqual(
      picture(api, client, listed, mirrored, (id) => receiver.remoteId(id)),
      wanted,
      `seed ${seed}, tick ${tick}`,
    );
    for (const id of sent)
      assert.equal(receiver.localId(id), locals.get(id) ?? mirrored.find((each) => receiver.remoteId(each) === id));
    locals = new Map(sent.map((id) => [id, receiver.localId(id)]));
    assert.deepEqual([...client.query(Secret, listed[0])], own);
  }
  return messages;
}
