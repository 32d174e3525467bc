import { Fault } from '../../faults.ts';
import { type Language, say, wordsIn } from '../../messages/message.ts';
import { decimalText } from '../../platform/decimal.ts';
import { type Cell, holdsNumbers, type ValueType } from '../../platform/sql/value.ts';
import { cleanText, clip, displayName } from '../../platform/text.ts';
import type { ColumnLayout } from '../layout.ts';
import { sourceBatches, sourceIndex, type SpooledSection } from '../render/spool.ts';
import type { DataRow } from '../snapshot.ts';
import { ColumnStyler } from '../values/column-style.ts';
import { type DisplayType, isNumeric } from '../values/format.ts';

/** A column of the layout, tied to its place in the result set. */
export interface SourceColumn extends Omit<ColumnLayout, 'type' | 'decimals'> {
  index: number;
  label: string;
  styler: ColumnStyler;
}

/**
 * The section's columns in order, followed by any that its KPIs are only compared with.
 * A column's type is what the layout says, or else its SQL type. Its name plays no part.
 */
export async function sourceColumns(section: SpooledSection, language: Language): Promise<SourceColumn[]> {
  const { layout, columns: source } = section;
  const sqlType = (index: number) => source[index]?.type ?? 'text';
  const subtotal = sourceIndex(section, layout.subtotal);
  const listed: (ColumnLayout & { index: number })[] = layout.columns?.length
    ? layout.columns.map((column) => ({ ...column, index: sourceIndex(section, column.name) }))
    : source.map(({ name }, index) => ({ name, index })).filter(({ index }) => index !== subtotal);

  const typed: typeof listed = [];
  for (const [position, column] of listed.entries()) {
    const type = column.type ?? (await impliedType(section, column, position, sqlType(column.index)));
    typed.push({ ...column, type });
  }
  // The earlier figure is shown as the figure itself is.
  for (const { compare, type, decimals } of layout.type === 'kpi' ? typed.slice() : []) {
    if (!compare) continue;
    const index = sourceIndex(section, compare);
    const shown = typed.find((column) => column.index === index);
    if (shown) shown.type ??= type;
    else typed.push({ name: compare, index, type, decimals });
  }
  return typed.map(({ type, decimals, ...column }, position) => {
    const styler = new ColumnStyler(sqlType(column.index), { type, decimals }, language);
    if (column.total && !isNumeric(styler)) {
      const about = { title: layout.title, name: column.name, type: styler.type };
      throw new Fault('item', say('layout.total-of-text', about));
    }
    const unnamed = wordsIn(language)('document.unnamed-column', { number: position + 1 });
    return { ...column, styler, label: displayName(column.label ?? column.name, unnamed) };
  });
}

/** What the column's other keys, or its place in a chart, say about it. Undefined leaves it to the SQL type. */
async function impliedType(
  section: SpooledSection,
  { name, index, total, decimals, compare, unit }: ColumnLayout & { index: number },
  position: number,
  sqlType: ValueType,
): Promise<DisplayType | undefined> {
  const { layout } = section;
  if (sqlType === 'date' || sqlType === 'time' || sqlType === 'datetime') return undefined;
  if (total || decimals !== undefined || compare !== undefined) return 'number';
  if (layout.type === 'table' || layout.type === 'kpi')
    return unit && holdsNumbers(sqlType) ? 'number' : undefined;
  if (holdsNumbers(sqlType)) return position === 0 ? 'code' : 'number';
  if (position === 0 || sqlType !== 'text') return undefined;
  const content = await contentOfText(section, index);
  if (content === 'words') return undefined;
  if (content === 'nothing' || layout.columns?.length) return 'number';
  throw new Fault('item', say('layout.codes-or-figures', { title: layout.title, name }));
}

async function contentOfText(section: SpooledSection, index: number) {
  let content: 'nothing' | 'numbers' = 'nothing';
  for await (const batch of sourceBatches(section)) {
    for (const { [index]: cell } of batch) {
      if (!cell?.trim()) continue;
      if (decimalText(cell) === undefined) return 'words';
      content = 'numbers';
    }
  }
  return content;
}

/** GROUPING_ID counts the levels of a subtotal. */
const YES = /^(?:[1-9]\d*|y|yes|t|true|是)$/i;
const NO = /^(?:|0|n|no|f|false|否)$/i;

export const marksSubtotal = (mark: Cell | undefined) => YES.test(mark?.trim() ?? '');

/** Gives each row of a section, in order, with its cells in their columns' form. */
export function rowReader(section: SpooledSection, columns: SourceColumn[]): (source: Cell[]) => DataRow {
  const { layout } = section;
  const flag = sourceIndex(section, layout.subtotal);
  let rowNumber = 0;
  const place = (column: string, cell: string) => ({
    title: layout.title,
    row: rowNumber,
    column,
    cell: clip(cell, 30),
  });

  const readers = columns.map(({ name, index, styler }) => {
    const isText = !isNumeric(styler) && section.columns[index]?.type === 'text';
    return (source: Cell[]): Cell => {
      const given = source[index] ?? null;
      const cell = styler.read(given);
      if (cell === undefined)
        throw new Fault(
          'item',
          say('layout.not-a-number', { ...place(name, given ?? ''), type: styler.type }),
        );
      return isText && cell !== null ? cleanText(cell) || null : cell;
    };
  });
  const isSubtotal = (mark: string) => {
    if (NO.test(mark)) return false;
    if (YES.test(mark)) return true;
    throw new Fault('item', say('layout.bad-subtotal-mark', place(String(layout.subtotal), mark)));
  };

  return (source) => {
    rowNumber++;
    const subtotal = flag >= 0 && isSubtotal(source[flag]?.trim() ?? '');
    return { cells: readers.map((read) => read(source)), subtotal };
  };
}
