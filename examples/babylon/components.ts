import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

const BUILDERS = { box: CreateBox, sphere: CreateSphere };

interface MeshData {
  shape: keyof typeof BUILDERS;
  colour: string;
  position: number[];
}

/**
 * A mesh is not data, so this class says how it is saved.
 * It makes no mesh until `show`, so a load that fails halfway leaves none behind in the scene.
 */
export class MeshComponent {
  static readonly componentName = 'Mesh';
  readonly position: Vector3;
  readonly #data: MeshData;
  #mesh: Mesh | undefined;

  constructor(data: MeshData) {
    this.#data = data;
    this.position = Vector3.FromArray(data.position);
  }

  show(scene: Scene): void {
    const { shape, colour } = this.#data;
    const material = new StandardMaterial(colour, scene);
    material.diffuseColor = Color3.FromHexString(colour);
    this.#mesh = BUILDERS[shape](shape, {}, scene);
    this.#mesh.material = material;
    // The mesh shares this vector, so it follows every change.
    this.#mesh.position = this.position;
  }

  hide(): void {
    this.#mesh?.dispose(false, true);
  }

  serialize(): MeshData {
    return { ...this.#data, position: this.position.asArray() };
  }

  /** The manager checks the form of a save, but only this class knows what its own data must be. */
  static deserialize({ shape, colour, position }: MeshData): MeshComponent {
    const hasShape = typeof shape === 'string' && Object.hasOwn(BUILDERS, shape);
    const hasColour = typeof colour === 'string' && /^#[\da-f]{6}$/i.test(colour);
    const hasPosition = Array.isArray(position) && position.length === 3 && position.every(Number.isFinite);
    if (!hasShape || !hasColour || !hasPosition) throw new Error('A mesh needs a shape, a colour and a position.');
    return new MeshComponent({ shape, colour, position });
  }
}

/** This one is plain data, so its own fields are saved. */
export class MovementComponent {
  static readonly componentName = 'Movement';

  constructor(readonly speed: number) {}
}
