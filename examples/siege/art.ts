// The pictures, as text with a letter for each pixel. They face right, and are painted into one texture at the start.
import { CanvasSource, Rectangle, Texture } from 'pixi.js';

export const PIXELS_PER_TILE = 12;
/** Each pixel is painted this many times as wide, so that it stays sharp when the view is near. */
export const SHARPNESS = 4;

/** A unit has two pictures, the second for when it attacks. The last two are shots. */
const PICTURES = [
  '..TT...w ..ww...w ..wf...w .TTTt.yy ttTTTff. tytTt... ttt.S... .S..S...',
  '...TT... ...ww... ...wf... .TTTt.y. ttTTTfwww tytTt.y. ttt..S.. .S...S..',
  '..L...b. .LLL...b .Lff...b btTTT..b btTTTffb .tTTT..b ..B.B.b. ..B.B...',
  '..L..b.. .LLL..b. .Lff...b bfTTT..b btTTTffb .tTTT..b .B..B.b. .B..Bb..',
  '.gg....TT... bGGb...TL... .bbb...b.... ...bb..bb... ....bbbbbb.. .bbbTTTTbbb. .SGS.tt.SGS. .SSS....SSS.',
  '.....bbTT... .....bbTL... ......bb.... ......bbb... .....bbbbb.. .bbbTTTTbbb. .SGS.tt.SGS. .SSS....SSS.',
  ...Array<string>(2).fill(`
    .......BTTTT.... .......BTTL..... .......B........ .......LT....... ......LTTt...... .....LTTTTt.....
    ....LTTTTTtt.... ..LLTTTTTTTttt.. .LTTTTTTTTTtttt. ...SSSSSSSSSS... gg.gg.gggg.GG.GG ggggggggggGGGGGG
    .SGGGGGGGGSSSSS. ..gggggggggGGG.. ..ggGggSSggGGG.. ..gggggSSggGSG.. ..gGgggggggGGG.. ..ggggTTTTgGGG..
    ..ggggTyyTGGSG.. ..gGggTTTTgGGG.. ..gggggTTggGGG.. ..gggGgggggGSG.. .ggggggBBgggGGG. .gGgggBBBBggGGG.
    .gggggBBBBgGGSG.`),
  'LLyyyyw',
  '.gg. gggG gGGS .GS.',
].map((text) => text.trim().split(/\s+/));

export const [ARROW, BOULDER] = [PICTURES.length - 2, PICTURES.length - 1];

const COLOURS = {
  w: '#f2f5f7',
  g: '#c3c2b8',
  G: '#93938f',
  S: '#565862',
  f: '#f3c79b',
  y: '#ffe9a8',
  b: '#b9854a',
  B: '#5d3d22',
};
/** Red, Blue, and Red when it is selected. `edge` is the outline. */
const LIVERIES = [
  { L: '#ff8a6b', T: '#e5402f', t: '#9c2423', edge: '#2a1512' },
  { L: '#8fd0ff', T: '#3585f0', t: '#2149a6', edge: '#101a30' },
  { L: '#fff2b0', T: '#ffc531', t: '#e5402f', edge: '#4a2c05' },
];
export const SELECTED_LIVERY = 2;

/** The room for one picture, in pixels. */
const CELL = 32;

function paint(pen: OffscreenCanvasRenderingContext2D, rows: string[], colours: Record<string, string>): void {
  const dots = rows.flatMap((row, y) => [...row].map((letter, x) => ({ x, y, colour: colours[letter] })));
  const solid = dots.filter(({ colour }) => colour);
  pen.fillStyle = colours.edge;
  for (const { x, y } of solid) pen.fillRect(x + 0.5, y + 0.5, 2, 2);
  for (const { x, y, colour } of solid) {
    pen.fillStyle = colour;
    pen.fillRect(x + 1, y + 1, 1, 1);
  }
}

/** Gives the textures by livery, and then by picture. They have one source, as a `ParticleContainer` needs. */
export function paintTextures(): Texture[][] {
  const cell = CELL * SHARPNESS;
  const canvas = new OffscreenCanvas(cell * PICTURES.length, cell * LIVERIES.length);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  const source = new CanvasSource({ resource: canvas, autoGenerateMipmaps: true });
  return LIVERIES.map((livery, row) =>
    PICTURES.map((rows, column) => {
      pen.setTransform(SHARPNESS, 0, 0, SHARPNESS, cell * column, cell * row);
      paint(pen, rows, { ...COLOURS, ...livery });
      const [width, height] = [Math.max(...rows.map(({ length }) => length)) + 2, rows.length + 2];
      const frame = new Rectangle(cell * column, cell * row, SHARPNESS * width, SHARPNESS * height);
      return new Texture({ source, frame });
    }),
  );
}
