import Big from 'big.js';
import { Fault } from '../../faults.ts';
import { say, type Words, wordsIn } from '../../messages/message.ts';
import type { Cell } from '../../platform/sql/value.ts';
import { clip, displayName } from '../../platform/text.ts';
import { displayCount } from '../display.ts';
import { sourceIndex, type SpooledSection } from '../render/spool.ts';
import type { Column, Kpi, Table } from '../snapshot.ts';
import { formatValue, isNumeric } from '../values/format.ts';
import type { SourceColumn } from './columns.ts';

export const MAX_KPIS = 24;
const MAX_TEXT_WIDTH = 30;

/** Each column of a single row is a KPI. Where the first column names the rows, each row gives its own. */
export function buildKpis(section: SpooledSection, sources: SourceColumn[], table: Table) {
  const { layout } = section;
  const positionOf = (name?: string) =>
    sources.findIndex(({ index }) => index === sourceIndex(section, name));
  const compared = new Set(sources.map(({ compare }) => positionOf(compare)));
  const shown = table.columns
    .map((column, position) => ({ column, position, source: sources[position] }))
    .filter(({ position }) => !compared.has(position));
  const [first, ...others] = shown;
  const namesRows =
    first !== undefined &&
    (!isNumeric(first.column) || (first.column.grouped === false && table.rowCount > 1)) &&
    others.length > 0 &&
    (table.rowCount > 1 || (others.length === 1 && others.every(({ column }) => isNumeric(column))));
  if (table.rowCount > 1 && !namesRows) {
    const count = displayCount(table.rowCount);
    throw new Fault('item', say('layout.unnamed-kpis', { title: layout.title, count }));
  }
  const words = wordsIn(table.language);
  const versus = displayName(layout.versus, words('document.previous-period'));
  const figures = namesRows ? others : shown;

  let clipped = false;
  const brief = (text: string) => {
    const kept = clip(text, MAX_TEXT_WIDTH);
    clipped ||= kept !== text;
    return kept;
  };

  const kpis = table.firstRows.slice(0, MAX_KPIS).flatMap(({ cells }) =>
    figures.map(({ column, position, source }): Kpi => {
      const rowName = namesRows
        ? displayName(formatValue(cells[first.position] ?? null, first.column), words('document.blank'))
        : '';
      // A lone row's text may be a figure of its own, so the number keeps its column's name.
      const label =
        figures.length === 1 && table.rowCount > 1 ? rowName : `${rowName} ${column.label}`.trim();
      const value = cells[position] ?? null;
      const earlier = positionOf(source?.compare);
      const comparable = isNumeric(column) && isNumeric(table.columns[earlier] ?? { type: 'text' });
      const previous = comparable ? (cells[earlier] ?? null) : null;
      const change = describeChange(value, previous, column, source?.better === 'lower', words);
      const text = displayName(formatValue(value, column), '—');
      return {
        label: brief(label),
        column,
        value,
        previous,
        text: isNumeric(column) ? text : brief(text),
        unit: column.type === 'number' && value !== null ? displayName(source?.unit ?? layout.unit) : '',
        change: change && { ...change, versus: words('document.versus', { versus }) },
      };
    }),
  );
  const leftOut = table.rowCount * figures.length - MAX_KPIS;
  const notes = [
    leftOut > 0 && say('document.kpis-left-out', { count: displayCount(leftOut) }),
    clipped && say('document.text-clipped'),
  ].filter((note) => typeof note === 'object');
  return { versus, kpis: kpis.slice(0, MAX_KPIS), notes };
}

function describeChange(value: Cell, previous: Cell, column: Column, lowerIsBetter: boolean, words: Words) {
  if (value === null || previous === null) return undefined;
  const difference = new Big(value).minus(previous);
  if (difference.eq(0)) return { text: words('document.unchanged'), tone: 'flat' } as const;
  const rose = difference.gt(0);
  return {
    text: `${rose ? '▲' : '▼'} ${sizeOfChange(difference.abs(), new Big(previous), column, words)}`,
    tone: rose === lowerIsBetter ? 'bad' : 'good',
  } as const;
}

function sizeOfChange(size: Big, previous: Big, column: Column, words: Words): string {
  if (column.type === 'percent')
    return words('document.points', { size: formatValue(size.toFixed(), column).replace('%', '') });
  // A percentage of nothing, or of a loss, would mislead.
  if (previous.lte(0)) return formatValue(size.toFixed(), column);
  const ratio = new Big(size.toNumber() / previous.toNumber());
  return formatValue(ratio.toFixed(), { type: 'percent', decimals: 1 });
}
