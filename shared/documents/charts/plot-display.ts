import Big from 'big.js';
import { formatDecimal } from '../../platform/decimal.ts';
import type { Cell } from '../../platform/sql/value.ts';
import { textWidth } from '../../platform/text.ts';
import { colours, unitCaption } from '../display.ts';
import type { Column, Plot, Section, Series } from '../snapshot.ts';
import { formatValue } from '../values/format.ts';

const palette = ['#1F4E85', '#C8963E', '#3E9C9A', '#8FB0D6', '#8A5A83', '#7C9A4E', '#C66B4E', '#A3ACB8'];

export function seriesColour(index: number): string {
  return palette[index % palette.length] ?? colours.navy;
}

export function sectionCaption(section: Section): string {
  if (section.kind === 'kpi') return '';
  return unitCaption(section.kind === 'table' ? section.unit : section.plot?.unit, section.table.language);
}

export function isPercentPlot(plot: Plot): boolean {
  return plot.series[0]?.column.type === 'percent';
}

/** The figure as a table shows it, never scaled. A blank is marked, so that it is not taken for zero. */
export function displayPlotted(value: Cell, column: Column): string {
  return value === null ? '—' : formatValue(value, column);
}

/** In em. */
export function widestValue({ column, values }: Series): number {
  return Math.max(...values.map((value) => textWidth(displayPlotted(value, column))));
}

/** A mark on the value axis, with the places that it has and no more. */
export function displayTick(value: number, plot: Plot): string {
  return isPercentPlot(plot) ? `${formatDecimal(new Big(value).times(100))}%` : formatDecimal(new Big(value));
}

/** A pie's legend, which carries its figures so that thin slices need no labels. */
export function slices({ categories, series: [series] }: Plot) {
  if (!series) return [];
  const whole = series.values.reduce((total, value) => total.plus(value ?? 0), new Big(0));
  return series.values.map((value, index) => ({
    name: categories[index] ?? '',
    colour: seriesColour(index),
    amount: displayPlotted(value, series.column),
    share: value === null ? '—' : displayShare(new Big(value), whole),
  }));
}

/** A part never reads as nothing or everything unless it is. */
function displayShare(part: Big, whole: Big): string {
  const share = part.times(100).div(whole).round(1);
  if (share.eq(0) && !part.eq(0)) return '<0.1%';
  return share.eq(100) && !part.eq(whole) ? '>99.9%' : `${formatDecimal(share, 1)}%`;
}
