import { FRAGMENT, VERTEX } from './shaders.js';

const FLOATS = 7;

/** Collects a frame's sprites, and draws them as instances of one quad in one call. */
export class Renderer {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  #instances = new Float32Array(FLOATS * 2 ** 14);
  #length = 0;

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
    if (!gl) throw new Error('this example needs WebGL 2');
    this.#canvas = canvas;
    this.#gl = gl;
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, FRAGMENT],
    ] as const) {
      const shader = gl.createShader(type) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
        throw new Error(gl.getShaderInfoLog(shader) ?? 'bad shader');
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const [location, size] of [4, 3].entries()) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, FLOATS * 4, location * 16);
      gl.vertexAttribDivisor(location, 1);
    }
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Adds `count` sprites, and returns their floats for the caller to fill in at once, in the order of `add`. */
  reserve(count: number): Float32Array {
    const at = this.#claim(count);
    return this.#instances.subarray(at, this.#length);
  }

  add(x: number, y: number, size: number, angle: number, shape: number, hue: number, brightness: number): void {
    const at = this.#claim(1);
    const out = this.#instances;
    out[at] = x;
    out[at + 1] = y;
    out[at + 2] = size;
    out[at + 3] = angle;
    out[at + 4] = shape;
    out[at + 5] = hue;
    out[at + 6] = brightness;
  }

  /** Makes room for `count` more sprites, and returns where they start. */
  #claim(count: number): number {
    const at = this.#length;
    this.#length += count * FLOATS;
    if (this.#length > this.#instances.length) {
      const grown = new Float32Array(2 * this.#length);
      grown.set(this.#instances);
      this.#instances = grown;
    }
    return at;
  }

  flush(aspect: number): void {
    const [canvas, gl] = [this.#canvas, this.#gl];
    const width = Math.round(
      Math.min(canvas.clientWidth, canvas.clientHeight * aspect) * Math.min(devicePixelRatio, 2),
    );
    if (canvas.width !== width) Object.assign(canvas, { width, height: Math.round(width / aspect) });
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.bufferData(gl.ARRAY_BUFFER, this.#instances.subarray(0, this.#length), gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.#length / FLOATS);
    this.#length = 0;
  }
}
