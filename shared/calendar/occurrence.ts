import { type Message, say, sentences } from '../messages/message.ts';
import { DAY } from '../platform/time/clock.ts';
import { between, shift, showWallTime, type WallTime } from '../platform/time/wall-time.ts';
import { dayOf, withWeekday, yearOf } from './days.ts';
import { type Recurrence, wholeMinute } from './recurrence.ts';
import type { WorkingDays } from './working-days.ts';

/** One time of a series, on the rule's own clock: a notification's lead is not in it. */
export interface Occurrence {
  at: WallTime;
  /** Where the rule had it before any move. Its period follows this. */
  planned: WallTime;
  /** False if the day is off, and the series only moves on. */
  runs: boolean;
  /** Why it was moved or left out. */
  cause: Message | undefined;
}

/** A change of working days moves an occurrence by no more than the longest holiday. */
const FURTHEST_SHIFT = 10 * DAY;

export function occurrenceAt(recurrence: Recurrence, at: WallTime): Occurrence {
  const { days, rule } = recurrence;
  const [planned = at, ...merged] = rule.usesWorkingDays ? recurrence.origins(at) : [];
  const moved = planned !== at && planned !== wholeMinute(at);
  const cause = sentences(
    moved && say('holidays.moved', { from: withWeekday(planned), why: days.whyOff(dayOf(planned)) }),
    merged.length > 0 && say('holidays.merged', { times: merged.toSorted().map(showWallTime) }),
  );
  return { at, planned: moved ? planned : at, runs: true, cause };
}

/**
 * What an event's own time stands for, which may no longer be where the working days put it. Somebody may have entered
 * it on a holiday, or the days may have changed since the series set it (`setBySeries`). Either way it must run once.
 * It is put off if its place is later, and runs now if its place has passed.
 */
export function ownOccurrence(recurrence: Recurrence, at: WallTime, setBySeries: boolean): Occurrence {
  const { days, rule } = recurrence;
  if (!rule.usesWorkingDays || recurrence.origins(at).length > 0) return occurrenceAt(recurrence, at);
  const [day, last, next] = [dayOf(at), recurrence.latest(at), recurrence.next(at)];
  const [planned] = recurrence.originsIfWorking(at);
  if (planned) {
    const off = { at: withWeekday(at), why: days.whyOff(day) };
    const cause = recurrence.movesEarlier
      ? say('holidays.too-late-to-move', off)
      : say('holidays.passed-over', { ...off, next: withWeekday(next) });
    return { at, planned, runs: recurrence.movesEarlier, cause };
  }

  const nearest = between(last, at) < between(at, next) ? last : next;
  const shifted =
    setBySeries && nearest.slice(10) === at.slice(10) && Math.abs(between(at, nearest)) <= FURTHEST_SHIFT;
  if (!shifted) return { at, planned: at, runs: true, cause: undefined };
  const cause = say('holidays.days-changed', { at: withWeekday(at), place: withWeekday(nearest) });
  return { at, planned: occurrenceAt(recurrence, nearest).planned, runs: nearest === last, cause };
}

/** Of the times between two others that `遇假日=略過` leaves out, the first of each day. */
export function leftOutBetween(recurrence: Recurrence, from: WallTime, to: WallTime): Occurrence[] {
  return Array.from(Map.groupBy(recurrence.leftOut(from, to), dayOf), ([day, [at = from]]) => ({
    at,
    planned: at,
    runs: false,
    cause: say('holidays.left-out', { why: recurrence.days.whyOff(day) }),
  }));
}

/** The government publishes a year by the June before. */
const WARNING_AHEAD = 120 * DAY;

/** What must be said if a series is at or near a year whose working days are not known. */
export function unknownYear(days: WorkingDays, current: WallTime, next: WallTime): Message | undefined {
  const guessed = [current, next].find((time) => !days.knows(time));
  if (guessed) return say('holidays.year-guessed', { year: yearOf(guessed) });
  const ahead = shift(next, WARNING_AHEAD);
  return days.knows(ahead) ? undefined : say('holidays.year-coming', { year: yearOf(ahead) });
}
