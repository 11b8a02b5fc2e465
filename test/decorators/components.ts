import { Component, ECSComponent, type Entity, EntityRef } from 'entity-wasm/scene';

@ECSComponent('Follower')
export class Follower extends Component {
  @EntityRef() target: Entity | null = null;

  constructor(target?: Entity) {
    super();
    if (target) this.target = target;
  }
}

@ECSComponent('Guard')
export class Guard extends Follower {
  @EntityRef() ally?: Entity | null;
}

/** It shares a base with Guard, and must not get Guard's accessor. */
export class Bystander extends Follower {
  ally: Entity | null = null;
}
