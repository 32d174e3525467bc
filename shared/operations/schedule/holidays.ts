import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { parseString } from '@fast-csv/parse';
import type { App } from '../../app.ts';
import { dayOf, daysOfMonth, isWeekend, yearOf } from '../../calendar/days.ts';
import { type ListedDay, readWorkingDays, WorkingDays } from '../../calendar/working-days.ts';
import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { jsonText } from '../../platform/sql/rows.ts';
import { parseWallTime, toWallTime } from '../../platform/time/wall-time.ts';

export type YearOfDays = ReturnType<typeof yearIn>;

/** Whole years from the government's CSV, which is Big5 in some years and UTF-8 in others. */
export async function readOfficeCalendar(bytes: Uint8Array): Promise<ListedDay[]> {
  const unicode = legacyHookDecode(bytes, 'utf-8');
  const text = unicode.includes('\ufffd') ? legacyHookDecode(bytes, 'big5') : unicode;
  const rows = await Array.fromAsync<Record<string, string | undefined>>(
    parseString(text, {
      headers: (names) => names.map((name) => name?.trim() || undefined),
      ignoreEmpty: true,
      trim: true,
    }),
  ).catch(() => []);
  if (rows[0]?.西元日期 === undefined || rows[0].是否放假 === undefined)
    throw new Fault('item', say('holidays.wrong-file'));

  const days = new Map<string, ListedDay>();
  for (const [index, { 西元日期 = '', 是否放假, 備註 = '' }] of rows.entries()) {
    const day = dayOf(parseWallTime(西元日期.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')) ?? '');
    if (!day || days.has(day) || (是否放假 !== '0' && 是否放假 !== '2'))
      throw new Fault('item', say('holidays.bad-line', { line: index + 2 }));
    days.set(day, { day, working: 是否放假 === '0', name: 備註 });
  }
  for (const [year, { length }] of Map.groupBy(days.keys(), yearOf)) {
    if (length !== 337 + daysOfMonth(year, 2).length)
      throw new Fault('item', say('holidays.part-year', { year, count: length }));
  }
  // 1 January always stays, since a year is known by having a day.
  return [...days.values()].filter(
    ({ day, working, name }) => name || working === isWeekend(day) || day.endsWith('01-01'),
  );
}

/** The days that differ from a week of Monday to Friday. `known` is false if only the company's own are. */
function yearIn(days: WorkingDays, year: number) {
  const exceptions = days.exceptions(year).map((listed) => ({ ...listed, own: days.own.includes(listed) }));
  return { year, known: days.years.includes(year), days: exceptions };
}

/** What a file would add. */
export function yearsOf(added: ListedDay[]): YearOfDays[] {
  const days = new WorkingDays(added);
  return [...new Set(added.map(({ day }) => yearOf(day)))].map((year) => yearIn(days, year));
}

/** This year and the next, and any later that are known. */
export async function readHolidays({ sql, clock }: Pick<App, 'sql' | 'clock'>, company: Company) {
  const days = await readWorkingDays(sql, company);
  const now = yearOf(toWallTime(clock.now(), company.timeZone));
  return [now, now + 1, ...days.years.filter((year) => year > now + 1)].map((year) => yearIn(days, year));
}

export async function addHolidays({ sql }: Pick<App, 'sql'>, company: Company, added: ListedDay[]) {
  const days = added.map(({ day, working, name }) => ({
    day,
    working: Number(working),
    name: jsonText(name, 100),
  }));
  await sql.call(company, 'WORKING_DAYS_ADD', { days: JSON.stringify(days) });
}
