import type { Content, TableCell } from 'pdfmake/interfaces.js';
import { chunks, textWidth } from '../../../platform/text.ts';
import { chartSvg, figuresAfter } from '../../charts/chart-svg.ts';
import { sectionCaption, seriesColour, slices } from '../../charts/plot-display.ts';
import { colours, emptyMessage, isDrawn, isEmpty } from '../../display.ts';
import type { Kpi, Plot, Section } from '../../snapshot.ts';

export const MARGIN = 36;
/** Of A4 between its margins, in points. */
export const PAGE_WIDTHS = { portrait: 523, landscape: 769 };
const POINTS_PER_PIXEL = 0.68;
const pixels = (points: number) => Math.round(points / POINTS_PER_PIXEL);
const TALLEST_CHART = 640;
/** Of a portrait page, in em of a table's text. */
const FIGURES_WIDTH = 60;

export function sectionHeading(title: string, caption: string): Content {
  return {
    columns: [
      { text: title, fontSize: 11.5, bold: true, color: colours.navy },
      { text: caption, width: 'auto', noWrap: true, fontSize: 8, color: colours.muted, marginTop: 3.5 },
    ],
    columnGap: 8,
    margin: [0, 14, 0, 5],
  };
}

export function notes(texts: string[]): Content[] {
  return texts.map((text) => ({ text, fontSize: 8, color: colours.muted, marginTop: 4 }));
}

/** A section that is never split between pages: KPIs, a chart, or one with no data. */
export function wholeSection(section: Section, width: number): Content[] {
  return [
    sectionHeading(section.title, sectionCaption(section)),
    ...body(section, width),
    ...notes(section.notes),
  ];
}

export function withFigures(section: Section): Section[] {
  return [section, ...figuresAfter(section, pixels(PAGE_WIDTHS.portrait), FIGURES_WIDTH)];
}

function body(section: Section, width: number): Content[] {
  if (isDrawn(section)) {
    return section.plot.shape === 'pie' ? [pie(section.plot, width)] : axisChart(section.plot, width);
  }
  if (section.kind === 'kpi' && !isEmpty(section)) {
    const { kpis } = section;
    const across = Math.ceil(kpis.length / Math.ceil(kpis.length / 4));
    const contents = kpis.map((kpi) => kpiCard(kpi, width / across - 28));
    return chunks(contents, across).map((row) => cards(row, across));
  }
  return [cards([[{ text: emptyMessage(section), color: colours.muted, alignment: 'center' }]], 1)];
}

function cards(contents: Content[][], across: number): Content {
  const cells = Array.from({ length: across }, (_, index): TableCell => {
    const stack = contents[index];
    return stack ? { stack, fillColor: colours.wash, margin: [6, 5, 6, 5] } : { text: '' };
  });
  return {
    table: { widths: cells.map(() => '*'), body: [cells] },
    layout: {
      hLineWidth: () => 0,
      vLineWidth: (line) => (line === 0 || line === across ? 0 : 6),
      vLineColor: () => colours.white,
    },
    marginBottom: 6,
  };
}

function kpiCard({ label, text, unit, change }: Kpi, width: number): Content[] {
  const size = Math.min(16, (width - textWidth(` ${unit}`) * 8) / textWidth(text));
  return [
    { text: label, fontSize: 8.5, color: colours.muted },
    {
      text: [
        { text, fontSize: Math.max(size, 6), bold: true, color: colours.navy },
        { text: unit && ` ${unit}`, fontSize: 8, color: colours.muted },
      ],
    },
    {
      text: [
        { text: change?.text ?? '', bold: true, color: colours[change?.tone ?? 'flat'] },
        { text: change ? `  ${change.versus}` : '', color: colours.muted },
      ],
      fontSize: 8,
    },
  ];
}

function picture(plot: Plot, width: number, height: number): Content {
  const svg = chartSvg(plot, pixels(width), pixels(height));
  const natural = Number(/height="([\d.]+)"/.exec(svg)?.[1]) * POINTS_PER_PIXEL;
  return { svg, fit: [width, Math.min(natural, TALLEST_CHART)] };
}

function axisChart(plot: Plot, width: number): Content[] {
  const legend = plot.series.flatMap(({ column }, index) => [
    { text: '■ ', color: seriesColour(index) },
    { text: `${column.label}　` },
  ]);
  return [{ text: legend, fontSize: 8 }, picture(plot, width, 200)];
}

function pie(plot: Plot, width: number): Content {
  const entries = slices(plot);
  const rows = entries.map(({ name, colour, amount, share }): TableCell[] => [
    { text: [{ text: '■ ', color: colour }, name] },
    { text: amount, alignment: 'right', noWrap: true },
    { text: share, alignment: 'right', bold: true, noWrap: true },
  ]);
  const amounts = Math.max(...entries.map(({ amount }) => textWidth(amount))) * 8.5;
  const beside = width - amounts >= 330;
  const diameter = beside ? 150 : 110;
  const names = (beside ? width - diameter - 24 : width) - amounts - 32 - 24;
  const legend: Content = {
    table: { widths: [names, amounts, 32], body: rows },
    layout: {
      hLineWidth: (line) => (line === 0 ? 0 : 0.4),
      hLineColor: () => colours.rule,
      vLineWidth: () => 0,
    },
    fontSize: 8.5,
  };
  const ring = picture(plot, diameter, diameter);
  return beside
    ? { columns: [{ stack: [ring], width: diameter }, legend], columnGap: 24 }
    : { stack: [{ stack: [ring], alignment: 'center', marginBottom: 4 }, legend] };
}
