import { say } from '../../../messages/message.ts';
import { sum, textWidth } from '../../../platform/text.ts';
import { fitPlot, type FittedPlot, labelledHeight, showsEveryValue } from '../../charts/chart-fit.ts';
import { sectionCaption, slices } from '../../charts/plot-display.ts';
import { asSentence, byline, colours, emptyMessage, isDrawn, stamp, withAside } from '../../display.ts';
import type { DrawnSection, Heading, KpiSection, Plot, Section } from '../../snapshot.ts';
import { lineCount } from '../../text-fit.ts';
import { chartXml } from '../office/chart.ts';
import type { Part, Xml } from '../office/package.ts';
import type { Book, Sheet } from './book.ts';
import { chartAnchor, drawingOf } from './drawing.ts';
import { headerRow, looks, pageSetup, row, sheetStart, titleRows } from './sheet.ts';

const ROW_HEIGHT = 20;
const ROWS_PER_PAGE = 40;
/** In points. */
const CHART = { width: 500, fontSize: 9, tallest: 600 };
const LEAST_CHART_ROWS = 12;

/** Where a chart's cells are. */
type PlaceOf = (chart: DrawnSection) => { sheet: string; headerRow: number };

/** The first sheet: KPIs and native charts, down the page. */
export function summarySheet(book: Book, heading: Heading, sections: Section[], placeOf: PlaceOf): Sheet {
  const { words, language } = book;
  const rows = [titleRows(book, heading.title, [byline(heading), stamp(heading)], heading)];
  const widths = [14, 9, 9, 10, 4];
  const charts: Part[] = [];
  const anchors: Xml[] = [];
  const merges: string[] = [];
  const pageEnds: number[] = [];
  let lastRow = 2;

  function skip(count: number): void {
    for (let done = 0; done < count; done++) rows.push(row(++lastRow, '', ROW_HEIGHT));
  }

  function addParagraph(text: string, style: typeof looks.heading | typeof looks.note): void {
    const number = ++lastRow;
    const lines = lineCount(text, (sum(widths) * 10) / style.size);
    const cell = book.text(`A${number}`, text, { ...style, wrap: true });
    rows.push(row(number, cell, lines * style.size * 1.5 + 6));
    merges.push(`<mergeCell ref="A${number}:E${number}"/>`);
  }

  /** Starts a new page first, unless `height` rows fit under the title. */
  function addTitle(section: Section, height: number): void {
    if (lastRow > 2 && lastRow + height + 3 - (pageEnds.at(-1) ?? 0) > ROWS_PER_PAGE) pageEnds.push(lastRow);
    skip(1);
    addParagraph(withAside(section.title, sectionCaption(section), language), looks.heading);
  }

  /** Widens each column to what its cell needs, in em. */
  function addCells(number: number, cells: string[], needed: number[]): void {
    rows.push(row(number, cells.join(''), ROW_HEIGHT));
    for (const [index, width] of needed.entries()) widths[index] = Math.max(widths[index] ?? 0, width);
  }

  function addKpis({ kpis, versus }: KpiSection): void {
    const compared = kpis.some(({ previous }) => previous !== null);
    rows.push(
      headerRow(book, ++lastRow, [
        { label: words('document.kpi'), type: 'text' },
        { label: words('document.this-period'), type: 'number' },
        { label: compared ? versus : '', type: 'number' },
        { label: compared ? words('document.change') : '', type: 'number' },
        { label: words('document.unit'), type: 'text' },
      ]),
    );
    for (const { label, column, value, previous, change, unit } of kpis) {
      const number = ++lastRow;
      const tone = colours[change?.tone ?? 'flat'];
      const cells = [
        book.text(`A${number}`, label, { ...looks.detail, align: 'left' }),
        book.cellWriter(column, { ...looks.detail, bold: true, align: 'right' })(`B${number}`, value),
        book.cellWriter(column, looks.detail)(`C${number}`, previous),
        book.text(`D${number}`, change?.text ?? '', { ...looks.detail, align: 'right', colour: tone }),
        book.text(`E${number}`, unit, { ...looks.detail, align: 'left', colour: colours.muted }),
      ];
      const needed = [textWidth(label), column.width, previous ? column.width + 2 : 0];
      addCells(number, cells, [...needed, textWidth(change?.text ?? ''), textWidth(unit)]);
    }
  }

  function addSlices(plot: Plot): void {
    const [series] = plot.series;
    if (!series) return;
    const { column, values } = series;
    const labels = [
      { label: words('document.item'), type: 'text' } as const,
      { label: column.label, type: 'number' } as const,
      { label: words('document.share'), type: 'number' } as const,
    ];
    rows.push(headerRow(book, ++lastRow, labels));
    for (const [index, { name, colour, share }] of slices(plot).entries()) {
      const number = ++lastRow;
      const cells = [
        book.text(`A${number}`, `■ ${name}`, { ...looks.detail, align: 'left', colour }),
        book.cellWriter(column, looks.detail)(`B${number}`, values[index] ?? null),
        book.text(`C${number}`, share, { ...looks.detail, align: 'right' }),
      ];
      addCells(number, cells, [textWidth(name) + 2, column.width]);
    }
  }

  function addChart(section: DrawnSection): void {
    const { width, fontSize, tallest } = CHART;
    const plot = fitPlot(section.plot, { width: width / fontSize, height: tallest / fontSize });
    const place = placeOf(section);
    const height = chartRows(plot);
    const number = charts.length + 1;
    addTitle(section, height + (plot.shape === 'pie' ? plot.names.length + 1 : 0));
    anchors.push(chartAnchor(number, section.title, widths.length, lastRow, lastRow + height));
    const content = chartXml(plot, { ...place, ...CHART, height: height * ROW_HEIGHT, inDeck: false });
    charts.push({ kind: 'chart', path: `xl/charts/chart${number}.xml`, content });
    skip(height);
    if (plot.shape === 'pie') addSlices(plot);
    if (!showsEveryValue(plot))
      addParagraph(asSentence(say('document.see-sheet', place), language), looks.note);
  }

  for (const section of sections) {
    if (isDrawn(section)) addChart(section);
    else if (section.kind === 'kpi' && section.kpis.length > 0) {
      addTitle(section, section.kpis.length + 1);
      addKpis(section);
    } else {
      addTitle(section, 1);
      addParagraph(emptyMessage(section), looks.note);
    }
    for (const note of section.notes) addParagraph(note, looks.note);
  }

  const links = drawingOf(heading, anchors, charts);
  const breaks = pageEnds.map((end) => `<brk id="${end}" max="16383" man="1"/>`);
  const content = [
    sheetStart(widths),
    ...rows,
    `</sheetData><mergeCells>${merges.join('')}</mergeCells>`,
    pageSetup(),
    breaks.length > 0
      ? `<rowBreaks count="${breaks.length}" manualBreakCount="${breaks.length}">${breaks.join('')}</rowBreaks>`
      : '',
    links.length > 0 ? '<drawing r:id="rId1"/>' : '',
    '</worksheet>',
  ].join('');
  return { name: words('document.summary-sheet'), content: () => [content], links };
}

function chartRows(plot: FittedPlot): number {
  if (plot.shape !== 'bar') return LEAST_CHART_ROWS + (plot.step > 1 ? 3 : 0);
  const points = Math.min(CHART.tallest, labelledHeight(plot) * CHART.fontSize * 1.2);
  return Math.max(LEAST_CHART_ROWS, Math.ceil(points / ROW_HEIGHT) + 3);
}
