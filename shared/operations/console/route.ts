import type { HttpResponseInit } from '@azure/functions';
import type { App } from '../../app.ts';
import { type Day, dayOf } from '../../calendar/days.ts';
import { Fault } from '../../faults.ts';
import { html, type HtmlPart } from '../../html.ts';
import { type Code, say, type Words } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { isPlaceholder, parseWallTime, type WallTime } from '../../platform/time/wall-time.ts';
import { NotFound, type Target } from '../items.ts';
import type { User } from './access.ts';
import type { Page } from './page.ts';

/** A request for a page of a company that the user may see. */
export interface Visit {
  app: App;
  user: User;
  company: Company;
  /** In the company's language. */
  words: Words;
  /** The parts of the path that the route names. */
  params: Record<string, string | undefined>;
  query: URLSearchParams;
  /** What was posted. */
  form: URLSearchParams;
  /** Another site led here, so nothing may be recorded in the user's name. */
  fromOtherSite: boolean;
}

/** A page, an address to go to, or a response as it is, such as a download. */
export type Answer = Page | string | { response: HttpResponseInit };

export interface Route {
  method: 'GET' | 'POST';
  /** What follows `/console/<company>`, as a URL pattern: `/:kind(event|mail)/:pkid`. */
  path: string;
  /** Its label in the company's navigation, if it is there. */
  tab?: Code;
  answer(visit: Visit): Promise<Answer> | Answer;
}

export const noSuchPage = () => new NotFound('item', say('console.no-such-page'));

export function wholeNumber(text: string | null | undefined): number | undefined {
  const [, digits] = /^#?(\d{1,15})$/.exec(text?.normalize('NFKC').trim() ?? '') ?? [];
  return digits === undefined ? undefined : Number(digits);
}

export const TARGET = '/:kind(event|mail)/:pkid';

/** The event or mail of a route whose path starts with `TARGET`. */
export function targetIn({ params: { kind, pkid: typed } }: Pick<Visit, 'params'>): Target {
  const pkid = wholeNumber(typed);
  if (pkid === undefined || (kind !== 'event' && kind !== 'mail')) throw noSuchPage();
  return { kind, pkid };
}

/** A date in the address. Undefined if it is blank. */
export function dayIn(query: URLSearchParams, key: string): Day | undefined {
  const text = query.get(key)?.trim();
  if (!text) return undefined;
  const time = parseWallTime(text);
  if (!time || isPlaceholder(time)) throw new NotFound('item', say('console.bad-day', { text }));
  return dayOf(time);
}

/** A time in an action's form. Undefined if it is blank. */
export function timeIn(fields: URLSearchParams, key: string): WallTime | undefined {
  const typed = fields.get(key) ?? '';
  const time = parseWallTime(typed);
  if (typed && !time) throw new Fault('item', say('cli.not-a-time', { typed }));
  return time;
}

const PAGE_SIZE = 50;
const LAST_PAGE = 1_000_000;

/** The part of a list that the address asks for. `key` tells two lists of one page apart. */
export function paging({ query, words }: Visit, key = 'page', size = PAGE_SIZE) {
  const page = Math.min(wholeNumber(query.get(key)) || 1, LAST_PAGE);
  const link = (to: number, rel: string, label: string) => {
    const changed = new URLSearchParams(query);
    changed.set(key, String(to));
    return html`<a rel="${rel}" href="?${changed.toString()}">${label}</a>`;
  };
  return {
    skip: (page - 1) * size,
    size,
    links: (more: boolean): HtmlPart =>
      (more || page > 1) &&
      html`<p class="paging">${page > 1 && link(page - 1, 'prev', words('console.previous'))}<span>${words('console.page', { page })}</span>${more && link(page + 1, 'next', words('console.next'))}</p>`,
  };
}
