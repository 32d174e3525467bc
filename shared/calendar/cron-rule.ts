import { CronExpressionParser, type CronFieldCollection } from 'cron-parser';
import { Fault } from '../faults.ts';
import { type Message, say } from '../messages/message.ts';
import { fromUtcText, toUtcText, type WallTime } from '../platform/time/wall-time.ts';
import { shortestMonth } from './days.ts';
import { foldName } from './methods.ts';
import { type DayChoice, describePattern, type Pattern, type ScheduleRule, weekdayName } from './pattern.ts';

const WEEKS_OF_MONTH = ['1-7', '8-14', '15-21', '22-28'];
const ORDINALS = ['first', 'second', 'third', 'fourth'] as const;
const ONE_WEEKDAY = /^(?:\d|[A-Z]{3})$/;

/** Reads a cron expression of five fields, or a name such as `@daily`. Throws if it is neither. */
export function cronRule(typed: string): ScheduleRule {
  const text = foldName(typed)
    .replace(/\s*[,、]\s*/g, ',')
    .replace(/\s*[~\p{Pd}]\s*/gu, '-')
    .replace(/\s+/g, ' ')
    .replace(/^@.*/, (name) => name.toLowerCase());
  const named = text.startsWith('@') && text !== '@secondly';
  const fields = text.split(' ');
  if (!named && fields.length !== 5) throw new Fault('item', say('recurrence.field-count'));
  // cron-parser would pick a different random time for H at every reading.
  if (/(?<![A-Z])H/.test(text)) throw new Fault('item', say('recurrence.random'));

  // People write `0 8 1-7 * 1` for the first Monday. Cron would run it on days 1 to 7 and on every Monday.
  const [minute, hour, day = '', month, weekday = ''] = fields;
  const week = ONE_WEEKDAY.test(weekday) ? WEEKS_OF_MONTH.indexOf(day) : -1;
  const cron = week < 0 ? text : `${minute} ${hour} * ${month} ${weekday}#${week + 1}`;

  // UTC has no summer time, so in it the expression runs on the wall clock alone.
  const from = (currentDate: number) => CronExpressionParser.parse(cron, { currentDate, tz: 'UTC' });
  function* walk(time: WallTime, direction: 'next' | 'prev'): Generator<WallTime, never> {
    const expression = from(fromUtcText(time));
    for (;;) yield toUtcText(expression[direction]().getTime());
  }
  const parsed = from(0);
  // Throws if the rule has no time at all, as 30 February.
  const [nth, name] = [ORDINALS[week], weekdayName(parsed.next().toDate().getUTCDay())];
  const surprises = named ? [] : surprisesOf(cron.split(' '), parsed.fields.month.values);
  if (nth) {
    const reading = { nth: say(`calendar.${nth}`), weekday: name, rule: cron };
    surprises.unshift(say('recurrence.nth-weekday', reading));
  }
  return {
    text,
    reading: describePattern(patternOf(parsed.fields)),
    usesWorkingDays: false,
    surprises,
    after: (time) => walk(time, 'next'),
    before: (time) => walk(time, 'prev'),
  };
}

function patternOf({ minute, hour, dayOfMonth, month, dayOfWeek }: CronFieldCollection): Pattern {
  const dates = dayOfMonth.values.map((day): DayChoice => ({
    kind: day === 'LW' ? 'monday-to-friday' : 'day',
    nth: typeof day === 'string' ? -1 : day,
  }));
  // Sunday is both 0 and 7.
  const weekdays = [...new Set(dayOfWeek.values.map((day) => String(day).replace('7', '0')))].map(
    (day): DayChoice => ({ kind: parseInt(day), nth: day.endsWith('L') ? -1 : dayOfWeek.nthDay }),
  );
  const choices = [...(dayOfMonth.isWildcard ? [] : dates), ...(dayOfWeek.isWildcard ? [] : weekdays)];
  return {
    months: [...month.values],
    choices: choices.length > 0 ? choices : [{ kind: 'day' }],
    times: hour.values.flatMap((each) => minute.values.map((past) => each * 60 + past)),
  };
}

function surprisesOf(fields: string[], months: readonly number[]): Message[] {
  const [minute = '', hour = '', day = '', month = '', weekday = ''] = fields;
  const any = (field: string) => field === '*' || field === '?';
  const shortest = shortestMonth(months);
  const lacking = day.split(',').some((part) => /^\d+(?:-\d+)?$/.test(part) && parseInt(part) > shortest);
  return [
    !any(day) && !any(weekday) && say('recurrence.days-or-weekdays'),
    any(minute) && say('recurrence.every-minute'),
    any(hour) &&
      !any(minute) &&
      (!any(day) || !any(month) || ONE_WEEKDAY.test(weekday)) &&
      say('recurrence.every-hour'),
    !any(month) && any(day) && any(weekday) && say('recurrence.every-day'),
    unevenStep(minute, 60, 'minutes'),
    unevenStep(hour, 24, 'hours'),
    // No step but 1 divides every month.
    unevenStep(day, 31, 'days'),
    unevenStep(month, 12, 'months'),
    unevenStep(weekday, 7, 'weekdays'),
    lacking && say('recurrence.short-month'),
    /^2[89]-31$/.test(day) && say('recurrence.last-days'),
    weekday.endsWith('#5') && say('recurrence.fifth-weekday'),
  ].filter((surprise) => typeof surprise === 'object');
}

/** A step starts afresh in each larger unit, so it is an interval only if it divides that unit. */
function unevenStep(
  field: string,
  size: number,
  units: 'minutes' | 'hours' | 'days' | 'months' | 'weekdays',
): Message | undefined {
  for (const part of field.split(',')) {
    const [, first, last, step] = /^(?:[*?]|(\d+)(?:-(\d+))?)\/(\d+)$/.exec(part) ?? [];
    const throughout = last === undefined || Number(last) - Number(first) >= size - 1;
    if (step && throughout && size % Number(step) !== 0)
      return say(`recurrence.uneven-${units}`, { part, step });
  }
  return undefined;
}
