import type { HttpResponseInit } from '@azure/functions';
import type { App } from '../../app.ts';
import { type Code, say, type Words } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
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
