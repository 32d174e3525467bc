import Big from 'big.js';
import { sum, textWidth } from '../../../platform/text.ts';
import { byline, colours, stamp, unitCaption } from '../../display.ts';
import type { Column, DrawnSection, Heading, Section } from '../../snapshot.ts';
import { totalLabelPosition } from '../../tables/table-view.ts';
import { lineCount } from '../../text-fit.ts';
import { formatValue, isNumeric, type ValueStyle } from '../../values/format.ts';
import { namespaces } from '../office/package.ts';
import { type Book, MAX_DIGITS, type Sheet, WIDEST_COLUMN, wraps } from './book.ts';
import { drawingOf, LOGO_ROOM } from './drawing.ts';
import type { Style } from './styles.ts';

export const looks = {
  title: { size: 16, bold: true, colour: colours.navy },
  heading: { size: 12, bold: true, colour: colours.navy },
  note: { size: 9, colour: colours.muted },
  header: { bold: true, colour: colours.white, fill: colours.navy, wrap: true },
  detail: { border: 'row' },
  subtotal: { border: 'row', bold: true, fill: colours.wash },
  total: { border: 'total', bold: true, fill: colours.wash },
} satisfies Record<string, Style>;

const HEADER_ROW = 4;
const TALLEST_ROW = 409;
const CHARACTERS_PER_EM = 1.85;
const PORTRAIT_CHARACTERS = 120;

function columnLetters(index: number): string {
  return (
    (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
  );
}

export function row(number: number, cells: string, height?: number): string {
  return `<row r="${number}"${height ? ` ht="${height}" customHeight="1"` : ''}>${cells}</row>`;
}

export function headerRow(
  book: Book,
  number: number,
  columns: Pick<Column, 'label' | 'type'>[],
  overNumbers: 'center' | 'right' = 'right',
): string {
  const cells = columns.map((column, index) =>
    book.text(columnLetters(index) + number, column.label, {
      ...looks.header,
      align: isNumeric(column) ? overNumbers : 'left',
    }),
  );
  return row(number, cells.join(''), wrappedHeight(columns.map(({ label }) => label)) ?? 22);
}

/** Not every spreadsheet program grows a row to fit its wrapped text. Undefined if nothing wraps. */
function wrappedHeight(cells: (string | null)[]): number | undefined {
  let lines = 0;
  for (const cell of cells) {
    if (cell !== null && wraps(cell)) lines = Math.max(lines, lineCount(cell.slice(0, 2000), WIDEST_COLUMN));
  }
  return lines > 0 ? Math.min(TALLEST_ROW, lines * 15 + 4) : undefined;
}

export function titleRows(book: Book, title: string, details: string[], { logo }: Heading): string {
  const first = book.text('A1', title, { ...looks.title, vertical: logo && 'bottom' });
  const second = book.text('A2', details.filter(Boolean).join('｜'), looks.note);
  return row(1, first, logo ? 26 + LOGO_ROOM : 30) + row(2, second, 18);
}

/** Everything before a sheet's rows. Widths are in em. */
export function sheetStart(widths: number[], pane = ''): string {
  const columns = widths.map(
    (width, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${characters(width)}" customWidth="1"/>`,
  );
  return (
    `<worksheet xmlns="${namespaces.sheet}" xmlns:r="${namespaces.relationships}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>` +
    `<sheetViews><sheetView showGridLines="0" workbookViewId="0">${pane}</sheetView></sheetViews>` +
    `<sheetFormatPr defaultRowHeight="18"/><cols>${columns.join('')}</cols><sheetData>`
  );
}

function characters(width: number): number {
  return Math.ceil(Math.min(width, WIDEST_COLUMN) * CHARACTERS_PER_EM) + 3;
}

/** A4: one portrait page across, or as many as columns of these widths need to stay readable. */
export function pageSetup(widths?: number[]): string {
  const across = widths ? sum(widths.map(characters)) / PORTRAIT_CHARACTERS : 1;
  return (
    '<pageMargins left="0.5" right="0.5" top="0.6" bottom="0.7" header="0.3" footer="0.35"/>' +
    `<pageSetup paperSize="9" orientation="${across > 1 ? 'landscape' : 'portrait'}" fitToWidth="${Math.ceil(across / 2)}" fitToHeight="0"/>` +
    '<headerFooter><oddFooter>&amp;L&amp;A&amp;R&amp;P / &amp;N</oddFooter></headerFooter>'
  );
}

/** All of a section's rows, streamed from disk. */
export function sectionSheet(book: Book, name: string, section: Section, heading: Heading): Sheet {
  const { columns, rowCount } = section.table;
  const lastRow = HEADER_ROW + rowCount;
  const range = `A${HEADER_ROW}:${columnLetters(columns.length - 1)}${lastRow}`;
  const labelAt = totalLabelPosition(section.table);
  const totalsWidth = Math.max(0, ...section.table.totals.map(({ label }) => textWidth(label)));
  // A header needs room for its filter button.
  const widths = columns.map(({ label, width }, index) =>
    Math.max(width, textWidth(label) + 1.5, 4, index === labelAt ? totalsWidth : 0),
  );
  const freezesKey = columns.length > 8 && (widths[0] ?? 0) < WIDEST_COLUMN / 2;
  const pane = freezesKey
    ? `<pane xSplit="1" ySplit="${HEADER_ROW}" topLeftCell="B${HEADER_ROW + 1}" activePane="bottomRight" state="frozen"/>`
    : `<pane ySplit="${HEADER_ROW}" topLeftCell="A${HEADER_ROW + 1}" activePane="bottomLeft" state="frozen"/>`;

  async function* content() {
    const note = section.kind === 'table' ? section.notes.join('') : '';
    const details = [byline(heading), unitCaption(section.unit, book.language), stamp(heading)];
    yield (
      sheetStart(widths, pane) +
      titleRows(book, section.title, details, heading) +
      row(3, note && book.text('A3', note, looks.note), note ? 18 : 6) +
      headerRow(book, HEADER_ROW, columns, 'center')
    );
    yield* dataRows(book, section);
    yield (
      closingRows(book, section, lastRow) +
      `</sheetData><autoFilter ref="${range}"/>${pageSetup(widths)}` +
      `<ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1"/></ignoredErrors>` +
      `${heading.logo ? '<drawing r:id="rId1"/>' : ''}</worksheet>`
    );
  }
  // Rows are told apart by their first column, and by the name that often follows a code.
  const namedInSecond = columns[1]?.type === 'text' && sum(widths.slice(0, 2)) <= WIDEST_COLUMN;
  return {
    name,
    content,
    links: drawingOf(heading),
    filter: { headerRow: HEADER_ROW, range, lastNameColumn: namedInSecond ? 'B' : 'A' },
  };
}

function rowWriter(book: Book, columns: ValueStyle[], style: Style) {
  const writers = columns.map((column, index) => ({
    letters: columnLetters(index),
    write: book.cellWriter(column, style),
  }));
  return (number: number, cells: (string | null)[]) => {
    const digits = String(number);
    let written = '';
    let index = 0;
    for (const { letters, write } of writers) written += write(letters + digits, cells[index++] ?? null);
    return row(number, written, wrappedHeight(cells));
  };
}

async function* dataRows(book: Book, { table }: Section) {
  const detail = rowWriter(book, table.columns, looks.detail);
  const subtotal = rowWriter(book, table.columns, looks.subtotal);
  let number = HEADER_ROW;
  for await (const batch of table.batches()) {
    let written = '';
    for (const each of batch) written += (each.subtotal ? subtotal : detail)(++number, each.cells);
    yield written;
  }
}

function closingRows(book: Book, { table }: Section, lastRow: number): string {
  const remark = table.rowCount === 0 ? book.words('document.no-data') : table.withheld;
  if (remark) return row(lastRow + 1, book.text(`A${lastRow + 1}`, remark, looks.note));
  const labelAt = totalLabelPosition(table);
  const rows = table.totals.map(({ label, cells }, offset) => {
    const number = lastRow + 1 + offset;
    const written = table.columns.map((column, index) => {
      const letters = columnLetters(index);
      const address = letters + number;
      const total = cells[index] ?? null;
      if (index === labelAt) return book.text(address, label, { ...looks.total, align: 'left' });
      // A formula follows the filter, but only some columns are sure to give the exact total when recalculated.
      const plain = table.hasSubtotals || table.totals.length > 1 || column.digits > MAX_DIGITS;
      if (total === null || plain || formatValue(total, column).includes('E')) {
        return book.cellWriter(column, looks.total)(address, total);
      }
      const formula = `SUBTOTAL(109,${letters}${HEADER_ROW + 1}:${letters}${lastRow})`;
      return book.formula(address, formula, total, column, looks.total);
    });
    // Where every column has a total, the label stands beside them.
    const beside = labelAt < 0 ? book.text(columnLetters(cells.length) + number, label, looks.note) : '';
    return row(number, written.join('') + beside, 22);
  });
  return rows.join('');
}

/** The cells that charts are drawn from. `placeOf` says where a chart's begin. */
export function plotSheet(book: Book, charts: DrawnSection[]) {
  const name = book.words('document.chart-sheet');
  const headerRows: number[] = [];
  const rows: string[] = [];
  const widths = [8];
  let number = 1;
  for (const { title, plot } of charts) {
    const width = Math.max(...plot.categories.map(textWidth));
    const columns = [
      { label: title, type: 'text', decimals: 0, width } as const,
      ...plot.series.map(({ column }) => column),
    ];
    columns.forEach((column, index) => {
      widths[index] = Math.max(widths[index] ?? 0, column.width, textWidth(column.label));
    });
    headerRows.push(number);
    rows.push(headerRow(book, number, columns));
    const write = rowWriter(book, columns, looks.detail);
    plot.categories.forEach((category, index) => {
      rows.push(write(++number, [category, ...plot.series.map(({ values }) => asNumber(values[index]))]));
    });
    number += 2;
  }
  const content = `${sheetStart(widths)}${rows.join('')}</sheetData>${pageSetup(widths)}</worksheet>`;
  const placeOf = (chart: DrawnSection) => ({
    sheet: name,
    headerRow: headerRows[charts.indexOf(chart)] ?? 1,
  });
  return { sheet: { name, content: () => [content] } satisfies Sheet, placeOf };
}

/** A chart cannot draw an amount that is too long to be anything but text, so here it is rounded. */
function asNumber(amount: string | null | undefined): string | null {
  return amount ? new Big(amount).prec(MAX_DIGITS).toFixed() : null;
}
