import pLimit from 'p-limit';
import type { App } from '../app.ts';
import { addDays, type Day, dayOf, midnightOf } from '../calendar/days.ts';
import { say } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import type { LaneName } from '../platform/lanes.ts';
import { toWallTime } from '../platform/time/wall-time.ts';
import { type Item, NotFound, readItems, type Target } from './items.ts';
import { viewParameters } from './parameters.ts';

export const searchStates = ['pending', 'excluded', 'done', 'failed'] as const;

/** How far back finished work is searched, unless dates are given. No index can serve a search for part of a text. */
export const SEARCH_DAYS = 31;

const LANES = {
  event: ['autopilot', 'notify'],
  mail: ['mail'],
  any: ['autopilot', 'mail', 'notify'],
} as const;
/** A page is cut from the keys of all that comes before it. */
const MOST_FOUND = 10_000;
const TO_FULL_WIDTH = 0xfee0;

const fold = (value: string) => value.normalize('NFKC').toLowerCase();

/** A letter, digit or sign in either case and width, for a binary LIKE. Any other character with several forms is `_`. */
function anyFormOf(character: string): string {
  const plain = fold(character);
  if (/^[a-z\d]$/.test(plain) || /^[!-$&-@]$/.test(character)) {
    const cases = [plain, plain.toUpperCase()];
    const wide = cases.map((form) => String.fromCharCode(form.charCodeAt(0) + TO_FULL_WIDTH));
    return `[${[...new Set([...cases, ...wide, character])].join('')}]`;
  }
  const hasOneForm = plain > '~' && plain === character && plain === character.toUpperCase();
  return hasOneForm ? character : '_';
}

/** It may find too much, which `matches` drops. Babelfish misreads escapes, so a wildcard stands for any character. */
function patternFor(text: string): string {
  const loose = Array.from(text, anyFormOf).join('');
  // A pattern that every row meets would bury the text.
  return `%${/^_+$/.test(loose) ? text.replace(/[\\%[]/g, '_') : loose}%`;
}

export interface Search {
  text: string;
  pkid: number | undefined;
  state: (typeof searchStates)[number] | undefined;
  kind: Target['kind'] | undefined;
  from: Day | undefined;
  to: Day | undefined;
  /** Whether the subjects of mails, and 參數, may be searched. */
  figures: boolean;
}

/** Events and mails by subject, recipient, method, 參數 or number, the latest first. */
export async function search(
  app: Pick<App, 'sql' | 'clock' | 'tasks'>,
  company: Company,
  { text, from, to, kind, ...filters }: Search,
  { skip, size }: { skip: number; size: number },
): Promise<{ items: Item[]; more: boolean }> {
  if (skip >= MOST_FOUND) throw new NotFound('item', say('console.search-too-deep', { most: MOST_FOUND }));
  const today = dayOf(toWallTime(app.clock.now(), company.timeZone));
  const searchLane = async (lane: LaneName) => {
    const [rows] = await app.sql.call(company, 'OPS_SEARCH', {
      ...filters,
      lane,
      like: text ? patternFor(text) : undefined,
      from: midnightOf(from ?? addDays(to ?? today, -SEARCH_DAYS)),
      to: to ? midnightOf(addDays(to, 1)) : '9999-12-31T23:59:59.000',
      any_age: from === undefined && to === undefined,
      max: skip + size + 1,
    });
    return rows.map((row) => ({ ...row, lane }));
  };
  // Each may have to read a whole table. Two at once leave the company's mail a connection.
  const keys = (await pLimit(2).map(LANES[kind ?? 'any'], searchLane))
    .flat()
    .toSorted((a, b) => b.exact - a.exact || b.at.localeCompare(a.at) || b.pkid - a.pkid);
  const page = keys.slice(skip, skip + size).map(({ lane, pkid }) => ({ lane, pkid }));
  const { items } = await readItems(app, company, { scope: 'listed', keys: JSON.stringify(page) });

  const matches = ({ pkid, subject, event, mail }: Item) => {
    // 參數 as it is shown, or a password in it could be guessed letter by letter.
    const texts = mail
      ? [mail.recipients, filters.figures && subject]
      : [subject, event?.通知帳號, event?.執行方法, filters.figures && viewParameters(app.tasks, event).參數];
    const byNumber = filters.pkid !== undefined && [pkid, mail?.event_pkid].includes(filters.pkid);
    return byNumber || texts.some((value) => fold(value || '').includes(fold(text)));
  };
  return {
    items: page
      .flatMap((key) => items.find(({ lane, pkid }) => lane === key.lane && pkid === key.pkid) ?? [])
      .filter(matches),
    more: keys.length > skip + size,
  };
}
