import type { App } from '../../app.ts';
import { type Day, midnightOf, yearOf } from '../../calendar/days.ts';
import { leftOutBetween, type Occurrence, occurrenceAt } from '../../calendar/occurrence.ts';
import { Recurrence } from '../../calendar/recurrence.ts';
import type { WorkingDays } from '../../calendar/working-days.ts';
import { Fault, reasonOf } from '../../faults.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { isPlaceholder, shift, toWallTime, type WallTime } from '../../platform/time/wall-time.ts';
import { unmetConditions } from '../explain/conditions.ts';
import { isAskedFor, isForeignTask, type Item, readItems, readTarget } from '../items.ts';
import { placeOf } from '../series.ts';

export interface ComingSeries {
  /** Its 重複 in plain words. Undefined if it does not recur. */
  reading: Message | undefined;
  occurrences: Occurrence[];
  /** What its reader should know, such as a rule that is easy to get wrong. */
  remarks: Message[];
  /** Why its 重複 cannot be used, or why it will not run. */
  problem?: Message | undefined;
}

/** One lane of an event. */
export interface ComingEvent extends ComingSeries {
  item: Item;
}

/** Where a listing ends: at a time, or after so many runs of each series, whichever is first. */
interface Horizon {
  until?: WallTime | undefined;
  count?: number | undefined;
}

/** Of one series, unless a count is given. */
const MOST_LISTED = 1000;
const FOR_EVER = '9998-12-31T00:00:00.000';

/** What is due now or coming, for each pending event of a company or for one event. It changes nothing. */
export async function readSchedule(
  app: Pick<App, 'sql' | 'clock' | 'settings'>,
  company: Company,
  { pkid, ...horizon }: Horizon & { pkid?: number | undefined },
): Promise<ComingEvent[]> {
  const { items } = await (pkid === undefined
    ? readItems(app, company, { scope: 'open', to: horizon.until ?? FOR_EVER })
    : readTarget(app, company, { kind: 'event', pkid }, 0));
  return items
    .filter((item) => item.event && !item.mail && isAskedFor(item))
    .filter((item) => pkid !== undefined || !isForeignTask(item, app))
    .map((item) => ({ item, ...ofItem(item, company, app.clock.now(), horizon) }));
}

/** Every occurrence of several series, the earliest first. */
export function inTimeOrder<Series extends ComingSeries>(all: Series[]) {
  return all
    .flatMap((series) => series.occurrences.map((occurrence) => ({ ...occurrence, series })))
    .sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
}

/** A rule may be typed alone, or as the whole 參數. */
export const asParameters = (typed: string) =>
  /重[複覆复]\W?\s*[=:＝：]/.test(typed) ? typed : `重複=${typed}`;

/** The occurrences from `from` on of a rule, or of whole 參數, that no event has yet. Throws if it cannot be used. */
export function scheduleOfRule(typed: string, from: WallTime, days: WorkingDays, horizon: Horizon) {
  // Wall times alone are compared, so the zone has no effect.
  const recurrence = Recurrence.of(asParameters(typed), 'UTC', days);
  if (!recurrence) throw new Fault('item', say('schedule.no-rule'));
  return listed(recurrence, [], shift(from, -1), 0, horizon);
}

function ofItem(item: Item, company: Company, now: number, horizon: Horizon): ComingSeries {
  const { scheduledAt, phase, run } = item;
  const none = { reading: undefined, occurrences: [], remarks: [] };
  if (scheduledAt === undefined || ['done', 'failed', 'skipped', 'excluded'].includes(phase))
    return { ...none, problem: phase === 'excluded' ? unmetConditions(item)[0]?.message : undefined };
  const own =
    isPlaceholder(scheduledAt) && scheduledAt < FOR_EVER ? toWallTime(now, company.timeZone) : scheduledAt;
  const once =
    own > (horizon.until ?? FOR_EVER) ? [] : [{ at: own, planned: own, runs: true, cause: undefined }];
  if (own > FOR_EVER) return none;
  try {
    const begun = run?.scheduled_at === scheduledAt && phase !== 'due' && phase !== 'upcoming';
    const place = placeOf(company, item, scheduledAt, begun ? run.started_at : now);
    if (!place) return { ...none, occurrences: once };
    const { recurrence, current, planned, passedOver, moved, lead } = place;
    const first = { at: current, planned, runs: !passedOver, cause: passedOver ?? moved };
    return listed(recurrence, phase === 'unwritten' ? [] : [first], current, lead, horizon);
  } catch (error) {
    return { ...none, occurrences: once, problem: reasonOf(error) };
  }
}

function listed(
  recurrence: Recurrence,
  first: Occurrence[],
  after: WallTime,
  lead: number,
  { until = FOR_EVER, count }: Horizon,
): ComingSeries {
  const { rule, days, reading } = recurrence;
  const occurrences: Occurrence[] = [];
  const remarks = [...rule.surprises];
  let runs = 0;
  for (const occurrence of [first, following(recurrence, after, lead)].values().flatMap((some) => some)) {
    if (occurrence.at > until || runs === count) break;
    if (count === undefined && runs === MOST_LISTED) {
      remarks.push(say('schedule.cut', { most: MOST_LISTED }));
      break;
    }
    const guessed = rule.usesWorkingDays && !days.knows(occurrence.at);
    const cause = sentences(
      occurrence.cause,
      guessed && say('schedule.year-guessed', { year: yearOf(occurrence.at) }),
    );
    occurrences.push({ ...occurrence, cause });
    runs += Number(occurrence.runs);
  }
  return { reading, occurrences, remarks };
}

function* following(recurrence: Recurrence, after: WallTime, lead: number): Generator<Occurrence> {
  let previous = shift(after, lead);
  for (const time of recurrence.rule.after(previous)) {
    const leftOut = leftOutBetween(recurrence, previous, time);
    for (const { at, planned, ...rest } of [...leftOut, occurrenceAt(recurrence, time)])
      yield { at: shift(at, -lead), planned: shift(planned, -lead), ...rest };
    previous = time;
  }
}

/** Whether the Windows worker runs it: it owns the event while the calendar is shared, or the method is left to it. */
export function isWindowsWork({ event }: Item): boolean {
  const { unmet = [], owner } = event ?? {};
  return (
    unmet.every((name) => name === 'shared' || name === 'foreign-method') &&
    (unmet.includes('foreign-method') || (unmet.length > 0 && owner === 'windows'))
  );
}

/** Our schedule up to `until`, and from `today` on the events that we will not run, each with its cause. */
export async function readAgenda(
  app: Pick<App, 'sql' | 'clock' | 'settings'>,
  company: Company,
  today: Day,
  until: WallTime,
): Promise<ComingEvent[]> {
  const [ours, { items }] = await Promise.all([
    readSchedule(app, company, { until }),
    readItems(app, company, { scope: 'left-out', from: midnightOf(today), to: until }),
  ]);
  const others = items.map((item): ComingEvent => {
    const at = item.scheduledAt ?? until;
    const runs = item.phase === 'shared' || isWindowsWork(item);
    const cause = isWindowsWork(item) ? undefined : unmetConditions(item)[0]?.message;
    return { item, reading: undefined, remarks: [], occurrences: [{ at, planned: at, runs, cause }] };
  });
  return [...ours, ...others];
}
