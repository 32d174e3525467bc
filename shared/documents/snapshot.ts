import type { Language, Message } from '../messages/message.ts';
import type { Logo } from '../platform/company.ts';
import type { Cell } from '../platform/sql/value.ts';
import type { ValueStyle } from './values/format.ts';

/** What a report says about itself, worded for its readers. */
export interface Heading {
  /** 財務報表 */
  title: string;
  company: string;
  logo?: Logo | undefined;
  /** 2026 年 12 月, or 當期 */
  period: string;
  /** The values that the query was run with. */
  conditions?: string;
  /** The company's wall-clock time: 2027-01-04 08:00 */
  generatedAt: string;
  /** Of our own words. Titles and column names are data, and stay as they are. */
  language: Language;
}

/** Everything that the formats show, worked out once so that they cannot disagree. */
export interface Snapshot {
  heading: Heading;
  sections: Section[];
}

export type Section = KpiSection | TableSection | ChartSection;

interface SectionBase {
  title: string;
  unit: string | undefined;
  /** The layout's own note, then whatever KPIs or a chart had to leave out. */
  notes: string[];
  table: Table;
}

export interface TableSection extends SectionBase {
  kind: 'table';
}

export interface KpiSection extends SectionBase {
  kind: 'kpi';
  kpis: Kpi[];
  /** What they are compared with: 上月 */
  versus: string;
  /** Whether the result set holds more than the KPIs show. */
  shortened: boolean;
}

export interface ChartSection extends SectionBase {
  kind: 'chart';
  /** Undefined when there is nothing to draw. */
  plot: Plot | undefined;
}

export type DrawnSection = ChartSection & { plot: Plot };

export interface Plot {
  /** A `column` chart's bars stand; a `bar` chart's lie, which leaves room for long names. */
  shape: 'column' | 'bar' | 'line' | 'pie';
  /** What each point is called. No two are the same. */
  names: string[];
  /** The same, cut to fit an axis or a legend, and still all different. */
  categories: string[];
  /** Whether the categories are periods or other steps in a sequence, so that an axis may skip names. */
  sequential: boolean;
  /** What the values are counted in. Percentages have no unit. */
  unit: string | undefined;
  series: Series[];
}

export type Series = { column: Column; values: Cell[] };

export interface Column extends ValueStyle {
  label: string;
  /** Of the widest value as displayed, in em. */
  width: number;
  /** The most digits that any of its numbers displays. */
  digits: number;
}

export interface DataRow {
  cells: Cell[];
  subtotal: boolean;
}

/** The exact sum of all rows, shown or not, in each column that asks for one. */
interface TotalRow {
  /** 合計, or 合計 USD */
  label: string;
  cells: Cell[];
}

/** Why a table's rows cannot all be added together. */
export interface TotalsProblem {
  /** For the report's readers. */
  cause: Message;
  /** For the administrators, if the layout does not yet say what the rows are. */
  advice?: Message;
  /** Currencies, units or both, if the layout says that the rows differ in them. */
  kinds?: Message[];
}

/** How much there is of a table to show. */
export interface TableSize {
  cells: number;
  /** An estimate, on the high side. */
  characters: number;
}

export interface Table {
  columns: Column[];
  rowCount: number;
  /** Of all the report's tables, which share what a format can carry. */
  reportSizes: TableSize[];
  /** As many rows, and as much of each text, as any format but Excel shows. */
  firstRows: DataRow[];
  /** The same without the detail rows whose numbers are all zero, of which there are `zeroRowCount`. */
  firstNonZeroRows: DataRow[];
  zeroRowCount: number;
  hasSubtotals: boolean;
  totals: TotalRow[];
  /** What stands in the place of totals that were asked for and might be wrong. */
  withheld: string | undefined;
  totalsProblem: TotalsProblem | undefined;
  language: Language;
  /** Ends a note on what was left out. Empty unless a file that holds everything is sent too. */
  whereInFull: string;
  /** Every row, read from disk a batch at a time. */
  batches(): AsyncIterable<DataRow[]>;
}

export interface Kpi {
  label: string;
  column: Column;
  value: Cell;
  previous: Cell;
  /** The value as displayed, and what follows it: `48,215,300` and `元`. */
  text: string;
  unit: string;
  /** `▲ 4.2%`, `較上月`, and whether that is good news. */
  change: { text: string; versus: string; tone: 'good' | 'bad' | 'flat' } | undefined;
}
