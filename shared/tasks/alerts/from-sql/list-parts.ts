import { ExactSum } from '../../../documents/values/exact-sum.ts';
import { type Mixture, MixtureDetector } from '../../../documents/values/mixtures.ts';
import { Fault } from '../../../faults.ts';
import { say } from '../../../messages/message.ts';
import type { FindingColumn } from '../findings.ts';
import { type Changes, type ListedRow, marks } from './changes.ts';
import type { GroupTotal, ListView } from './list-view.ts';

const MOST_GROUPS = 30;

/** A section of the mail, and a sheet of the workbook. */
export interface ListPart {
  kind: 'found' | 'unjudged' | 'excluded' | 'gone' | 'resolved';
  /** Blank for the findings of a procedure with no groups. */
  name: string;
  rows: ListedRow[];
  /** Whether its amounts may be added up. */
  totalled: boolean;
  mixture: Mixture | undefined;
}

/**
 * Each group, the one with the most urgent row first; then what cannot be judged, and what has left the list.
 * `oneCurrency` is for amounts that are known to be in the company's own.
 */
export function partsOf(
  { columns, current, left }: Changes,
  view: ListView,
  oneCurrency: boolean,
): ListPart[] {
  const { found = [], unjudged = [] } = Object.groupBy(current, (row) =>
    row.unjudged ? 'unjudged' : 'found',
  );
  const groups = Map.groupBy(found, (row) => view.groupOf(row) ?? '');
  const leftAs = Map.groupBy(left, ({ mark }) => mark);
  if (groups.size > MOST_GROUPS) {
    throw new Fault('item', say('alert.too-many-groups', { count: groups.size, most: MOST_GROUPS }));
  }
  const part = (kind: ListPart['kind'], name: string, rows: ListedRow[]): ListPart => {
    const oneGroup = kind === 'found' || new Set(rows.values().map((row) => view.groupOf(row))).size === 1;
    const mixture = oneCurrency ? undefined : mixtureOf(columns, rows);
    return { kind, name, rows, totalled: oneGroup && !mixture, mixture };
  };
  return [
    ...Array.from(groups, ([name, rows]) => part('found', name, rows)),
    part('unjudged', view.words('alert.unjudged'), unjudged),
    ...(['excluded', 'gone', 'resolved'] as const).map((kind) =>
      part(kind, view.words(marks[kind].code), leftAs.get(kind) ?? []),
    ),
  ].filter(({ rows }) => rows.length > 0);
}

function mixtureOf(columns: FindingColumn[], rows: ListedRow[]): Mixture | undefined {
  const totalled = columns.flatMap(({ role, label }) => (role === 'sum' ? label : []));
  if (totalled.length === 0) return undefined;
  // Groups are never added together, so theirs is left out as the amounts are.
  const passedOver = columns.flatMap(({ role }, at) => (role === 'plain' || role === 'text' ? [] : at));
  const detector = new MixtureDetector(
    columns.map(({ label, type }) => ({ name: label, type })),
    passedOver,
  );
  for (const { cells } of rows) detector.add(cells);
  return detector.currencies() ?? detector.units(totalled);
}

/** The totals of each group in some parts, in an order that stays the same from one mail to the next. */
export function groupTotals({ columns }: Changes, view: ListView, parts: ListPart[]): GroupTotal[] {
  const rows = parts.flatMap((part) => (part.mixture ? [] : part.rows));
  const groups = Map.groupBy(rows, (row) => view.groupOf(row) ?? '');
  return [...groups.keys()].toSorted().flatMap((group) => totalsOf(group, columns, groups.get(group) ?? []));
}

/** A column in which no row has an amount has no total. */
function totalsOf(group: string, columns: FindingColumn[], rows: ListedRow[]): GroupTotal[] {
  return columns.flatMap(({ role }, at) => {
    if (role !== 'sum') return [];
    const total = new ExactSum();
    for (const { cells } of rows) total.add(cells[at] ?? null);
    const missing = rows.filter(({ cells }) => !cells[at]).length;
    return total.value === null ? [] : { group, at, amount: total.value, missing };
  });
}

/**
 * The findings that a mail has room for: the first few of each group, and then the most urgent of all. Up to `news`
 * more are marked rows from further down, since those are why the mail is sent.
 */
export function chooseRows(
  current: ListedRow[],
  groups: ListPart[],
  most: number,
  news: number,
): Set<ListedRow> {
  const each = Math.ceil(most / 3 / groups.length);
  const chosen = new Set(groups.flatMap(({ rows }) => rows.slice(0, each)).slice(0, most));
  const fill = (size: number, wanted: (row: ListedRow) => unknown) => {
    for (const row of current) {
      if (chosen.size >= size) return;
      if (!row.unjudged && wanted(row)) chosen.add(row);
    }
  };
  fill(most, () => true);
  fill(most + news, ({ mark }) => mark);
  return chosen;
}
