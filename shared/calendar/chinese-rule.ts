import { Fault } from '../faults.ts';
import { say } from '../messages/message.ts';
import { AND, ambiguous, NUMBER, numberOf, RuleText } from './chinese-text.ts';
import { isAtTimes, takeInterval, takeSpan, takeTimes } from './chinese-times.ts';
import { daysOfMonth, numbersFrom } from './days.ts';
import { type DayChoice, mayBeLacking, type Pattern } from './pattern.ts';

type Days = Omit<Pattern, 'times'>;

const ALL_MONTHS = numbersFrom(1, 12);
const WEEKDAY_NAMES = '日一二三四五六';
/** Not the hour that follows it, as the 三 of 每週一三點. */
const WEEKDAY = String.raw`([一二三四五六日天]|[1-7](?!\d))(?![點:])`;
/** Numbers and ranges, of which only the last needs its unit: `1,15日`. */
const listOf = (unit: string) => `((?:${NUMBER}(?:${unit}[,到 ]*|[,到 ]+))*${NUMBER})${unit}`;

/** Reads a rule such as 每月第3個工作日 08:00. Throws if it cannot, or if it could mean two things. */
export function readChineseRule(typed: string): Pattern {
  const text = new RuleText(typed);
  const step = takeInterval(text);
  const days =
    takeDays(text) ?? (step ? { months: ALL_MONTHS, choices: [{ kind: 'day' as const }] } : undefined);
  if (!days) throw text.unreadable();
  const times = step ? takeSpan(text, step) : takeTimes(text);
  text.take(`${AND}各?(?:執行|寄出|寄送|發送|通知|提醒)?(?:一次)?${AND}`);
  if (text.rest || times.length === 0) throw text.unreadable();
  return { ...days, times };
}

function takeDays(text: RuleText): Days | undefined {
  const always = (...choices: DayChoice[]) => ({ months: ALL_MONTHS, choices });
  if (text.take('每?平日')) throw ambiguous('平日', '每週一到五', '每個工作日');
  if (text.take(`(?:每?隔${NUMBER}?|每${NUMBER}|每?雙)個?(?:[天日週月年]|工作日)`))
    throw new Fault('item', say('rule.from-when'));
  if (text.take('每?工作日')) return always({ kind: 'working' });
  if (text.take('每[天日]|天天')) return always({ kind: 'day' });
  if (text.take('每?週末')) return always({ kind: 6 }, { kind: 0 });
  // 週五 or 月底 alone could be the coming one, but a 重複 always repeats.
  if (text.take('每週|(?=週)')) return always(...takeWeekdays(text));
  if (text.take('每月|(?=月[底末])')) return always(...takeChoices(text, '每月', ALL_MONTHS));
  if (text.take('每季')) return takeOfSpan(text, '每季', 3);
  return text.take('每年') && takeOfSpan(text, '每年', 12);
}

function weekdayNumber(name: string): number {
  return /\d/.test(name) ? Number(name) % 7 : Math.max(0, WEEKDAY_NAMES.indexOf(name));
}

function takeWeekdays(text: RuleText): DayChoice[] {
  const [digits] = text.take(String.raw`週?([1-7]{2,})(?![\d點:])`) ?? [];
  if (digits) {
    const named = digits.replace(/\d/g, (digit) => WEEKDAY_NAMES.charAt(Number(digit) % 7));
    throw ambiguous(`每週${digits}`, `每週${named}`, say('rule.a-number', { digits }));
  }
  const [counted, count = ''] = /^週?(?!六日)([1-6一二三四五六])[天日]/.exec(text.rest) ?? [];
  if (counted) {
    const typed = `每週${count}${counted.slice(-1)}`;
    throw ambiguous(typed, `每週${count}、日`, say('rule.days-a-week', { count }));
  }
  const [before, ones = ''] = /^([一二三四五六日]+)二十([一二三]?)點/.exec(text.rest)?.slice(1) ?? [];
  if (before)
    throw ambiguous(
      `${before}二十${ones}點`,
      `每週${before}二 ${numberOf(`十${ones}`)}:00`,
      `每週${before} ${numberOf(`二十${ones}`)}:00`,
    );

  const weekdays = new Set<number>();
  for (let found; (found = text.take(`${AND}/?每?週?${WEEKDAY}(?:到週?${WEEKDAY})?`));) {
    const [first = '', last = first] = found;
    const [from, to] = [weekdayNumber(first), weekdayNumber(last)];
    for (const weekday of numbersFrom(from, to < from ? to + 7 : to)) weekdays.add(weekday % 7);
  }
  if (weekdays.size === 0) throw isAtTimes(text) ? ambiguous('每週', '每週一', '每週五') : text.unreadable();
  return Array.from(weekdays, (kind) => ({ kind }));
}

function numbersIn(list: string, most: number): number[] {
  const entries = list.replace(/第|[個日月]份?(?=到)/g, '').split(/[個日月份, ]+/);
  return entries.flatMap((entry) => {
    const [first = 0, last = first] = entry.split('到').map(numberOf);
    if (first < 1 || last < first || last > most)
      throw new Fault('item', say('rule.no-such-day', { typed: entry }));
    return numbersFrom(first, last);
  });
}

/** A quarter or a year, which is `length` months long. */
function takeOfSpan(text: RuleText, name: string, length: number): Days {
  const monthsAt = (start: number) => numbersFrom(start, 12, length);
  const [ordinal, first, last] = text.take('第([123一二三])個月|(首月)|(末月|最後一個月)') ?? [];
  const place = ordinal ? numberOf(ordinal) : first ? 1 : length;
  let months = (ordinal ?? first ?? last) ? monthsAt(place) : undefined;
  if (length === 12) {
    text.rest = text.rest.replace(/(?<![\d:])(\d\d?)\/(\d\d?)日?/g, '$1月$2日');
    const [list] = text.take(listOf('月份?')) ?? [];
    if (list) months = [...new Set(numbersIn(list, 12))].sort((a, b) => a - b);
  }
  if (months) {
    const named = ordinal ? `第${ordinal}個月` : length === 12 ? `${months.join()}月` : (first ?? last);
    return { months, choices: takeChoices(text, `${name}${named}`, months) };
  }

  const dated = new RegExp(`^${listOf('日')}`).exec(text.rest)?.[0];
  if (dated) throw ambiguous(name + dated, `${name}第一個月${dated}`, `${name}最後一個月${dated}`);
  const choices = takeChoices(text, name, ALL_MONTHS);
  const fromEnd = choices.filter(({ nth = 0 }) => nth < 0).length;
  if ((fromEnd > 0 && fromEnd < choices.length) || choices.some((choice) => mayBeLacking(choice, ALL_MONTHS)))
    throw new Fault('item', say('rule.name-the-month', { name }));
  return { months: monthsAt(fromEnd > 0 ? length : 1), choices };
}

/** The days of a month, such as `5日、20日` or `最後一個工作日`. `name` is what stood before them. */
function takeChoices(text: RuleText, name: string, months: number[]): DayChoice[] {
  const longest = Math.max(...months.map((month) => daysOfMonth(2028, month).length));
  const unit = name.slice(-1);
  const choices: DayChoice[] = [];
  const start = text.rest;
  const takenSince = (rest: string) => rest.slice(0, rest.length - text.rest.length);
  for (;;) {
    const [before, earlier] = [text.rest, name + takenSince(start)];
    const some = takeChoice(text, unit, longest);
    if (!some) break;
    const own = takenSince(before).replace(/^,/, '');
    const typed = name + own;
    // With no mark between them, the second may only narrow the first: 10日的第一個週一.
    if (choices.length > 0 && !before.startsWith(','))
      throw ambiguous(earlier + own, `${earlier}、${own}`, typed);
    const [orLast, orNone] = text.take(`${AND}(?:(或月底|或最後一[天個])|(無則略過))`) ?? [];
    const lacking = some.some((choice) => mayBeLacking(choice, months));
    if (lacking && !orLast && !orNone) throw ambiguous(typed, `${typed}或月底`, `${typed}無則略過`);
    // No month lacks a 15th, so the 或 of 15日或月底 may stand for "and".
    if (orLast && !lacking && some.every(({ nth = 0 }) => nth < 28))
      throw ambiguous(typed + orLast, typed, `${typed}、${unit}底`);
    choices.push(...some.map((choice) => ({ ...choice, orLast: !orNone })));
  }
  if (choices.length > 0) return choices;
  if (text.take(`${unit}?初`)) throw ambiguous(`${name}初`, `${name}第一天`, `${name}第一個工作日`);
  throw isAtTimes(text) ? ambiguous(name, `${name}第一天`, `${name}最後一天`) : text.unreadable();
}

/** `unit` is the 月, 季 or 年 whose days these are. */
function takeChoice(text: RuleText, unit: string, longest: number): DayChoice[] | undefined {
  // The 底 of 月底最後一個工作日 is no day of its own.
  text.take(`${AND}${unit}?(?:[底末](?=最後|倒數)|初(?=第))`);
  if (text.take(`${AND}${unit}?[底末]`)) return [{ kind: 'day', nth: -1 }];
  const [dates] = text.take(AND + listOf('日')) ?? [];
  if (dates) return numbersIn(dates, longest).map((nth) => ({ kind: 'day', nth }));

  const found = text.take(
    `${AND}(?:最後[一1]?|(倒數)?第((?:${NUMBER}個?[,到]第?)*${NUMBER}))個?(?:(工作日)|週${WEEKDAY}|[天日])`,
  );
  if (!found) return undefined;
  const [fromEnd, list, working, weekday] = found;
  const kind = working ? 'working' : weekday ? weekdayNumber(weekday) : 'day';
  if (!list) return [{ kind, nth: -1 }];
  const most = working ? 23 : weekday ? 5 : longest;
  return numbersIn(list, most).map((nth) => ({ kind, nth: fromEnd ? -nth : nth }));
}
