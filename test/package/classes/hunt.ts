import { Component, ECSComponent, type Entity, EntityRef, Scene } from 'entity-wasm/scene';
import { reactive } from 'vue';

@ECSComponent('Hunter')
class Hunter extends Component {
  @EntityRef() prey: Entity | null = null;
}

const scene = new Scene();
const rabbit = scene.createEntity('Rabbit');
const hunter = scene.createEntity('Fox').addComponent(reactive(new Hunter()));
hunter.prey = rabbit;
const before = hunter.prey?.name;
rabbit.destroy();
console.log(`${before}, then ${hunter.prey}`);
