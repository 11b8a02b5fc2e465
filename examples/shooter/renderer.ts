import { FRAGMENT, VERTEX } from './shaders.js';

const FLOATS = 7;

/** Makes what a context needs. One that was lost and restored has none of it. */
function prepare(gl: WebGL2RenderingContext): void {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type);
    // The context is lost again, and this runs again when it is back.
    if (!shader) return;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (gl.getShaderParameter(shader, gl.COMPILE_STATUS) === false) throw new Error(`${gl.getShaderInfoLog(shader)}`);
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

/** Collects a frame's sprites, and draws them as instances of one quad in one call. */
export class Renderer {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext | null;
  #instances = new Float32Array(FLOATS * 2 ** 14);
  #length = 0;

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
    this.#canvas = canvas;
    this.#gl = gl;
    if (!gl) return;
    // The browser restores a context only if this event is cancelled.
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', () => prepare(gl));
    prepare(gl);
  }

  /** Why nothing can be drawn, in words for the player, or null. */
  get fault(): string | null {
    if (!this.#gl) return 'This game needs WebGL 2. Turn on graphics acceleration, or try another browser.';
    return this.#gl.isContextLost() ? 'The graphics were lost. The game will go on when they are back.' : null;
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
    const sprites = this.#instances.subarray(0, this.#length);
    this.#length = 0;
    if (!gl) return;
    const width = Math.round(
      Math.min(canvas.clientWidth, canvas.clientHeight * aspect) * Math.min(devicePixelRatio, 2),
    );
    if (canvas.width !== width) Object.assign(canvas, { width, height: Math.round(width / aspect) });
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.bufferData(gl.ARRAY_BUFFER, sprites, gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, sprites.length / FLOATS);
  }
}
