import { textWidth } from '../../platform/text.ts';
import type { Plot, Section } from '../snapshot.ts';
import { widestValue } from './plot-display.ts';

/** What a format gives a chart, in em of the chart's text. The height is the most that it may grow to. */
interface ChartRoom {
  width: number;
  height: number;
}

/** A plot as it is drawn in a given room. */
export interface FittedPlot extends Plot {
  /** Whether every bar or point carries its value, in which case there is no value axis. */
  labelled: boolean;
  /** Every how many categories the axis has room for a name. */
  step: number;
}

/** In em: of a labelled lying bar, and between one category's bars and the next's. */
export const BAR_THICKNESS = 1.1;
export const BAR_SPACING = 0.5;
/** The share of the value axis by which two lines must be apart for their labels not to touch. */
const LINE_SPACING = 0.11;
/** In em: between the labels of neighbouring points, and the least that a labelled point needs. */
const LABEL_GAP = 0.6;
const LABELLED_PITCH = 2.5;
/** In em: Office slants a longer name under a column, whatever the room. */
const STANDING_NAME = 12;
/** Office would label a longer figure with different digits. */
const LABEL_DIGITS = 15;
const HALF_PAGE: ChartRoom = { width: 30, height: 30 };

export function widestCategory({ categories }: Plot): number {
  return Math.max(...categories.map(textWidth));
}

export function widestLabel({ series }: Plot): number {
  return Math.max(...series.map(widestValue));
}

/** The ends of the values, with zero between them. */
export function valueRange({ series }: Plot) {
  const numbers = series.flatMap(({ values }) => values.map(Number));
  const [least, most] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  return { least, most, span: most - least };
}

/** The height in em at which each lying bar can carry its value. */
export function labelledHeight({ categories, series }: Plot): number {
  return categories.length * (series.length * BAR_THICKNESS + BAR_SPACING);
}

/** Columns lie down where that is what it takes to show every name, or every value. */
export function fitPlot(plot: Plot, room: ChartRoom): FittedPlot {
  if (plot.shape === 'pie') return { ...plot, labelled: true, step: 1 };
  const exact = plot.series.every(({ column }) => column.digits <= LABEL_DIGITS);
  const labelled = exact && hasRoomAbove(plot, room.width - 1);
  const axis = labelled ? 1 : widestLabel(plot) + 2;
  const name = widestCategory(plot) + 0.6;
  const needed = name * plot.categories.length;
  // Once names are skipped, the first and the last reach beyond the plot, which narrows it.
  const narrowed = room.width - Math.max(axis, name / 2 + 1) - name / 2;
  const step = needed <= room.width - axis ? 1 : Math.ceil(needed / Math.max(1, narrowed));
  const labelledLying = exact && labelledHeight(plot) <= room.height && widestLabel(plot) <= room.width / 3;
  const lies = !plot.sequential && (step > 1 || name > STANDING_NAME || (labelledLying && !labelled));
  return lies ? { ...plot, shape: 'bar', labelled: labelledLying, step: 1 } : { ...plot, labelled, step };
}

/** Whether the chart alone tells each point's name and value. */
export function showsEveryValue({ labelled, step }: FittedPlot): boolean {
  return labelled && step === 1;
}

/** Whether each column or point can have its value above it without touching another's. */
function hasRoomAbove(plot: Plot, width: number): boolean {
  const { shape, categories, series } = plot;
  const pitch = width / categories.length;
  if (shape !== 'line') return widestLabel(plot) <= pitch / (series.length > 1 ? series.length + 1 : 1.05);
  const least = valueRange(plot).span * LINE_SPACING;
  const apart = (index: number) => {
    const heights = series.flatMap(({ values }) => values[index] ?? []).map(Number);
    return heights.every((a, at) => heights.slice(0, at).every((b) => Math.abs(a - b) > least));
  };
  return (
    Math.max(LABELLED_PITCH, widestLabel(plot) + LABEL_GAP) <= pitch &&
    categories.every((_, index) => apart(index))
  );
}

/** Small, and with every value in sight at half a page's width. */
function isCompact(section: Section | undefined): boolean {
  if (section?.kind !== 'chart') return false;
  const { plot } = section;
  if (!plot) return true;
  const small = plot.categories.length * plot.series.length <= 12 && widestCategory(plot) <= 12;
  return small && showsEveryValue(fitPlot(plot, HALF_PAGE));
}

/** The sections as the rows of a page, on which neighbouring small charts stand in pairs. */
export function pageRows(sections: Section[]): Section[][] {
  const rows: Section[][] = [];
  for (const section of sections) {
    const last = rows.at(-1);
    if (last?.length === 1 && isCompact(last[0]) && isCompact(section)) last.push(section);
    else rows.push([section]);
  }
  return rows;
}
