import Big from 'big.js';
import { dayOf, yearOf } from '../../../calendar/days.ts';
import type { WorkingDays } from '../../../calendar/working-days.ts';
import { type Message, say, type Words } from '../../../messages/message.ts';
import { formatDecimal } from '../../../platform/decimal.ts';
import type { Cell } from '../../../platform/sql/value.ts';
import { showWallTime } from '../../../platform/time/wall-time.ts';
import type { Changes, ListedRow, Mark } from './changes.ts';

/** A row's cell in the column with that label. */
export type RowValues = (label: string) => Cell;

export interface Removal {
  mark: Mark;
  reason?: Message;
}

/** What is known of one of our own findings procedures. Each gives every row of its view when called with `@all`. */
export interface BuiltInAlert {
  /** What it means that a row is no longer in the view. */
  absent: Removal;
  /** Why a row that is still in the view has left the list, if its own values tell. `threshold` is the last mail's. */
  present(before: RowValues, now: RowValues, threshold: string | undefined): Removal | undefined;
  /** The same for a row whose key has changed. */
  identity?(key: string, row: RowValues): string;
  /** Headings that stay true at this threshold. */
  headings?(title: string, threshold: string, words: Words): { title: string; labels: Map<string, string> };
  /** Today's rows, with what the banks' holidays mean for them. */
  withHolidays?(changes: Changes, bankDays: WorkingDays, words: Words): ListedRow[];
}

const excluded = (reason: Message): Removal => ({ mark: 'excluded', reason });

function byDueDate(before: RowValues, now: RowValues): Removal | undefined {
  if (before('到期日') === now('到期日')) return undefined;
  return excluded(say(before('到期日') ? 'alert.due-date-changed' : 'alert.due-date-added'));
}

export const builtInAlerts: Record<string, BuiltInAlert> = {
  TWORK_AUTO_AR_OVERDUE: { absent: { mark: 'resolved' }, present: byDueDate },

  TWORK_AUTO_CHECK_DUE: {
    absent: { mark: 'resolved' },
    present: byDueDate,
    // The key is the kind and the id, and a note's kind can be corrected or cleared.
    identity: (key, row) =>
      JSON.stringify([key.split(' ').at(-1), row('票號'), row('對象'), row('票面金額')]),
    withHolidays: withNextWorkingDays,
  },

  TWORK_AUTO_SAFETYSTOCK: {
    absent: { mark: 'gone', reason: say('alert.item-gone') },
    present(before, now, threshold = '100') {
      const [had, has] = [before('現有量'), now('現有量')];
      const [needed, needs] = [new Big(before('安全存量') ?? 0), new Big(now('安全存量') ?? 0)];
      if (needs.lte(0)) return excluded(say('alert.safety-stock-removed'));
      if (had === null) return excluded(say('alert.quantity-added'));
      const restocked =
        has !== null && new Big(has).gt(had) && new Big(has).times(100).gte(needed.times(threshold));
      if (restocked) return { mark: 'resolved' };
      return needs.lt(needed) ? excluded(say('alert.safety-stock-lowered')) : undefined;
    },
    headings(title, threshold, words) {
      const percent = `${formatDecimal(threshold)}%`;
      return {
        title: new Big(threshold).eq(100) ? title : words('alert.title-at-percent', { title, percent }),
        labels: new Map(
          new Big(threshold).gt(100) ? [['缺口', words('alert.short-of-percent', { percent })]] : [],
        ),
      };
    },
  },
};

/** Adds to the 期限 of each note that falls due when the banks are shut the day on which they open again. */
function withNextWorkingDays({ columns, current }: Changes, days: WorkingDays, words: Words): ListedRow[] {
  const [dueAt = -1, termAt = -1] = ['到期日', '期限'].map((name) =>
    columns.findIndex(({ label }) => label === name),
  );
  // Copies, since the rows are also stored, and shared by the copies of a split alert.
  return current.map((row) => {
    const [due, term] = [row.cells[dueAt], row.cells[termAt]];
    if (!due || !term) return row;
    const day = dayOf(due);
    const open = days.isWorking(day) ? day : days.beyond(day, 1);
    if (open === day && days.knows(day)) return row;
    const text = days.knows(open)
      ? words('holidays.note-due', { term, day: showWallTime(open) })
      : words('holidays.note-year-unknown', { term, year: yearOf(open) });
    return { ...row, cells: row.cells.with(termAt, text) };
  });
}
