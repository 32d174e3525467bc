import { say } from '../../messages/message.ts';
import { chunks, sum, textWidth } from '../../platform/text.ts';
import { withAside } from '../display.ts';
import type { Column, DataRow, DrawnSection, TableSection } from '../snapshot.ts';
import { widestValue } from './plot-display.ts';

/** Around a cell's text, in em. */
const PADDING = 1.25;
/** A list no longer than this stays in one piece. */
const SHORT_LIST = 13;
/** Stands between two lists, so that a value is not read with the name on its right. */
const DIVIDER = '｜';
const DIVIDER_COLUMN: Column = { label: DIVIDER, type: 'text', decimals: 0, width: 1, digits: 0 };

/**
 * A chart's figures as tables, for a reader who can neither hover nor open anything. A long list is folded to
 * run down, then across, `width` em. Each table has at most `height` rows.
 */
export function figureSections(section: DrawnSection, width: number, height = Infinity): TableSection[] {
  const { table, plot } = section;
  const columns: Column[] = [
    ...table.columns
      .slice(0, 1)
      .map((column): Column => ({ ...column, type: 'text', width: Math.max(...plot.names.map(textWidth)) })),
    ...plot.series.map((series) => ({ ...series.column, width: widestValue(series) })),
  ];
  const points = plot.names.map((name, index) => [
    name,
    ...plot.series.map(({ values }) => values[index] ?? null),
  ]);
  const needed = sum(columns.map((column) => Math.max(2, column.width, textWidth(column.label)) + PADDING));
  const divider = 2 + PADDING;
  const across = Math.max(
    1,
    Math.min(Math.floor((width + divider) / (needed + divider)), Math.ceil(points.length / SHORT_LIST)),
  );
  const down = Math.min(height, Math.ceil(points.length / across));

  return chunks(chunks(points, down), across).map((lists, page, pages) => {
    const rows = (lists[0] ?? []).map((_, index): DataRow => {
      const cells = lists.flatMap((list) => [DIVIDER, ...(list[index] ?? columns.map(() => null))]);
      return { cells: cells.slice(1), subtotal: false };
    });
    return {
      kind: 'table',
      title: withAside(
        say('document.chart-figures', { title: section.title }),
        pages.length > 1 && `${page + 1}/${pages.length}`,
        table.language,
      ),
      unit: plot.unit,
      notes: [],
      table: {
        ...table,
        columns: lists.flatMap(() => [DIVIDER_COLUMN, ...columns]).slice(1),
        rowCount: rows.length,
        firstRows: rows,
        firstNonZeroRows: rows,
        zeroRowCount: 0,
        hasSubtotals: false,
        totals: [],
        withheld: undefined,
        async *batches() {
          yield rows;
        },
      },
    };
  });
}
