import { Fault, messageOf } from '../faults.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { MINUTE } from '../platform/time/clock.ts';
import { isPlaceholder, shift, toWallTime, type WallTime } from '../platform/time/wall-time.ts';
import { readChineseRule } from './chinese-rule.ts';
import { cronRule } from './cron-rule.ts';
import { dayOf } from './days.ts';
import { commonParameters, type ParameterType } from './declaration.ts';
import { aroundHolidays, type OnHoliday, originsOf } from './holiday-rule.ts';
import { foldName } from './methods.ts';
import { foldKey } from './pair-joining.ts';
import { Parameters } from './parameters.ts';
import { patternRule, type ScheduleRule } from './pattern.ts';
import { shippedDays, type WorkingDays } from './working-days.ts';

/** In each spelling that `Parameters` takes. .NET escapes Chinese when it writes JSON. */
const mentionsKey =
  /(?:重[複覆复]|\\u91cd\\u(?:8907|8986|590d))\p{P}?\s*[=:]|(?:遇假日|錯過)(?:\s*=|"\s*:)/iu;
const saysNo = /^(?:N|NO|0|FALSE|否|無|不重[複覆])$/;
const TO_WORKING_DAY = '(?:(?<=延|後)[至到][下次]|(?<=前|早)[至到][前上])一?個?(?:工作|上班)[日天]';
/** At the end or in brackets: 每月5日8點，遇假日順延 or 每月5日(遇假日順延至下一個工作日)8點. */
const holidayInRule = new RegExp(
  String.raw`[\s,;、(]*[如若]?(?:遇到?|逢)例?假日則?(.{2,3}?)(?:${TO_WORKING_DAY})?(?:\)|。?$)`,
);
const LONGEST_RULE = 200;

/** `錯過=全部補` makes up this many of the latest occurrences. */
export const MOST_MADE_UP = 31;

/** What an event's 參數 say of its series. */
interface Terms {
  /** The rule before any move. */
  ruleOn(days: WorkingDays): ScheduleRule;
  onHoliday: OnHoliday | undefined;
  onMiss: '補一次' | '全部補' | '略過';
  /** A key that may be a slip for 遇假日. A notification's unknown keys are not refused. */
  doubt: Message | undefined;
}

function readChoice<T>(key: string, type: ParameterType<T>, text: string | undefined): T | undefined {
  const choice = text === undefined ? undefined : type.read(text, key);
  if (text === undefined || choice !== undefined) return choice;
  throw new Fault('item', say('parameter.unusable', { key, accepted: type.accepted }));
}

function readRule(typed: string): Terms['ruleOn'] {
  const isChinese = /\p{sc=Han}/u.test(typed);
  try {
    if (isChinese) {
      if (typed.length > LONGEST_RULE) throw new Fault('item', say('rule.too-long', { most: LONGEST_RULE }));
      const pattern = readChineseRule(foldName(typed));
      return (days) => patternRule(typed, pattern, days);
    }
    const rule = cronRule(typed);
    return () => rule;
  } catch (error) {
    const cause = error instanceof Fault ? error.reason : messageOf(error);
    throw new Fault('item', say(isChinese ? 'rule.invalid' : 'recurrence.invalid', { rule: typed, cause }));
  }
}

function readTerms(text: string): Terms | undefined {
  if (!mentionsKey.test(text.normalize('NFKC'))) return undefined;
  const parameters = new Parameters(text);
  const [typed, holiday, miss] = ['重複', '遇假日', '錯過'].map((key) =>
    parameters.get(key)?.normalize('NFKC'),
  );
  if (typed === undefined && (holiday ?? miss)) throw new Fault('item', say('rule.needs-rule'));
  if (typed === undefined || saysNo.test(foldName(typed))) return undefined;
  const [onHoliday, inRule] = [holiday, holidayInRule.exec(typed)?.[1]].map((each) =>
    readChoice('遇假日', commonParameters.遇假日.type, each),
  );
  if (onHoliday && inRule && onHoliday !== inRule)
    throw new Fault('item', say('parameter.twice', { key: '遇假日' }));
  const key = parameters.slipFor('遇假日');
  return {
    ruleOn: readRule(typed.replace(holidayInRule, ' ').trim()),
    doubt: key && foldKey(key) !== '遇假日' ? say('rule.unknown-key', { key }) : undefined,
    onHoliday: onHoliday ?? inRule,
    onMiss: readChoice('錯過', commonParameters.錯過.type, miss) ?? '補一次',
  };
}

/** Whether an event's series needs its company's working days. One that cannot be read needs none. */
export function usesWorkingDays(parameters: string): boolean {
  try {
    return (
      /工作|上班|假日|\\u/.test(parameters) && Boolean(Recurrence.of(parameters, 'UTC')?.rule.usesWorkingDays)
    );
  } catch {
    return false;
  }
}

/** A rule knows no seconds, but an ERP's times may have some. */
export const wholeMinute = (time: WallTime): WallTime => `${time.slice(0, 16)}:00.000`;

/** The `重複` of an event. A `lead` is how many milliseconds before each time of the rule the work is due. */
export class Recurrence {
  /** With the moves of `遇假日` made. */
  readonly rule: ScheduleRule;
  readonly days: WorkingDays;
  readonly terms: Terms;
  readonly #unmoved: ScheduleRule;
  readonly #timeZone: string;

  private constructor(terms: Terms, timeZone: string, days: WorkingDays) {
    this.#unmoved = terms.ruleOn(days);
    this.rule = terms.onHoliday ? aroundHolidays(this.#unmoved, terms.onHoliday, days) : this.#unmoved;
    this.days = days;
    this.terms = terms;
    this.#timeZone = timeZone;
  }

  /** Undefined if the event does not recur. Other `參數` need not be readable unless it does. */
  static of(parameters: string, timeZone: string, days = shippedDays): Recurrence | undefined {
    const terms = readTerms(parameters);
    return terms && new Recurrence(terms, timeZone, days);
  }

  /** The rule, `遇假日` and `錯過` in plain words. */
  get reading(): Message {
    const { onHoliday, onMiss } = this.terms;
    return sentences(
      this.rule.reading,
      onHoliday &&
        say(`rule.holiday-${({ 順延: 'later', 提前: 'earlier', 略過: 'skip' } as const)[onHoliday]}`),
      onMiss === '全部補' && say('rule.missed-all', { most: MOST_MADE_UP }),
      onMiss === '略過' && say('rule.missed-skip'),
    );
  }

  /** Whether a new day off would bring an occurrence forward. */
  get movesEarlier(): boolean {
    return this.#unmoved.usesWorkingDays
      ? Boolean(this.#unmoved.countsFromEnd)
      : this.terms.onHoliday === '提前';
  }

  /** `current` is the occurrence that a run stands for: of several that are due, the one that `錯過` chooses. */
  position(scheduledAt: WallTime, startedAt: number, lead = 0): { current: WallTime; next: WallTime } {
    const started = toWallTime(startedAt, this.#timeZone);
    const reached = started > scheduledAt ? started : scheduledAt;
    if (this.terms.onMiss === '全部補' && !isPlaceholder(scheduledAt)) {
      const due = [...this.missed(scheduledAt, shift(reached, 1), lead).take(MOST_MADE_UP)];
      const current = due.at(-1) ?? scheduledAt;
      return { current, next: this.next(current, lead) };
    }
    const latest = this.latest(reached, lead);
    return { current: latest > scheduledAt ? latest : scheduledAt, next: this.next(reached, lead) };
  }

  /** Also true of a time that would be the rule's, were its day not off. */
  includes(time: WallTime): boolean {
    return this.origins(time).length > 0 || this.originsIfWorking(time).length > 0;
  }

  /** The rule's times that come to `time`, the nearest first. */
  origins(time: WallTime): WallTime[] {
    return originsOf(wholeMinute(time), this.#unmoved, this.terms.onHoliday, this.days);
  }

  /** The same, if `time` is on a day off and that day were worked. */
  originsIfWorking(time: WallTime): WallTime[] {
    if (!this.rule.usesWorkingDays || this.days.isWorking(dayOf(time))) return [];
    return this.withWorking(time).origins(time);
  }

  /** The series as it would be if the day of `time` were worked. */
  withWorking(time: WallTime): Recurrence {
    return new Recurrence(this.terms, this.#timeZone, this.days.withWorking(dayOf(time)));
  }

  /** The times between two others that `遇假日=略過` leaves out. */
  *leftOut(from: WallTime, to: WallTime): Generator<WallTime> {
    if (this.terms.onHoliday !== '略過') return;
    for (const time of this.#unmoved.after(from)) {
      if (time >= to) return;
      if (!this.days.isWorking(dayOf(time))) yield time;
    }
  }

  /** The last occurrence up to and including `time`. */
  latest(time: WallTime, lead = 0): WallTime {
    return shift(this.rule.before(shift(wholeMinute(time), lead + MINUTE)).next().value, -lead);
  }

  next(time: WallTime, lead = 0): WallTime {
    return shift(this.rule.after(shift(time, lead)).next().value, -lead);
  }

  /** Fewer than `count` if the rule runs out, as 每週六 with `遇假日=略過` does after the last working Saturday. */
  upcoming(time: WallTime, count: number, lead = 0): WallTime[] {
    const times: WallTime[] = [];
    try {
      for (const each of this.rule.after(shift(time, lead)).take(count)) times.push(shift(each, -lead));
    } catch (error) {
      if (!(error instanceof Fault) || times.length === 0) throw error;
    }
    return times;
  }

  /** The occurrences from `scheduledAt` on that a run for `current` passes over, the latest first. */
  *missed(scheduledAt: WallTime, current: WallTime, lead = 0): Generator<WallTime> {
    if (current === scheduledAt) return;
    for (const time of this.rule.before(shift(current, lead))) {
      if (shift(time, -lead) <= scheduledAt) break;
      yield shift(time, -lead);
    }
    yield scheduledAt;
  }
}
