import type { Cell } from '../../platform/sql/value.ts';

/** More columns of amounts add little evidence. */
const MOST_AMOUNTS = 4;
/** How many times more matches than chance would give are taken for subtotals. */
const BEYOND_CHANCE = 20;
/** A row is not taken for a rounded total if it is out by more than this share of itself. */
const MOST_ROUNDING = 0.01;
const CALLS_ITSELF_A_TOTAL =
  /[合小總总]\s*[計计][\s\p{P}\p{S}]*$|^[\s\p{P}\p{S}]*(?:[合總总]\s*[計计](?![畫劃划])|小\s*[計计][\s\p{P}])|total\W*$/iu;

/**
 * Notices rows that seem to be sums of other rows. Nothing in the data can prove it, so this is a reason to withhold a
 * total, never a way to compute one.
 */
export class SubtotalDetector {
  readonly #amounts: { index: number; values: number[] }[];
  readonly #labels: readonly number[];
  readonly #unnamed: number[] = [];
  #labelled: number | undefined;
  /** The numbers of the rows that have an amount. No other can be a sum, or change one. */
  readonly #rows: number[] = [];
  #seen = 0;

  /** Takes the positions of the columns that are added up, and of those that say what a row is. */
  constructor(amounts: readonly number[], labels: readonly number[]) {
    this.#amounts = amounts.slice(0, MOST_AMOUNTS).map((index) => ({ index, values: [] }));
    this.#labels = labels;
  }

  add(cells: readonly Cell[]): void {
    this.#seen++;
    if (this.#amounts.every(({ index }) => (cells[index] ?? '0') === '0')) return;
    for (const { index, values } of this.#amounts) values.push(Number(cells[index] ?? NaN));
    let named = false;
    for (const index of this.#labels) {
      const label = cells[index];
      if (!label) continue;
      named = true;
      if (label.length <= 40 && CALLS_ITSELF_A_TOTAL.test(label)) this.#labelled ??= this.#rows.length;
    }
    if (!named) this.#unnamed.push(this.#rows.length);
    this.#rows.push(this.#seen);
  }

  /** The number of one such row, counted from 1. */
  suspect(): number | undefined {
    if (this.#rows.length < 2) return undefined;
    const columns = this.#amounts.map(({ values }) => new Amounts(values)).filter(({ size }) => size > 0);
    if (columns.length === 0) return undefined;
    const unnamed = this.#unnamed.length < this.#rows.length ? this.#unnamed : [];
    const last = this.#rows.length - 1;
    const fromEnd = () => {
      const row = subtotalRow(columns.map((column) => column.reversed()));
      return row === undefined ? undefined : last - row;
    };
    const row =
      this.#labelled ??
      grandTotalRow(columns, unnamed) ??
      subtotalRow(columns) ??
      fromEnd() ??
      averageRow(columns);
    return row === undefined ? undefined : this.#rows[row];
  }
}

/** A column's amounts as whole numbers of their smallest unit, so that doubles add them exactly. NULL is NaN. */
class Amounts {
  readonly units: Float64Array;
  /** The sum of the rows before each row, and then of all. */
  readonly before: Float64Array;
  /** The sum of their sizes. */
  readonly size: number;
  /** The largest amount that divides them all. */
  readonly #step: number;
  /** How far their sum can be from a true total because each was rounded. */
  readonly rounding: number;

  constructor(values: ArrayLike<number>, scale?: number) {
    const amounts = Float64Array.from(values);
    const sizeOf = (all: Float64Array) => all.reduce((sum, value) => sum + Math.abs(value || 0), 0);
    const factor = scale ?? 10 ** Math.min(4, Math.floor(Math.log10(2 ** 52 / (sizeOf(amounts) || 1))));
    this.units = amounts.map((value) => Math.round(value * factor));
    this.size = sizeOf(this.units);
    this.before = new Float64Array(amounts.length + 1);
    this.units.forEach((value, row) => (this.before[row + 1] = this.sum(0, row) + (value || 0)));
    let step = 0;
    for (const value of this.units) {
      for (let rest = Math.abs(value || 0); rest > 0;) [step, rest] = [rest, step % rest];
    }
    this.#step = step;
    this.rounding = (Math.min(step, factor) * (amounts.length - 1)) / 2;
  }

  reversed(): Amounts {
    return new Amounts(this.units.toReversed(), 1);
  }

  at(row: number): number {
    return this.units[row] ?? NaN;
  }

  sum(from: number, to: number): number {
    return (this.before[to] ?? 0) - (this.before[from] ?? 0);
  }

  /** How likely an amount is to equal the sum of the rows above it by accident. */
  chance(): number {
    return (this.#step * this.units.length) / this.size;
  }
}

/** Whether the row has an amount, and `fits` each that it has. */
function holds(columns: Amounts[], row: number, fits: (column: Amounts, amount: number) => boolean): boolean {
  return (
    columns.some((column) => column.at(row)) &&
    columns.every((column) => Number.isNaN(column.at(row)) || fits(column, column.at(row)))
  );
}

/** A row that equals all the others together; or one with no name that the others repeat, as under ROLLUP and CUBE. */
function grandTotalRow(columns: Amounts[], unnamed: number[]): number | undefined {
  const count = columns[0]?.units.length ?? 0;
  const isShare = (parts: number) => (column: Amounts, amount: number) =>
    Math.abs(column.sum(0, count) - parts * amount) <=
    Math.max(Math.abs(amount) * 1e-6, Math.min(column.rounding, Math.abs(amount) * MOST_ROUNDING));
  for (let row = count - 1; row >= 0; row--) if (holds(columns, row, isShare(2))) return row;
  // One column is enough here, since another may not add up, as a count of distinct customers does not.
  return unnamed.find(
    (row) =>
      columns.some((column) => holds([column], row, isShare(2))) ||
      [3, 4, 5, 6, 8].some((parts) => holds(columns, row, isShare(parts))),
  );
}

/** A last row that is the mean of all the others, which differ from it. */
function averageRow(columns: Amounts[]): number | undefined {
  const last = (columns[0]?.units.length ?? 0) - 1;
  const isMean = (column: Amounts, amount: number) =>
    Math.abs(column.sum(0, last) / last - amount) <=
    Math.min(column.rounding / last, Math.abs(amount) * MOST_ROUNDING);
  const varies = columns.some(({ units }) => units.some((amount) => amount !== units[last]));
  // Among small counts, one that equals the mean is an everyday accident.
  const telling = columns.some((column) => column.chance() < MOST_ROUNDING);
  return last > 1 && varies && telling && holds(columns, last, isMean) ? last : undefined;
}

/** A row that closes a group: where such groups make up the whole table, or are more common than chance explains. */
function subtotalRow(columns: Amounts[]): number | undefined {
  const count = columns[0]?.units.length ?? 0;
  // Groups are looked for in the column where accidents are rarest, and confirmed in the others.
  const [lead] = columns.toSorted((a, b) => a.chance() - b.chance());
  if (!lead) return undefined;
  const startsBySum = new Map<number, number>();
  /** For each row that a series of whole groups leads up to, a subtotal of several rows in that series, or -1. */
  const afterGroups = new Map([[0, -1]]);
  const matches: number[] = [];
  for (let row = 0; row < count; row++) {
    const start = startsBySum.get(lead.sum(0, row) - lead.at(row));
    if (!startsBySum.has(lead.sum(0, row)) || afterGroups.has(row)) startsBySum.set(lead.sum(0, row), row);
    if (start === undefined || !holds(columns, row, (column, amount) => column.sum(start, row) === amount))
      continue;
    const several = row - start > 1;
    if (several) matches.push(row);
    const earlier = afterGroups.get(start);
    if (earlier !== undefined) afterGroups.set(row + 1, several && earlier < 0 ? row : earlier);
  }
  const endsInTotal = holds(columns, count - 1, (column, amount) => column.sum(0, count) === 3 * amount);
  const tiled = afterGroups.get(count) ?? (endsInTotal ? afterGroups.get(count - 1) : undefined) ?? -1;
  if (tiled >= 0) return tiled;
  return matches.length >= BEYOND_CHANCE * count * lead.chance() ? matches[0] : undefined;
}
