import { rowCount, withAside } from '../../../documents/display.ts';
import { formatValue, type ValueStyle } from '../../../documents/values/format.ts';
import type { Fact } from '../../../mail/page.ts';
import { type Language, render, say, type Words, wordsIn } from '../../../messages/message.ts';
import type { Cell } from '../../../platform/sql/value.ts';
import { clip } from '../../../platform/text.ts';
import { type FindingColumn, inLanguage, isNumberColumn, stylerFor } from '../findings.ts';
import type { Line } from '../page.ts';
import { type Changes, type ListedRow, marks } from './changes.ts';

/** In em. */
const WIDEST_CELL = 40;
const WIDEST_LABEL = 12;

/** One `:sum` column's total over a group's rows. `missing` of them have no amount. */
export interface GroupTotal {
  group: string;
  at: number;
  amount: string;
  missing: number;
}

/** Lays a procedure's columns out as lines: its first text is the title, and its first sum or last number the figure. */
export class ListView {
  /** Whether anything shown so far was cut short. */
  shortened = false;
  readonly language: Language;
  readonly words: Words;
  readonly #columns: FindingColumn[];
  readonly #styles: ValueStyle[];
  readonly #groupAt: number;
  readonly #figureAt: number;
  readonly #titleAt: number;

  constructor({ columns, current, left }: Changes, language: Language) {
    this.language = language;
    this.words = wordsIn(language);
    this.#columns = columns;
    this.#styles = columns.map((column, at) => {
      const styler = stylerFor(column);
      for (const rows of [current, left]) {
        for (const { cells, before } of rows) {
          styler.add(cells[at] ?? null);
          if (before) styler.add(before[at] ?? null);
        }
      }
      return styler.style();
    });
    this.#groupAt = columns.findIndex(({ role }) => role === 'group');
    const sumAt = columns.findIndex(({ role }) => role === 'sum');
    this.#figureAt = sumAt >= 0 ? sumAt : columns.findLastIndex(isNumberColumn);
    const others = [...columns.entries()].filter(([at]) => at !== this.#groupAt && at !== this.#figureAt);
    const [titleAt = -1] =
      others.find(
        ([, column]) => column.role === 'text' || (column.type === 'text' && !isNumberColumn(column)),
      ) ??
      others.find(([, { role }]) => role === 'plain') ??
      [];
    this.#titleAt = titleAt;
  }

  get figureLabel(): string {
    return this.#label(this.#figureAt);
  }

  /** Undefined if the procedure has no groups. */
  groupOf({ cells }: ListedRow): string | undefined {
    const style = this.#styles[this.#groupAt];
    if (!style) return undefined;
    const cell = inLanguage(cells[this.#groupAt] ?? null, this.#columns[this.#groupAt], this.language);
    // A number is not rounded here, since that could merge two groups.
    return cell ? (style.type === 'number' ? cell : formatValue(cell, style)) : this.words('alert.no-group');
  }

  total({ group, at, amount, missing }: GroupTotal): Fact {
    const alone = this.#columns.filter(({ role }) => role === 'sum').length === 1;
    const name = group && alone ? this.fit(group) : `${this.fit(group)} ${this.#label(at)}`.trim();
    const omitted = missing > 0 && say('alert.without-blanks', { rows: rowCount(missing) });
    return [withAside(say('alert.total-of', { name }), omitted, this.language), this.#show(amount, at)];
  }

  /** `withGroup` is for a section that mixes the groups. */
  line(row: ListedRow, mostDetails: number, withGroup: boolean): Line {
    const { cells, mark, before } = row;
    const { language, words } = this;
    const reason = row.reason ? render(row.reason, language) : row.unjudged;
    const notGiven = words('alert.not-given');
    const was = (at: number) => {
      const old = before?.[at] && this.#show(before[at], at);
      return old && old !== this.#show(cells[at], at) ? words('alert.was', { old }) : '';
    };
    const details = this.#columns.flatMap((_, at): Fact[] => {
      const placed =
        at === this.#titleAt || at === this.#figureAt || (at === this.#groupAt && !withGroup && !was(at));
      const emptied = !cells[at] && was(at) && this.#columns[at]?.role !== 'number';
      if (placed || !(cells[at] || emptied)) return [];
      return [[this.#label(at), withAside(this.#show(cells[at], at) || notGiven, was(at), language)]];
    });
    if (details.length > mostDetails) this.shortened = true;
    const shown = details.slice(0, mostDetails);
    const isAmount = this.#columns[this.#figureAt]?.role === 'sum';
    const figure = this.#show(cells[this.#figureAt], this.#figureAt) || (isAmount ? notGiven : '');
    return {
      badge: mark && { text: words(marks[mark].code), tone: marks[mark].tone },
      title: this.#show(cells[this.#titleAt], this.#titleAt) || '—',
      details: reason ? [[words('alert.reason'), this.fit(reason)], ...shown] : shown,
      figure,
      aside: figure && was(this.#figureAt),
      tone: mark === 'resolved' ? 'settled' : mark === 'excluded' || mark === 'gone' ? 'left' : undefined,
    };
  }

  fit(text: string, width = WIDEST_CELL): string {
    const line = text.replaceAll('\n', ' ');
    const fitted = clip(line, width);
    if (fitted !== line) this.shortened = true;
    return fitted;
  }

  #label(at: number): string {
    return this.fit(this.#columns[at]?.label ?? '', WIDEST_LABEL);
  }

  #show(cell: Cell | undefined, at: number): string {
    const style = this.#styles[at];
    return cell && style
      ? this.fit(formatValue(inLanguage(cell, this.#columns[at], this.language), style))
      : '';
  }
}
