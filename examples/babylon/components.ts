import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';

interface MeshData {
  shape: 'box' | 'sphere';
  colour: string;
  position: number[];
}

/** A mesh is not data, so this class says how it is saved. The mesh joins the latest scene. */
export class MeshComponent {
  static readonly componentName = 'Mesh';
  readonly mesh: Mesh;
  readonly #data: MeshData;

  constructor(data: MeshData) {
    const material = new StandardMaterial(data.colour);
    material.diffuseColor = Color3.FromHexString(data.colour);
    this.#data = data;
    this.mesh = data.shape === 'box' ? CreateBox('box') : CreateSphere('sphere');
    this.mesh.material = material;
    this.mesh.position.fromArray(data.position);
  }

  serialize(): MeshData {
    return { ...this.#data, position: this.mesh.position.asArray() };
  }

  static deserialize(data: MeshData): MeshComponent {
    return new MeshComponent(data);
  }
}

/** This one is plain data, so its own fields are saved. */
export class MovementComponent {
  static readonly componentName = 'Movement';

  constructor(readonly speed: number) {}
}
