// The component classes of test/fixtures/manager-v1.json.

export class Stats {
  constructor(hp) {
    this.hp = hp;
  }
}

export class Position {
  static componentName = 'pos';
  #xy;
  constructor(...xy) {
    this.#xy = xy;
  }
  serialize() {
    return this.#xy;
  }
  static deserialize(xy) {
    return new Position(...[xy].flat());
  }
}
