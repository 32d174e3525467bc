import { type Message, say } from '../messages/message.ts';
import type { Cell } from '../platform/sql/value.ts';
import { displayName, keptText, sum, textLength, textWidth } from '../platform/text.ts';
import { buildPlot } from './charts/plot.ts';
import { asSentence } from './display.ts';
import type { ReportFormat } from './formats/all.ts';
import { sourceBatches, type SpooledSection } from './render/spool.ts';
import type { Column, DataRow, Heading, Section, Snapshot, Table, TableSize } from './snapshot.ts';
import { rowReader, type SourceColumn, sourceColumns } from './tables/columns.ts';
import { buildKpis, MAX_KPIS } from './tables/kpis.ts';
import { MAX_CHART_DATA_ROWS, rowsWithin, sharedLimits, viewLimits } from './tables/table-view.ts';
import { totaller } from './tables/totals.ts';
import { formatValue, isNumeric } from './values/format.ts';

export async function buildSnapshot(
  heading: Heading,
  spooled: SpooledSection[],
  formats: readonly ReportFormat[] = [],
): Promise<Snapshot> {
  const { language } = heading;
  const whereInFull = formats.includes('EXCEL') ? asSentence(say('document.see-excel'), language) : '';
  const sections: Section[] = [];
  const shared = { language, whereInFull, reportSizes: spooled.filter(showsRows).map(sizeOf) };
  for (const section of spooled) sections.push(await buildSection(section, shared));
  return {
    heading: {
      ...heading,
      title: displayName(heading.title),
      company: displayName(heading.company),
      period: displayName(heading.period),
      ...(heading.conditions && { conditions: displayName(heading.conditions) }),
      generatedAt: displayName(heading.generatedAt),
    },
    sections,
  };
}

function showsRows({ layout: { type }, rowCount }: SpooledSection): boolean {
  return type === 'table' || (type !== 'kpi' && rowCount <= MAX_CHART_DATA_ROWS);
}

function sizeOf({ layout, columns, rowCount, batchBytes }: SpooledSection): TableSize {
  return { cells: rowCount * (layout.columns?.length || columns.length), characters: sum(batchBytes) };
}

/** Keeps a section's first rows, until it has all that any format but Excel shows. */
function rowKeeper(section: SpooledSection, columnCount: number, sizes: TableSize[]) {
  const limits = sharedLimits(viewLimits.desktop, sizes);
  const isKpi = section.layout.type === 'kpi';
  const most = isKpi ? MAX_KPIS : showsRows(section) ? rowsWithin(limits, columnCount) : 0;
  let room = isKpi ? Infinity : (limits.characters ?? Infinity);
  const rows: DataRow[] = [];
  const add = ({ cells, subtotal }: DataRow) => {
    if (rows.length >= most || room <= 0) return;
    const kept = cells.map(keptText);
    room -= textLength(kept);
    rows.push({ cells: kept, subtotal });
  };
  return { rows, add };
}

/** What a report's sections share. */
type Shared = Pick<Table, 'language' | 'whereInFull' | 'reportSizes'>;

async function buildSection(section: SpooledSection, shared: Shared): Promise<Section> {
  const { language, whereInFull } = shared;
  const { layout } = section;
  const columns = await sourceColumns(section, language);
  const table = await buildTable(section, columns, shared);
  const base = { title: displayName(layout.title), unit: displayName(layout.unit) || undefined, table };
  const withNote = (notes: Message[]) => {
    const ours = notes.map((note) => asSentence(note, language)).join('');
    return [displayName(layout.note), ours && ours + whereInFull].filter(Boolean);
  };

  if (layout.type === 'table') return { ...base, kind: 'table', notes: withNote([]) };
  if (layout.type === 'kpi') {
    const { kpis, versus, notes } = buildKpis(section, columns, table);
    return { ...base, kind: 'kpi', kpis, versus, shortened: notes.length > 0, notes: withNote(notes) };
  }
  const { plot, notes } = await buildPlot(layout, table);
  return { ...base, kind: 'chart', plot, notes: withNote(notes) };
}

async function buildTable(section: SpooledSection, columns: SourceColumn[], shared: Shared): Promise<Table> {
  const { language, reportSizes } = shared;
  const tallies = columns.map(columnTally);
  const numeric = columns.flatMap(({ styler }, index) => (isNumeric(styler) ? [index] : []));
  const read = rowReader(section, columns);
  const sums = totaller(section, columns, language);
  const first = rowKeeper(section, columns.length, reportSizes);
  const firstNonZero = rowKeeper(section, columns.length, reportSizes);
  let zeroRowCount = 0;
  let hasSubtotals = false;

  for await (const batch of sourceBatches(section)) {
    for (const source of batch) {
      const row = read(source);
      sums.add(row, source);
      const { cells, subtotal } = row;
      tallies.forEach((tally, index) => tally.add(cells[index] ?? null));
      first.add(row);
      hasSubtotals ||= subtotal;
      // A row with no numbers after its name is a heading or a remark, not a row of zeros.
      const allZero =
        numeric.every((index) => (cells[index] ?? '0') === '0') &&
        numeric.some((index) => index > 0 && cells[index]);
      if (allZero && !subtotal) zeroRowCount++;
      else firstNonZero.add(row);
    }
  }
  const added = sums.result();
  return {
    ...shared,
    ...added,
    columns: tallies.map((tally, index) =>
      tally.column(added.totals.map(({ cells }) => cells[index] ?? null)),
    ),
    rowCount: section.rowCount,
    firstRows: first.rows,
    firstNonZeroRows: firstNonZero.rows,
    zeroRowCount,
    hasSubtotals,
    async *batches() {
      const readAgain = rowReader(section, columns);
      for await (const batch of sourceBatches(section)) yield batch.map(readAgain);
    },
  };
}

/** Gathers a column's style and width as its cells go by. */
function columnTally({ label, styler }: SourceColumn) {
  const numeric = isNumeric(styler);
  /** A text's size is its width, and a number's is its count of whole digits. */
  let widestSize = 0;
  let widest: Cell = null;
  /** It may be shown with more places than the others, so as not to read as zero. */
  let nearestZero: Cell = null;

  function add(cell: Cell): void {
    if (cell === null) return;
    styler.add(cell);
    if (!numeric) {
      const width = cell.length > widestSize ? textWidth(cell) : 0;
      if (width > widestSize) [widestSize, widest] = [width, keptText(cell)];
      return;
    }
    const point = cell.indexOf('.');
    const wholeDigits = point < 0 ? cell.length : point;
    if (wholeDigits > widestSize) [widestSize, widest] = [wholeDigits, cell];
    const isFraction = point > 0 && point < 3 && cell[point - 1] === '0';
    if (isFraction && Math.abs(Number(cell)) < Math.abs(Number(nearestZero ?? 1))) nearestZero = cell;
  }

  function column(totals: Cell[]): Column {
    const style = styler.style();
    const shown = [widest, nearestZero, ...totals].map((cell) => formatValue(cell, style));
    const digits = numeric ? Math.max(...shown.map((text) => text.replace(/\D/g, '').length)) : 0;
    return { ...style, label, width: Math.max(...shown.map(textWidth)), digits };
  }

  return { add, column };
}
