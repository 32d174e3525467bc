import { readFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { colours } from '../display.ts';
import { fontFamilies, fontFile } from '../formats/pdf/font-files.ts';
import type { Plot } from '../snapshot.ts';
import { chartSvg } from './chart-svg.ts';

/** In CSS pixels: what a mail has room for on a phone. */
const WIDTH = 308;
const PIE_WIDTH = 160;
/** Sharp on a phone's screen. */
const ZOOM = 2;

await initWasm(readFile(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))));
const fontBuffers = await Promise.all(
  fontFamilies.slice(0, 2).map((family) => readFile(fontFile(family, 'normal'))),
);

/** Mail readers show no SVG. It is drawn on white, since a dark theme changes the page and leaves pictures alone. */
export function chartPicture(plot: Plot): { png: string; width: number } {
  const isPie = plot.shape === 'pie';
  const width = isPie ? PIE_WIDTH : WIDTH;
  const drawing = new Resvg(chartSvg(plot, width, isPie ? width : 200), {
    background: colours.white,
    fitTo: { mode: 'zoom', value: ZOOM },
    font: { fontBuffers: isPie ? [] : fontBuffers, sansSerifFamily: 'Noto Sans TC' },
  });
  const image = drawing.render();
  const png = Buffer.from(image.asPng()).toString('base64');
  image.free();
  drawing.free();
  return { png, width };
}
