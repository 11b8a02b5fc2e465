import { HEIGHT, Shape, WIDTH } from './components.js';

export const VERTEX = `#version 300 es
layout(location = 0) in vec4 transform; // x, y, size, angle
layout(location = 1) in vec3 look; // shape, hue, brightness
out vec2 p;
flat out vec4 tint;
flat out int shape;

void main() {
  p = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  shape = int(look.x);
  vec3 colour = clamp(abs(fract(look.y + vec3(0, 2, 1) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
  tint = vec4(mix(colour, vec3(1), 0.12), look.z);
  float c = cos(transform.w), s = sin(transform.w);
  vec2 at = transform.xy + mat2(c, s, -s, c) * p * transform.z;
  gl_Position = vec4((at / vec2(${WIDTH}, ${HEIGHT}) * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}`;

// Every shape is a distance function with a neon edge. The output is premultiplied: light adds, hulls cover.
export const FRAGMENT = `#version 300 es
precision highp float;
in vec2 p;
flat in vec4 tint;
flat in int shape;
out vec4 pixel;

float edge(vec2 a, vec2 b, vec2 q) {
  return dot(q - a, normalize(vec2(b.y - a.y, a.x - b.x)));
}

float hexagon(vec2 q, float radius) {
  q = abs(q);
  return max(dot(q, vec2(0.866, 0.5)), q.y) - radius;
}

float distanceToShape() {
  vec2 q = vec2(p.x, abs(p.y));
  if (shape == ${Shape.SHIP}) {
    return max(edge(vec2(0.62, 0), vec2(-0.45, 0.45), q), edge(vec2(-0.45, 0.45), vec2(-0.2, 0), q));
  }
  if (shape == ${Shape.ENEMY}) return max(hexagon(p, 0.55), -hexagon(p.yx, 0.24));
  return min(length(p) - 0.36, max(abs(p.x - 0.4) - 0.3, q.y - 0.09));
}

vec3 sky(float time) {
  vec3 colour = vec3(0.012, 0.016, 0.05);
  colour += vec3(0.10, 0.02, 0.16) * exp(-5.0 * dot(p - vec2(-0.5, -0.25), p - vec2(-0.5, -0.25)));
  colour += vec3(0.0, 0.07, 0.14) * exp(-4.0 * dot(p - vec2(0.5, 0.35), p - vec2(0.5, 0.35)));
  vec2 grid = p * 22.0 - vec2(0, time * 0.7);
  vec3 dice = fract(sin(dot(floor(grid), vec2(127.1, 311.7)) + vec3(0, 1, 2)) * 43758.5);
  return colour + pow(dice.z, 5.0) * (1.0 - smoothstep(0.0, 0.05, length(fract(grid) - 0.1 - 0.8 * dice.xy)));
}

void main() {
  float fade = max(0.0, 1.0 - length(p));
  if (shape == ${Shape.SKY}) {
    pixel = vec4(sky(tint.a), 1);
  } else if (shape == ${Shape.GLOW}) {
    pixel = vec4((tint.rgb * fade * fade * 1.5 + pow(fade, 5.0)) * tint.a, 0);
  } else if (shape == ${Shape.DART}) {
    float streak = max(0.0, 1.0 - length(p * vec2(1, 4)));
    pixel = vec4((tint.rgb * streak * 1.8 + streak * streak) * tint.a, 0);
  } else if (shape == ${Shape.RING}) {
    pixel = vec4(tint.rgb * exp(-22.0 * abs(length(p) - 0.82)) * min(1.0, fade * 9.0) * tint.a, 0);
  } else {
    float d = distanceToShape();
    float inside = 1.0 - smoothstep(-0.02, 0.02, d);
    vec3 neon = tint.rgb * (exp(-11.0 * abs(d)) + 0.22 * inside * tint.a) + 0.8 * exp(-55.0 * abs(d));
    pixel = vec4(neon * min(1.0, fade * 6.0), 0.92 * inside);
  }
}`;
