import type { App } from '../app.ts';
import { startOfDay } from '../calendar/days.ts';
import { inEnglish, type Message } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import type { RowOf } from '../platform/sql/procedures/all.ts';
import { reasonParameters } from '../platform/sql/reasons.ts';
import { onlyRow } from '../platform/sql/rows.ts';
import { DAY } from '../platform/time/clock.ts';
import { shift, toInstant, toUtcText, toWallTime } from '../platform/time/wall-time.ts';

export type HistoryEntry = ReturnType<typeof toHistoryEntry>;

export function toHistoryEntry(row: RowOf<'OPS_HISTORY'>, { timeZone }: Company) {
  const { run_id, scheduled_at, recorded_at, due_at, event_pkid, event_subject, ...entry } = row;
  return {
    ...entry,
    runId: run_id,
    scheduledAt: scheduled_at,
    dueAt: due_at ?? scheduled_at,
    eventPkid: event_pkid,
    eventSubject: event_subject,
    at: toWallTime(recorded_at, timeZone),
  };
}

export type DayLateness = Awaited<ReturnType<typeof readHistory>>['lateness'][number];

const PAGE = 50;
const LATENESS_DAYS = 14;

export async function readHistory(
  { sql, clock }: Pick<App, 'sql' | 'clock'>,
  company: Company,
  beforeId = Number.MAX_SAFE_INTEGER,
  eventPkid?: number,
) {
  const first = shift(startOfDay(toWallTime(clock.now(), company.timeZone)), (1 - LATENESS_DAYS) * DAY);
  const [rows, counts] = await sql.call(company, 'OPS_HISTORY', {
    before_id: beforeId,
    event_pkid: eventPkid,
    max: PAGE + 1,
    since: toUtcText(toInstant(first, company.timeZone)),
  });
  const lateness = Array.from({ length: LATENESS_DAYS }, (_, index) => {
    const day = shift(first, index * DAY);
    const ofDay = counts.filter(({ done_on }) => startOfDay(done_on) === day);
    // The bands count the items that were done within 1 minute of their time, 10 minutes, an hour, and later.
    return { day, bands: [0, 1, 2, 3].map((band) => ofDay.find((row) => row.band === band)?.items ?? 0) };
  });
  const entries = rows.slice(0, PAGE).map((row) => toHistoryEntry(row, company));
  return { entries, olderThan: rows.length > PAGE ? entries.at(-1)?.id : undefined, lateness };
}

/** What people have done by hand after a history entry, or since an instant. */
export async function readActions(
  { sql }: Pick<App, 'sql'>,
  company: Company,
  { afterId = 0, since = 0 }: { afterId?: number; since?: number },
) {
  const [rows, newest] = await sql.call(company, 'OPS_ACTIONS', {
    after_id: afterId,
    since: toUtcText(since),
  });
  return { entries: rows.map((row) => toHistoryEntry(row, company)), lastId: onlyRow(newest).last_id };
}

/** Whatever is recorded from now on comes after this id. */
export async function lastHistoryId(app: Pick<App, 'sql'>, company: Company): Promise<number> {
  return (await readActions(app, company, { afterId: Number.MAX_SAFE_INTEGER })).lastId;
}

/** Records an action that changes nothing. The log has it too, since the history is pruned and may be out of reach. */
export async function recordUse(
  { sql, clock, telemetry }: Pick<App, 'sql' | 'clock' | 'telemetry'>,
  company: Company,
  what: Message,
): Promise<void> {
  telemetry.log('INFO', `Console: ${inEnglish(what)} (${company.id})`);
  await sql.call(company, 'OPS_RECORD_USE', { now: toUtcText(clock.now()), ...reasonParameters(what) });
}
