import { Fault } from '../faults.ts';
import { say } from '../messages/message.ts';
import { AND, ambiguous, NUMBER, numberOf, type RuleText } from './chinese-text.ts';
import { numbersFrom } from './days.ts';
import { clockText } from './pattern.ts';

const PART_OF_DAY = '凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|晚間|半夜|深夜';
const TIME = String.raw`${AND}((${PART_OF_DAY})?(${NUMBER})(?::(\d\d)(?::00)?(?!\d)|點(?:(半)|整|(${NUMBER})(?![點:])分?)?))`;
const [NOON, WHOLE_DAY] = [12 * 60, 24 * 60];
const LAST_MINUTE = WHOLE_DAY - 1;
/** An hour from this one on, with no 上午 or 下午, is plainly the morning's. */
const OFFICE_OPENS = 7;

interface Time {
  /** After midnight. */
  minutes: number;
  /** It was typed with 下午 or 晚上, or follows one that was. */
  saysAfternoon: boolean;
}

/** Whether a time comes next, or nothing does. */
export const isAtTimes = ({ rest }: RuleText) => new RegExp(`^(?:${TIME}|${AND}$)`).test(rest);

/** `previous` is the time before it in a list. */
function takeTime(text: RuleText, previous: Time = { minutes: 0, saysAfternoon: false }): Time | undefined {
  const groups = text.take(TIME);
  if (!groups) return undefined;
  const [typed = '', part = '', hourText = '', afterColon, half, afterHour] = groups;
  const [hour, minute] = [numberOf(hourText), half ? 30 : numberOf(afterColon ?? afterHour ?? '0')];
  const noSuchTime = new Fault('item', say('rule.no-such-time', { typed }));
  const time = hour * 60 + minute;
  if (time > WHOLE_DAY || minute > 59) throw noSuchTime;
  const [early, late] = [time % NOON, (time % NOON) + NOON];
  const eitherHalf = ambiguous(typed, clockText(early), clockText(late));
  const asTyped = { minutes: time, saysAfternoon: false };
  const afternoon = { minutes: late, saysAfternoon: true };

  const pastMidnight = part.endsWith('夜')
    ? hour % 12 < OFFICE_OPENS
    : part.startsWith('晚') && hour % 12 < 5;
  if (hour === 24 || pastMidnight)
    throw new Fault('item', say('rule.which-night', { typed, time: clockText(early) }));
  if (part === '中午') {
    if (![11, 12, 1, 13].includes(hour)) throw noSuchTime;
    return { ...asTyped, minutes: hour === 11 ? time : late };
  }
  if (/下午|晚|夜/.test(part)) return afternoon;
  if (part) {
    if (hour > 12) throw noSuchTime;
    if (hour === 12 && part !== '凌晨') throw eitherHalf;
    return { ...asTyped, minutes: early };
  }

  if (hour === 0 || hour > 12) return asTyped;
  const mayBeLater = previous.minutes >= NOON && late > previous.minutes;
  if (hourText.startsWith('0')) {
    // Windows writes 14:00 as 下午 02:00, so a 04:00 after that may be the afternoon's too.
    if (mayBeLater && previous.saysAfternoon && hour < OFFICE_OPENS) throw eitherHalf;
    return asTyped;
  }
  if (afterColon && hour >= 10 && time > previous.minutes) return asTyped;
  // In 下午2點、8點 the second is the evening's. In 14點、8點 it need not be.
  if (mayBeLater && !afterColon && (previous.saysAfternoon || hour < OFFICE_OPENS)) return afternoon;
  if (hour < OFFICE_OPENS || hour === 12 || time <= previous.minutes) throw eitherHalf;
  return asTyped;
}

/** `08:00、下午5點半` */
export function takeTimes(text: RuleText): number[] {
  const times: Time[] = [];
  for (let time; (time = takeTime(text, times.at(-1)));) times.push(time);
  if (times.length === 0 && !text.rest) throw new Fault('item', say('rule.no-time'));
  return [...new Set(times.map(({ minutes }) => minutes))].sort((a, b) => a - b);
}

/** Removes 每2小時 or 每30分鐘 from wherever it stands, and gives its minutes. */
export function takeInterval(text: RuleText): number | undefined {
  const [both, past] = new RegExp(`每隔?[1一]小時(${NUMBER})分`).exec(text.rest) ?? [];
  if (both && past) throw ambiguous(both, `每${60 + numberOf(past)}分鐘`, `每小時${past}分`);
  const match = new RegExp(`每隔?(${NUMBER}|1\\d\\d|半)?(小時|分)(?:一次)?`).exec(text.rest);
  if (!match) return undefined;
  const [whole, count = '1', unit] = match;
  const minutes = (count === '半' ? 0.5 : numberOf(count)) * (unit === '小時' ? 60 : 1);
  if (minutes < 1 || minutes > WHOLE_DAY) throw text.unreadable();
  text.rest = text.rest.replace(whole, ',').replace(/^,+/, '');
  return minutes;
}

/** The times of an interval of `step` minutes: `08:00到18:00`, `從00:00起`, or the `15分` of each hour. */
export function takeSpan(text: RuleText, step: number): number[] {
  const every = step % 60 === 0 ? `每${step / 60}小時` : `每${step}分鐘`;
  const span = (first: number, last = LAST_MINUTE) =>
    `${every} ${clockText(first)}到${clockText(last - ((last - first) % step))}`;
  const [minute] = (step === 60 && text.take(`${AND}第?(${NUMBER})分`)) || [];
  if (minute && numberOf(minute) > 59)
    throw new Fault('item', say('rule.no-such-time', { typed: `${minute}分` }));
  text.take(`${AND}(?:整點|[從自])`);
  const start = takeTime(text);
  if (!start) {
    if (text.rest.replaceAll(',', '')) throw text.unreadable();
    if (60 % step === 0) return numbersFrom(numberOf(minute ?? '0'), LAST_MINUTE, step);
    throw ambiguous(every, span(0), span(8 * 60, 18 * 60));
  }
  const past = minute ? numberOf(minute) : start.minutes % 60;
  const first = start.minutes + ((past + 60 - (start.minutes % 60)) % 60);
  if (first >= WHOLE_DAY) throw new Fault('item', say('rule.past-midnight'));
  text.take('起|開始');
  if (text.take(`${AND}到`)) {
    const last = takeTime(text, start)?.minutes;
    if (last === undefined) throw text.unreadable();
    if (last <= first) throw new Fault('item', say('rule.past-midnight'));
    // 每小時15分 8點到17點 may end at 16:15 or at 17:15.
    if (minute && last % 60 < past)
      throw ambiguous(`每小時${minute}分 到${clockText(last)}`, span(first, last), span(first, last + 59));
    text.take('為?止|之?間');
    return numbersFrom(first, last, step);
  }
  if (WHOLE_DAY % step !== 0) throw new Fault('item', say('rule.uneven', { every, span: span(first) }));
  // It could stop at midnight, or go round the clock.
  if (first >= step) throw ambiguous(`${every} ${clockText(first)}起`, span(first), span(first % step));
  return numbersFrom(first, LAST_MINUTE, step);
}
