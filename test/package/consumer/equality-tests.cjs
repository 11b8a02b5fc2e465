// How a test library compares the package's objects. Each spec passes the package as it has loaded it.
module.exports = ({ defineComponent, Entity, f32, World }) => {
  const Ship = defineComponent('Ship', { hp: 0, name: '', items: [], at: { x: f32(0), y: f32(0) } });
  const world = new World();
  const ship = (values) => world.get(world.spawn(Ship.with(values)), Ship);

  test('Fields are equal exactly when their values are', () => {
    const variants = [{}, { hp: 1 }, { hp: -0 }, { name: 'a' }, { items: [1] }, { items: [2] }, { at: { y: 1 } }];
    for (const matcher of ['toEqual', 'toStrictEqual']) {
      for (const a of variants) {
        for (const b of variants) (a === b ? expect(ship(a)) : expect(ship(a)).not)[matcher](ship(b));
      }
      expect(ship({ hp: 1 }).at)[matcher](ship({}).at);
      expect(ship({ at: { x: 1 } }).at).not[matcher](ship({}).at);
    }
    const other = ship({ hp: 99 });
    world.query(Ship).each((id, fields) => {
      expect(fields).toEqual(world.get(id, Ship));
      if (fields.hp !== 99) expect(fields).not.toEqual(other);
    });
  });

  test('toMatchObject sees the values of Fields, and toEqual those of read', () => {
    const id = world.spawn(Ship.with({ hp: 1, at: { x: 2 } }));
    expect(world.get(id, Ship)).toMatchObject({ hp: 1, at: { x: 2 } });
    expect(world.get(id, Ship)).not.toMatchObject({ hp: 2 });
    expect(world.get(id, Ship)).not.toMatchObject({ at: { x: 3 } });
    expect(world.get(id, Ship)).not.toEqual({});
    expect(world.read(id, Ship)).toStrictEqual({ hp: 1, name: '', items: [], at: { x: 2, y: 0 } });
  });

  test('objects with private state are not equal to {} or to each other', () => {
    Entity.create('ship', {});
    expect(Entity._registry).not.toEqual({});
    expect(world).not.toEqual(new World());
    // These libraries compare iterables by what they yield, so the two queries must match different entities.
    world.spawn();
    expect(world.query(Ship)).not.toEqual(world.query());
    expect(world.snapshot()).not.toEqual(new World().snapshot());
  });
};
