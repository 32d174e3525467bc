import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import type { Cell } from '../../platform/sql/value.ts';
import { cleanText, clip } from '../../platform/text.ts';
import { sourceIndex, type SpooledSection } from '../render/spool.ts';
import type { DataRow } from '../snapshot.ts';
import { isNumeric } from '../values/format.ts';
import type { SourceColumn } from './columns.ts';

/** GROUPING_ID counts the levels of a subtotal. */
const YES = /^(?:[1-9]\d*|y|yes|t|true|是)$/i;
const NO = /^(?:|0|n|no|f|false|否)$/i;

export const marksSubtotal = (mark: Cell | undefined) => YES.test(mark?.trim() ?? '');

/** Gives each row of a section, in order, with its cells in their columns' form. */
export function rowReader(section: SpooledSection, columns: SourceColumn[]): (source: Cell[]) => DataRow {
  const { layout } = section;
  const flag = layout.subtotal ? sourceIndex(layout, section.columns, layout.subtotal) : undefined;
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
    const subtotal = flag !== undefined && isSubtotal(source[flag]?.trim() ?? '');
    return { cells: readers.map((read) => read(source)), subtotal };
  };
}
