import { type Message, say } from '../messages/message.ts';
import { DAY } from '../platform/time/clock.ts';
import { shift, showWallTime, type WallTime } from '../platform/time/wall-time.ts';

/** `YYYY-MM-DD` */
export type Day = string;

export const dayOf = (time: WallTime): Day => time.slice(0, 10);
export const yearOf = (day: Day): number => Number(day.slice(0, 4));
export const midnightOf = (day: Day): WallTime => `${day}T00:00:00.000`;
export const startOfDay = (time: WallTime): WallTime => midnightOf(dayOf(time));
export const addDays = (day: Day, count: number): Day => dayOf(shift(midnightOf(day), count * DAY));
/** The same time of day as `time`. */
export const onDay = (day: Day, time: WallTime): WallTime => day + time.slice(10);
/** Sunday is 0. */
export const weekdayOf = (day: Day): number => new Date(day).getUTCDay();
export const isWeekend = (day: Day): boolean => weekdayOf(day) % 6 === 0;
export const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** The whole numbers from `first` to `last`. */
export function numbersFrom(first: number, last: number, step = 1): number[] {
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
}

/** The days in the shortest of `months`, in a year that is no leap year. */
export const shortestMonth = (months: readonly number[]): number =>
  Math.min(...months.map((month) => daysOfMonth(2027, month).length));

export function daysOfMonth(year: number, month: number): Day[] {
  const length = new Date(Date.UTC(year, month, 0)).getUTCDate();
  return numbersFrom(1, length).map((day) => `${year}-${twoDigits(month)}-${twoDigits(day)}`);
}

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] as const;

/** `2027/01/04（一）08:00`, or `Mon 2027/01/04 08:00`. */
export function withWeekday(wallTime: WallTime): Message {
  const [date = '', time = ''] = showWallTime(wallTime).split(' ');
  const weekday = say(`calendar.${WEEKDAYS[weekdayOf(dayOf(wallTime))] ?? 'sun'}`);
  return say('calendar.day-and-time', { date, weekday, time });
}
