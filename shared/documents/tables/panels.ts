import { say, wordsIn } from '../../messages/message.ts';
import { sum, textWidth } from '../../platform/text.ts';
import { withAside } from '../display.ts';
import type { Column, Section } from '../snapshot.ts';
import { lineCount } from '../text-fit.ts';
import { isNumeric } from '../values/format.ts';
import type { TableView, ViewRow } from './table-view.ts';

/** The columns of a table that fit across one page, and their widths in em. */
export interface Panel extends TableView {
  widths: number[];
}

/** Text may wrap down to this width; numbers and dates never wrap. */
const WRAPPED_WIDTH = 13;
const UNWRAPPED_WIDTH = 32;
const ROUNDING = 1e-6;
/** Of a page's width, the most that repeated columns may take. */
const REPEATED_SHARE = 0.4;

/** The width of each column's widest text, in em. */
export function textWidths({ columns, rows }: TableView): number[] {
  const cells = rows.filter(({ kind }) => kind !== 'remark');
  return columns.map((_, index) => Math.max(2, ...cells.map(({ texts }) => textWidth(texts[index] ?? ''))));
}

/** How many leading columns name a row: the first, and a text beside it unless the first is a name by itself. */
export function nameColumnCount({ columns: [first, second], rows }: TableView): number {
  // A whole number without commas may be a code or a year.
  if (!first || (isNumeric(first) && first.grouped !== false)) return 0;
  return second?.type === 'text' && (first.type !== 'text' || !toldApart(rows, 1)) ? 2 : 1;
}

/** Whether the first `count` texts give each row a name that no other has. */
function toldApart(rows: ViewRow[], count: number): boolean {
  const names = rows.flatMap(({ kind, texts }) =>
    kind === 'remark' ? [] : [texts.slice(0, count).join('')],
  );
  return !names.includes('') && new Set(names).size === names.length;
}

/** The table with a first column of row numbers. A total has its label there, unless that is repeated anyway. */
function numbered({ columns, rows, ...rest }: TableView, first: Column, repeated: number): TableView {
  const mark = ({ kind, texts }: ViewRow, row: number) =>
    kind === 'total'
      ? columns
          .flatMap((column, index) => (index >= repeated && !isNumeric(column) && texts[index]) || [])
          .join(' ')
      : String(row + 1);
  return {
    columns: [{ ...first, label: wordsIn(rest.language)('document.row-number'), type: 'code' }, ...columns],
    rows: rows.map((row, index) =>
      row.kind === 'remark' ? row : { ...row, texts: [mark(row, index), ...row.texts] },
    ),
    ...rest,
  };
}

function measure(view: TableView, padding: number) {
  const widths = textWidths(view);
  return view.columns.map((column, index) => {
    const widest = widths[index] ?? 0;
    const label = textWidth(column.label);
    const cap = isNumeric(column) ? Infinity : column.type === 'text' ? WRAPPED_WIDTH : UNWRAPPED_WIDTH;
    const least = Math.max(Math.min(widest, cap), Math.min(label, Math.max(4, label / 2 + 1), WRAPPED_WIDTH));
    const wanted = Math.max(least, Math.min(Math.max(widest, label), UNWRAPPED_WIDTH));
    return { column, index, least: least + padding, wanted: wanted + padding };
  });
}

type Measured = ReturnType<typeof measure>;

const leastWidth = (members: Measured) => sum(members.map(({ least }) => least));

/**
 * Fits a table to pages `width` em wide. A wider one continues in further panels, which repeat the columns that
 * name a row. Where those do not tell the rows apart, the rows are numbered too.
 */
export function splitIntoPanels(view: TableView, width: number, padding: number): Panel[] {
  const [first] = view.columns;
  if (!first) return [];
  const measured = measure(view, padding);
  if (leastWidth(measured) <= width) return [toPanel(view, measured, width)];

  let repeated = Math.max(1, nameColumnCount(view));
  while (leastWidth(measured.slice(0, repeated)) > width * REPEATED_SHARE) repeated--;
  if (toldApart(view.rows, repeated)) return panelsOf(view, repeated, width, padding);
  return panelsOf(numbered(view, first, repeated), repeated + 1, width, padding);
}

function panelsOf(view: TableView, repeated: number, width: number, padding: number): Panel[] {
  const measured = measure(view, padding);
  const groupWithin = (limit: number) => {
    let members = measured.slice(0, repeated + 1);
    const groups = [members];
    for (const next of measured.slice(repeated + 1)) {
      if (leastWidth(members) + next.least > limit) groups.push((members = measured.slice(0, repeated)));
      members.push(next);
    }
    return groups;
  };
  // The narrowest limit that needs no more panels evens them out, so that the last is not one stray column.
  const count = groupWithin(width).length;
  let limit = width;
  while (limit > 1 && groupWithin(limit - 1).length === count) limit--;
  return groupWithin(limit).map((members) => toPanel(view, members, width));
}

function toPanel({ rows, ...rest }: TableView, members: Measured, width: number): Panel {
  const least = leastWidth(members);
  const wanted = sum(members.map((member) => member.wanted));
  const share = (width - least) / (wanted - least || 1);
  return {
    ...rest,
    columns: members.map(({ column }) => column),
    rows: rows.map(({ kind, texts }) => ({
      kind,
      texts: kind === 'remark' ? texts : members.map(({ index }) => texts[index] ?? ''),
    })),
    widths: members.map((member) => {
      if (wanted <= width) return (member.wanted * width) / wanted;
      return least > width
        ? (member.least * width) / least
        : member.least + (member.wanted - member.least) * share;
    }),
  };
}

export function panelTitle({ title, table }: Section, index: number, count: number): string {
  return withAside(title, count > 1 && say('document.panel', { number: index + 1, count }), table.language);
}

/** How many lines each row of a panel takes, after those of its header. */
export function rowLines({ columns, rows, widths }: Panel, padding: number): number[] {
  const header: ViewRow = { kind: 'detail', texts: columns.map(({ label }) => label) };
  return [header, ...rows].map(({ kind, texts }) => {
    const room = kind === 'remark' ? [sum(widths)] : widths;
    return Math.max(...texts.map((text, index) => lineCount(text, (room[index] ?? 0) - padding + ROUNDING)));
  });
}
