import { LATE_AFTER, MISSES_COUNTED } from '../engine/lateness.ts';
import type { Attempt, HistoryNote, SeriesStep } from '../engine/model.ts';
import { inEnglish, type Message, type MessageValue, say, sentences } from '../messages/message.ts';
import { MINUTE } from '../platform/time/clock.ts';
import {
  between,
  isPlaceholder,
  shift,
  showWallTime,
  toWallTime,
  type WallTime,
} from '../platform/time/wall-time.ts';
import { dayOf, withWeekday } from './days.ts';
import { eventRow, hasTask } from './event.ts';
import { asEntered, type Lead, leadOfNotice, leadOfReminder } from './lead.ts';
import { leftOutBetween, occurrenceAt, ownOccurrence, unknownYear } from './occurrence.ts';
import { MOST_MADE_UP, Recurrence, wholeMinute } from './recurrence.ts';
import type { WorkingDays } from './working-days.ts';

export type SeriesRun = Pick<Attempt, 'company' | 'scheduledAt' | 'startedAt' | 'lead' | 'row'>;

export interface SeriesPlace extends SeriesStep {
  recurrence: Recurrence;
  /** `current` before any move for a holiday. A task's period follows it. */
  planned: WallTime;
  /** Why it was moved. */
  moved: Message | undefined;
  /** Why nothing is to run, and the series only moves on. */
  passedOver: Message | undefined;
  /** How many occurrences were missed, up to `MISSES_COUNTED`. None count if the run is at most an hour late. */
  missed(): number;
}

/** A month of a daily rule is recorded one by one, and whatever came before it as one entry. */
const MISSES_LISTED = 31;
const MISSES_NAMED = 5;
const DATES_SHOWN = 6;

/** Where a run stands in its event's series. Undefined if the event does not recur; throws if its 重複 is bad. */
export function placeInSeries(
  lane: 'notify' | 'autopilot',
  run: SeriesRun,
  days?: WorkingDays,
): SeriesPlace | undefined {
  const { company, scheduledAt, startedAt } = run;
  const event = eventRow.parse(run.row);
  const recurrence = Recurrence.of(event.參數, company.timeZone, days);
  if (!recurrence) return undefined;

  let reading: Lead = { lead: 0 };
  if (lane === 'notify')
    reading = hasTask(event)
      ? leadOfReminder(
          run.lead === undefined ? asEntered(recurrence, scheduledAt, event.預定時間) : recurrence,
          scheduledAt,
          run.lead,
        )
      : leadOfNotice(recurrence, scheduledAt, event.預定時間, run.lead);
  const { lead, dateOnly = false } = reading;
  const { current, next } = recurrence.position(scheduledAt, startedAt, lead);
  const started = toWallTime(startedAt, company.timeZone);
  const brief = between(scheduledAt, started) <= LATE_AFTER;
  const own = ownOccurrence(recurrence, shift(scheduledAt, lead), run.lead !== undefined);
  const occurrence = current === scheduledAt ? own : occurrenceAt(recurrence, shift(current, lead));
  const { onMiss } = recurrence.terms;
  const tooLate =
    onMiss === '略過' &&
    occurrence.runs &&
    !isPlaceholder(scheduledAt) &&
    between(current, started) > LATE_AFTER;
  const misses = () => {
    if (isPlaceholder(scheduledAt)) return [];
    const earlier = recurrence
      .missed(scheduledAt, current, lead)
      .filter((time) => own.runs || time !== scheduledAt);
    return [...(tooLate ? [current] : []), ...earlier.take(MISSES_COUNTED)].slice(0, MISSES_COUNTED);
  };
  const missReason = (times: MessageValue) => {
    if (onMiss === '略過') return say('rule.missed-skipped', { times });
    if (onMiss === '全部補') return say('rule.missed-over-limit', { times, most: MOST_MADE_UP });
    return say('recurrence.missed', { times, current: showWallTime(current) });
  };

  return {
    recurrence,
    current,
    planned: shift(occurrence.planned, -lead),
    moved: occurrence.runs ? occurrence.cause : undefined,
    passedOver: tooLate ? missReason(showWallTime(current)) : occurrence.runs ? undefined : occurrence.cause,
    next,
    lead,
    dateOnly,
    missed: () => (brief ? 0 : misses().length),
    notes: () => [
      // A frequent rule may miss runs all day because each run takes too long. That is reported once a day.
      ...missNotes(misses(), scheduledAt, missReason, brief ? dayOf(started) : undefined),
      ...scheduleNotes(recurrence, reading, scheduledAt, current, next, occurrence.cause !== undefined),
      ...[occurrence, ...leftOutBetween(recurrence, occurrence.at, shift(next, lead))].flatMap(
        ({ at, runs, cause }) =>
          cause ? plainNote(runs ? 'schedule' : 'skipped', shift(at, -lead), cause) : [],
      ),
    ],
  };
}

function plainNote(state: HistoryNote['state'], scheduledAt: WallTime, reason: Message): HistoryNote {
  return { state, scheduledAt, reason, tellAdmins: false };
}

/** `misses` has the latest first. The administrators are told by that one's entry, which sums up the rest. */
function missNotes(
  misses: WallTime[],
  first: WallTime,
  reasonFor: (times: MessageValue) => Message,
  day: string | undefined,
): HistoryNote[] {
  const [latest, ...others] = misses;
  if (latest === undefined) return [];
  const note = (at: WallTime, times: MessageValue) => plainNote('missed', at, reasonFor(times));
  const span = (count: number, last: WallTime) =>
    say(misses.length === MISSES_COUNTED ? 'recurrence.span-at-least' : 'recurrence.span', {
      count: count.toLocaleString('en'),
      first: showWallTime(first),
      last: showWallTime(last),
    });

  const lastUnlisted = misses.length > MISSES_LISTED + 1 ? misses[MISSES_LISTED] : undefined;
  const listed = lastUnlisted ? others.slice(0, MISSES_LISTED - 1) : others;
  const all =
    misses.length > MISSES_NAMED ? span(misses.length, latest) : misses.toReversed().map(showWallTime);
  return [
    ...(lastUnlisted ? [note(first, span(misses.length - MISSES_LISTED, lastUnlisted))] : []),
    ...listed.toReversed().map((time) => note(time, showWallTime(time))),
    { ...note(latest, all), tellAdmins: true, onceFor: day },
  ];
}

/** Tells the administrators, once for each rule, what a series will really do if that may surprise them. */
function scheduleNotes(
  recurrence: Recurrence,
  { lead, surprise }: Lead,
  scheduledAt: WallTime,
  current: WallTime,
  next: WallTime,
  explained: boolean,
): HistoryNote[] {
  const { text, surprises } = recurrence.rule;
  const planned = shift(wholeMinute(scheduledAt), lead);
  const offRule =
    !explained &&
    !recurrence.includes(planned) &&
    say('recurrence.off-rule', { time: showWallTime(planned) });
  const year = recurrence.rule.usesWorkingDays && unknownYear(recurrence.days, current, next);
  const doubts = sentences(
    ...surprises,
    recurrence.terms.doubt,
    surprise,
    offRule,
    year,
    year && say('holidays.how-to-add'),
  );
  if (!doubts) return [];
  const dates = recurrence.upcoming(shift(next, -MINUTE), DATES_SHOWN, lead).map(withWeekday);
  const reason = sentences(
    say('recurrence.check', { rule: text }),
    say('rule.read-as', { reading: recurrence.reading }),
    doubts,
    say('recurrence.coming', { current: showWallTime(current), dates }),
  );
  const onceFor = year ? `${inEnglish(year)} ${text}` : text;
  return [{ ...plainNote('schedule', current, reason), tellAdmins: true, onceFor }];
}
