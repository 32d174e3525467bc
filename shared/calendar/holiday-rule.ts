import { Fault } from '../faults.ts';
import { say } from '../messages/message.ts';
import { shift, type WallTime } from '../platform/time/wall-time.ts';
import { addDays, type Day, dayOf, midnightOf, onDay, yearOf } from './days.ts';
import { type ScheduleRule, YEARS_SEARCHED } from './pattern.ts';
import type { WorkingDays } from './working-days.ts';

export type OnHoliday = '順延' | '提前' | '略過';

/** `rule` with its times on days off moved or left out. Times that come to the same moment are one. */
export function aroundHolidays(rule: ScheduleRule, choice: OnHoliday, days: WorkingDays): ScheduleRule {
  function* walk(from: WallTime, step: 1 | -1): Generator<WallTime, never> {
    const timesBeyond = (day: Day) =>
      step > 0 ? rule.after(shift(midnightOf(addDays(day, 1)), -1)) : rule.before(midnightOf(day));
    // From the working day behind, since the days off in between may move to `from` or beyond it.
    let times = timesBeyond(days.beyond(dayOf(from), step > 0 ? -1 : 1));
    let [target, gathered] = [dayOf(from), new Set<WallTime>()];
    for (;;) {
      const time = times.next().value;
      const day = dayOf(time);
      const lands = days.isWorking(day)
        ? day
        : choice === '略過'
          ? undefined
          : days.beyond(day, choice === '順延' ? 1 : -1);
      if (lands !== target) {
        const inOrder = [...gathered].sort((a, b) => step * (a < b ? -1 : 1));
        yield* inOrder.filter((each) => (step > 0 ? each > from : each < from));
        gathered = new Set();
      }
      if (lands) gathered.add(onDay((target = lands), time));
      else if (Math.abs(yearOf(day) - yearOf(target)) > YEARS_SEARCHED)
        throw new Fault('item', say('rule.never'));
      else times = timesBeyond(day);
    }
  }
  return { ...rule, usesWorkingDays: true, after: (time) => walk(time, 1), before: (time) => walk(time, -1) };
}

/** The times of `rule` that come to `time`, the nearest first. */
export function originsOf(
  time: WallTime,
  rule: ScheduleRule,
  choice: OnHoliday | undefined,
  days: WorkingDays,
): WallTime[] {
  const candidates = [time];
  if (choice && !days.isWorking(dayOf(time))) return [];
  if (choice === '順延' || choice === '提前') {
    const step = choice === '順延' ? -1 : 1;
    const end = days.beyond(dayOf(time), step);
    for (let day = addDays(dayOf(time), step); day !== end; day = addDays(day, step))
      candidates.push(onDay(day, time));
  }
  return candidates.filter((candidate) => rule.after(shift(candidate, -1)).next().value === candidate);
}
