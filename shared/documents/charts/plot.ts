import Big from 'big.js';
import { Fault } from '../../faults.ts';
import { type Message, render, say, type Words, wordsIn } from '../../messages/message.ts';
import type { Cell } from '../../platform/sql/value.ts';
import { clip, displayName, keptText } from '../../platform/text.ts';
import { displayCount } from '../display.ts';
import type { SectionLayout } from '../layout.ts';
import type { Plot, Table } from '../snapshot.ts';
import { formatValue, isNumeric, isTemporal } from '../values/format.ts';
import { numberRepeats, shortenNames } from './plot-names.ts';

const MAX_SERIES = 6;
const MAX_POINTS = 400;
const MAX_PERIOD_BARS = 62;
/** Up to this many bars are all drawn, which covers the days of a month or two years of months. */
const MAX_BARS = 31;
const LARGEST_BARS = 20;
const MAX_SLICES = 8;
/** In em. */
const NAME_WIDTHS = { sequential: 12, other: 24, whole: 200 };
/** How far from 100% rounded shares may add up to. */
const SHARE_TOLERANCE = 0.01;

/** One row of a chart's result set. */
interface Point {
  category: Cell;
  name: string;
  /** The row's other text, such as the name that goes with a code, or the currency. */
  details: Cell[];
  values: Cell[];
  order: number;
  size: number;
}

type PointRanking = (a: Point, b: Point) => number;

const inQueryOrder: PointRanking = (a, b) => a.order - b.order;
const bySize: PointRanking = (a, b) => a.size - b.size || b.order - a.order;
/** Dates and times sort as their text does. */
const byTime: PointRanking = ({ category: a, order }, { category: b, order: other }) =>
  a === b ? order - other : (a ?? '') < (b ?? '') ? -1 : 1;

/** The points to draw, and what a reader must be told about the choice. */
interface Choice {
  shape: Plot['shape'];
  sequential: boolean;
  shown: Point[];
  /** Says which rows are not drawn. */
  leftOut?: Message;
}

type Points = () => AsyncIterable<Point[]>;

/** Chooses what a chart can show legibly, with a note for everything that it leaves out. */
export async function buildPlot(layout: SectionLayout, table: Table) {
  const notes: Message[] = [];
  if (table.rowCount === 0) return { plot: undefined, notes };
  const series = chooseSeries(layout, table, notes);
  const positions = series.map(({ position }) => position);
  const points = () => readPoints(table, positions);
  const isPercent = series[0]?.column.type === 'percent';
  const dated = table.columns.slice(0, 1).some(isTemporal);

  let choice: Choice | undefined;
  if (layout.type === 'pie') {
    const sliced = table.totalsProblem?.cause ?? (await pie(points, isPercent, wordsIn(table.language)));
    if ('code' in sliced) notes.push(say('document.no-pie', { cause: sliced }));
    else choice = sliced;
  }
  const kinds = table.totalsProblem?.kinds;
  if (layout.type !== 'pie' && kinds) notes.push(say('document.not-converted', { kinds }));
  choice ??=
    layout.type === 'line' || (layout.periods ?? dated)
      ? await latest(points, layout.type === 'line' ? 'line' : 'column', dated)
      : await largest(points);
  const repeated = await repeatedNames(points(), choice.shown);
  if (repeated.size > 0) {
    notes.push(say('document.repeated-names', { names: clip(render([...repeated], table.language), 24) }));
    if (choice.shape === 'line') {
      notes.push(say('document.no-line'));
      choice = await latest(points, 'column', dated);
    }
  }
  const { shape, sequential, shown, leftOut } = choice;
  const blanks = shown.flatMap(({ values }) => values).filter((value) => value === null).length;
  if (blanks === shown.length * series.length) return { plot: undefined, notes };
  if (leftOut) notes.push(leftOut);
  if (blanks > 0) notes.push(say('document.blank-values', { count: displayCount(blanks) }));

  const names = numberRepeats(
    shown.map(({ name, details }) => {
      const parts = !sequential || repeated.has(name) ? [name, ...details] : [name];
      return clip(displayName(parts.filter(Boolean).join(' ')), NAME_WIDTHS.whole);
    }),
  );
  const plot: Plot = {
    shape,
    names,
    categories: shortenNames(names, NAME_WIDTHS[sequential ? 'sequential' : 'other']),
    sequential,
    unit: isPercent ? undefined : displayName(series[0]?.unit),
    series: series.map(({ column }, index) => ({
      column,
      values: shown.map(({ values }) => values[index] ?? null),
    })),
  };
  return { plot, notes };
}

/** Amounts and percentages cannot share an axis, nor can two units, so the first series decides which are drawn. */
function chooseSeries(layout: SectionLayout, table: Table, notes: Message[]) {
  const numeric = table.columns
    .map((column, position) => ({ column, position, unit: layout.columns?.[position]?.unit ?? layout.unit }))
    .filter(({ column, position }) => position > 0 && isNumeric(column));
  const [first] = numeric;
  if (!first) {
    throw new Fault('item', say('layout.chart-needs-numbers', { title: layout.title }));
  }
  const series = numeric
    .filter(({ column, unit }) => column.type === first.column.type && unit === first.unit)
    .slice(0, layout.type === 'pie' ? 1 : MAX_SERIES);
  const undrawn = numeric.filter((each) => !series.includes(each)).map(({ column }) => column.label);
  if (undrawn.length > 0) {
    const names = clip(render(undrawn, table.language), 30);
    notes.push(say('document.columns-not-drawn', { count: undrawn.length, names }));
  }
  return series;
}

/** Dates run forwards however the query sorted them; other periods keep its order. */
async function latest(points: Points, shape: 'line' | 'column', dated: boolean): Promise<Choice> {
  const limit = shape === 'line' ? MAX_POINTS : MAX_PERIOD_BARS;
  const { kept, count } = await highest(points(), limit, dated ? byTime : inQueryOrder);
  // A line through a row with no date would give it a place in time.
  const shown = kept.filter(({ category }) => !dated || shape !== 'line' || category !== null).toReversed();
  const which = shown.length < kept.length ? 'document.only-dated' : 'document.only-last';
  return { shape, sequential: true, shown, leftOut: leftOutNote(which, shown.length, count) };
}

/** A selection is drawn as a ranking, so that it cannot be taken for a whole series. */
async function largest(points: Points): Promise<Choice> {
  const { kept, count } = await highest(points(), MAX_BARS, bySize);
  const shown = count > MAX_BARS ? kept.slice(0, LARGEST_BARS) : kept.toSorted(inQueryOrder);
  const leftOut = leftOutNote('document.only-largest', shown.length, count);
  return { shape: 'column', sequential: false, shown, leftOut };
}

/** Largest first, with the small ones as one slice. If the values are not parts of a whole, says why instead. */
async function pie(points: Points, isPercent: boolean, words: Words): Promise<Choice | Message> {
  const folded = { sum: new Big(0), negative: false, blanks: 0 };
  const fold = ({ values: [value] }: Point) => {
    folded.sum = folded.sum.plus(value ?? 0);
    folded.negative ||= Number(value) < 0;
    if (value === null) folded.blanks++;
  };
  const { kept, count } = await highest(points(), MAX_SLICES, bySize, fold);
  if (count > MAX_SLICES) kept.splice(-1).forEach(fold);
  const whole = kept.reduce((sum, { values: [value] }) => sum.plus(value ?? 0), folded.sum);

  if (folded.negative || kept.some(({ values: [value] }) => Number(value) < 0))
    return say('document.has-negatives');
  if (isPercent && whole.minus(1).abs().gt(SHARE_TOLERANCE)) return say('document.not-100');
  const choice: Choice = { shape: 'pie', sequential: false, shown: whole.eq(0) ? [] : kept };
  if (count <= MAX_SLICES || whole.eq(0)) return choice;
  const others = displayCount(count - kept.length);
  const values = [folded.blanks === count - kept.length ? null : folded.sum.toFixed()];
  const name = words('document.other-slices', { others });
  const rest = { category: null, name, details: [], values, order: count, size: 0 };
  const leftOut =
    folded.blanks > 0
      ? say('document.merged-with-blanks', { others, blanks: displayCount(folded.blanks) })
      : say('document.merged', { others });
  return { ...choice, shown: [...kept, rest], leftOut };
}

function leftOutNote(which: `document.only-${'dated' | 'last' | 'largest'}`, shown: number, count: number) {
  if (shown === count) return undefined;
  return say(which, { shown: displayCount(shown), others: displayCount(count - shown) });
}

/** Every row but the subtotals, with the values of the columns at `positions`. */
async function* readPoints(table: Table, positions: number[]): AsyncGenerator<Point[]> {
  const [first] = table.columns;
  const blank = wordsIn(table.language)('document.blank');
  let order = 0;
  for await (const batch of table.batches()) {
    yield batch
      .filter(({ subtotal }) => !subtotal)
      .map((row) => {
        const cells = row.cells.map(keptText);
        const category = cells[0] ?? null;
        const values = positions.map((position) => cells[position] ?? null);
        return {
          category,
          name: displayName(first && formatValue(category, first), blank),
          details: table.columns.flatMap((column, at) =>
            at > 0 && !isNumeric(column) ? [formatValue(cells[at] ?? null, column)] : [],
          ),
          values,
          order: order++,
          size: Math.max(...values.map((value) => Math.abs(Number(value)))),
        };
      });
  }
}

/** The `limit` points that rank highest, highest first. `onDrop` sees each of the others. */
async function highest(
  points: AsyncIterable<Point[]>,
  limit: number,
  ranking: PointRanking,
  onDrop?: (point: Point) => void,
) {
  const kept: Point[] = [];
  let count = 0;
  for await (const batch of points) {
    count += batch.length;
    kept.push(...batch);
    for (const point of kept.sort((a, b) => ranking(b, a)).splice(limit)) onDrop?.(point);
  }
  return { kept, count };
}

/** The names of `shown` that more than one row has, drawn or not. */
async function repeatedNames(points: AsyncIterable<Point[]>, shown: Point[]): Promise<Set<string>> {
  const unseen = new Set(shown.map(({ name }) => name));
  const wanted = new Set(unseen);
  const repeated = new Set<string>();
  for await (const batch of points) {
    for (const { name } of batch) if (wanted.has(name) && !unseen.delete(name)) repeated.add(name);
  }
  return repeated;
}
