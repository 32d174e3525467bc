import { Fault } from '../faults.ts';
import { type Message, type MessageValue, say } from '../messages/message.ts';
import type { WallTime } from '../platform/time/wall-time.ts';
import { type Day, daysOfMonth, shortestMonth, twoDigits, weekdayOf, yearOf } from './days.ts';
import type { WorkingDays } from './working-days.ts';

/** The times that a `重複` names, on the company's wall clock. It throws if it runs out of working days to fall on. */
export interface ScheduleRule {
  /** As read, so that two spellings of one rule are the same text. */
  text: string;
  /** What it means, in plain words. */
  reading: Message;
  usesWorkingDays: boolean;
  /** It counts working days from the end of a month. */
  countsFromEnd?: boolean;
  /** What it does that its writer may not expect, each as a sentence for the administrators. */
  surprises: Message[];
  /** Its times later than `time`, the earliest first. */
  after(time: WallTime): Generator<WallTime, never>;
  /** Its times earlier than `time`, the latest first. */
  before(time: WallTime): Generator<WallTime, never>;
}

/** Some days of a month: all those of a kind, or the `nth` of them, which counts from the end if it is negative. */
export interface DayChoice {
  /** A number is a weekday, with Sunday as 0. `monday-to-friday` serves only to describe cron's `LW`. */
  kind: 'day' | 'working' | 'monday-to-friday' | number;
  nth?: number;
  /** In a month that has too few, the last of them is taken. */
  orLast?: boolean;
}

/** A rule of either spelling, taken apart. */
export interface Pattern {
  months: number[];
  choices: DayChoice[];
  /** Minutes after midnight, in order. */
  times: number[];
}

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'] as const;
const TIMES_LISTED = 6;
/** 29 February can be eight years away. */
export const YEARS_SEARCHED = 9;

export const clockText = (minutes: number) =>
  `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
export const weekdayName = (weekday: number) => say(`calendar.${WEEKDAYS[weekday % 7] ?? 'sunday'}`);

export function patternRule(text: string, pattern: Pattern, days: WorkingDays): ScheduleRule {
  const { months, choices } = pattern;
  const times = pattern.times.map((minutes) => `T${clockText(minutes)}:00.000`);

  function chosen(year: number, month: number): Day[] {
    const all = daysOfMonth(year, month);
    const picked = choices.flatMap(({ kind, nth, orLast }) => {
      const ofKind = all.filter(
        (day) => kind === 'day' || (kind === 'working' ? days.isWorking(day) : weekdayOf(day) === kind),
      );
      if (nth === undefined) return ofKind;
      return ofKind.at(nth > 0 ? nth - 1 : nth) ?? (orLast ? ofKind.at(nth > 0 ? -1 : 0) : undefined) ?? [];
    });
    return all.filter((day) => picked.includes(day));
  }

  function* walk(from: WallTime, step: 1 | -1): Generator<WallTime, never> {
    const inOrder = <T>(list: T[]) => (step > 0 ? list : list.toReversed());
    let count = yearOf(from) * 12 + Number(from.slice(5, 7)) - 1;
    for (let empty = 0; empty < YEARS_SEARCHED * 12; empty += 1, count += step) {
      const month = (count % 12) + 1;
      if (!months.includes(month)) continue;
      for (const day of inOrder(chosen(Math.floor(count / 12), month))) {
        empty = 0;
        yield* inOrder(times)
          .map((time) => day + time)
          .filter((time) => (step > 0 ? time > from : time < from));
      }
    }
    throw new Fault('item', say('rule.never'));
  }

  return {
    text,
    reading: describePattern(pattern),
    usesWorkingDays: choices.some(({ kind }) => kind === 'working'),
    countsFromEnd: choices.some(({ kind, nth = 0 }) => kind === 'working' && nth < 0),
    surprises: [],
    after: (time) => walk(time, 1),
    before: (time) => walk(time, -1),
  };
}

export function describePattern({ months, choices, times }: Pattern): Message {
  return say('rule.days-and-times', { days: describeDays(months, choices), times: describeTimes(times) });
}

function describeDays(months: number[], choices: DayChoice[]): MessageValue {
  const everyMonth = months.length === 12;
  const isDate = ({ kind, nth = 0 }: DayChoice) => kind === 'day' && nth > 0;
  if (choices.every((choice) => isDate(choice) && !mayBeLacking(choice, months))) {
    const dates = choices.map(({ nth = 0 }) => nth);
    return everyMonth ? say('rule.monthly-dates', { dates }) : say('rule.dates-in-months', { months, dates });
  }
  const [all, counted] = [choices.filter(({ nth }) => !nth), choices.filter(({ nth }) => nth)];
  const each =
    all.length > 0 &&
    (all[0]?.kind === 'day' ? say('rule.every-day') : say('rule.every', { days: all.map(kindName) }));
  const some = counted.map((choice) => describeChoice(choice, months));
  return everyMonth
    ? [some.length > 0 && say('rule.monthly', { days: some }), each].filter((part) => part !== false)
    : say('rule.in-months', { months, days: each ? [...some, each] : some });
}

function kindName({ kind }: DayChoice): Message {
  if (typeof kind === 'number') return weekdayName(kind);
  return say(kind === 'monday-to-friday' ? 'rule.monday-to-friday' : 'rule.working');
}

function describeChoice(choice: DayChoice, months: number[]): Message {
  const { nth = 1, orLast } = choice;
  if (nth === -1)
    return choice.kind === 'day' ? say('rule.last-day') : say('rule.last', { kind: kindName(choice) });
  const values = { nth: Math.abs(nth), kind: kindName(choice) };
  const day =
    choice.kind === 'day'
      ? say(nth > 0 ? 'rule.date' : 'rule.date-from-end', values)
      : say(nth > 0 ? 'rule.nth' : 'rule.nth-from-end', values);
  return mayBeLacking(choice, months) ? say(orLast ? 'rule.or-last' : 'rule.or-none', { day }) : day;
}

/** Whether one of `months` may have too few such days. February 2026 had 14 working days. */
export function mayBeLacking({ kind, nth = 0 }: DayChoice, months: number[]): boolean {
  return Math.abs(nth) > (kind === 'day' ? shortestMonth(months) : kind === 'working' ? 13 : 4);
}

function describeTimes(times: number[]): MessageValue {
  if (times.length <= TIMES_LISTED) return say('rule.at', { times: times.map(clockText) });
  const [first = 0, second = 0] = times;
  const step = second - first;
  if (times.every((time, index) => time === first + index * step)) {
    const span = { first: clockText(first), last: clockText(times.at(-1) ?? 0) };
    return step % 60 === 0
      ? say('rule.hourly', { ...span, step: step / 60 })
      : say('rule.minutely', { ...span, step });
  }
  const hours = [...new Set(times.map((time) => Math.floor(time / 60)))];
  const minutes = [...new Set(times.map((time) => time % 60))];
  return hours.length * minutes.length === times.length
    ? say('rule.hours-and-minutes', { hours, minutes })
    : say('rule.at', { times: times.map(clockText) });
}
