import type { Words } from '../../../messages/message.ts';
import { sum, textWidth } from '../../../platform/text.ts';
import { slices } from '../../charts/plot-display.ts';
import { colours, withAside } from '../../display.ts';
import type { Column, Plot, TableSection } from '../../snapshot.ts';
import { type Panel, panelTitle, rowLines, splitIntoPanels } from '../../tables/panels.ts';
import { endsTable, isNegative, viewLimits, viewTable } from '../../tables/table-view.ts';
import { fittingSize } from '../../text-fit.ts';
import { isNumeric } from '../../values/format.ts';
import { type Box, FONT_SLACK, paragraph, type Shape, table, type TableRow } from './shapes.ts';
import { BODY, type Page } from './template.ts';

/** Around a cell's text, both sides together, in em. */
const PADDING = 1.1;
const ROW_GAP = 4;
const MAX_EXTRA_GAP = 12;

/** A table over as many slides as its rows and columns need, each with the header. */
export function pagedTable(section: TableSection): Page[] {
  const view = viewTable(section.table, viewLimits.deck);
  const panelsAt = (fontSize: number) => splitIntoPanels(view, BODY.width / (fontSize * FONT_SLACK), PADDING);
  const size = [12, 11, 10, 9].find((fontSize) => panelsAt(fontSize).length === 1) ?? 10;
  const panels = panelsAt(size);
  return panels.flatMap((panel, panelIndex) => {
    const widths = panel.widths.map((width) => width * size * FONT_SLACK);
    return paginate(tableRows(panel, size)).map((rows, page, pages) => ({
      title: withAside(
        panelTitle(section, panelIndex, panels.length),
        pages.length > 1 && `${page + 1}/${pages.length}`,
        view.language,
      ),
      // Drawn only as its slide is written.
      shapes: [(id) => table(section.title, BODY, widths, rows, (PADDING * size) / 2)(id)],
      notes: view.notes,
    }));
  });
}

function tableRows(panel: Panel, size: number): TableRow[] {
  const lineHeight = size + 2.5;
  const lines = rowLines(panel, PADDING);
  const header = { kind: 'header', texts: panel.columns.map(({ label }) => label) } as const;
  return [header, ...panel.rows].map(({ kind, texts }, rowIndex) => {
    const height = (lines[rowIndex] ?? 1) * lineHeight + ROW_GAP;
    if (kind === 'remark') {
      const remark = paragraph([{ text: texts[0] ?? '', size }], 'l', lineHeight);
      const blank = paragraph([{ text: '', size }], undefined, lineHeight);
      return { kind, height, cells: panel.columns.map((_, index) => [index === 0 ? remark : blank]) };
    }
    const cell = (column: Column, index: number) => {
      const text = texts[index] ?? '';
      const colour = kind === 'header' ? colours.white : isNegative(text, column) ? colours.bad : undefined;
      const align = isNumeric(column) ? 'r' : 'l';
      const style = { size, colour, bold: kind !== 'detail' };
      return text.split('\n').map((line) => paragraph([{ text: line, ...style }], align, lineHeight));
    };
    return { kind, height, cells: panel.columns.map(cell) };
  });
}

function paginate([header, ...rows]: TableRow[]): TableRow[][] {
  if (!header) return [];
  const heightOf = (page: TableRow[]) => sum(page.map(({ height }) => height));
  let page = [header];
  const pages = [page];
  const lastRow = rows.findLastIndex((row) => !endsTable(row));
  for (const [index, row] of rows.entries()) {
    // The totals take the last row with them rather than stand alone on a slide.
    const together = index === lastRow ? rows.slice(index) : [row];
    if (page.length > 1 && heightOf([...page, ...together]) > BODY.height) pages.push((page = [header]));
    page.push(row);
  }
  if (pages.length > 1) return pages;
  const extra = Math.min(MAX_EXTRA_GAP, (BODY.height - heightOf(page)) / page.length);
  return [page.map((row) => ({ ...row, height: row.height + extra }))];
}

export function pieLegend(title: string, plot: Plot, box: Box, words: Words): Shape {
  const entries = slices(plot);
  const height = 40;
  const amounts = Math.max(7, ...entries.map(({ amount }) => textWidth(amount) + 2)) * 12 * FONT_SLACK;
  const names = box.width - amounts - 76;
  const cell = (text: string, width: number, colour: string) => ({
    text,
    colour,
    size: fittingSize(text, 12, { width: width - 32, height: height - 4 }),
  });
  const header: TableRow = {
    kind: 'header',
    height,
    cells: [
      [paragraph([cell(words('document.item'), names, colours.white)])],
      [paragraph([cell(plot.series[0]?.column.label ?? '', amounts, colours.white)], 'r')],
      [paragraph([cell(words('document.share'), 76, colours.white)], 'r')],
    ],
  };
  const rows = entries.map(({ name, colour, amount, share }): TableRow => ({
    kind: 'detail',
    height,
    cells: [
      [paragraph([{ text: '■ ', size: 12, colour }, cell(name, names, colours.ink)])],
      [paragraph([{ text: amount, size: 12 }], 'r')],
      [paragraph([{ text: share, size: 12 }], 'r')],
    ],
  }));
  const y = box.y + (box.height - height * (rows.length + 1)) / 2;
  return table(title, { ...box, y }, [names, amounts, 76], [header, ...rows], 7);
}
