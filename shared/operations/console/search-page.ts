import { type Html, html } from '../../html.ts';
import { search, SEARCH_DAYS, searchStates } from '../search.ts';
import { mayAct } from './access.ts';
import { itemTable } from './lists.ts';
import type { Page } from './page.ts';
import { companyPath, option } from './parts.ts';
import { dayIn, paging, type Visit, wholeNumber } from './route.ts';

const LONGEST_TEXT = 200;
const KINDS = ['event', 'mail'] as const;

export function searchBox({ company, words, query }: Visit, filters?: Html): Html {
  return html`<form class="search" role="search" action="${companyPath(company)}/search"><label class="wide">${words('console.search-for')}<input type="search" name="q" maxlength="${LONGEST_TEXT}" value="${query.get('q')}"></label>${filters}<button>${words('console.find')}</button></form>`;
}

export async function searchPage(visit: Visit): Promise<Page> {
  const { app, company, user, words, query } = visit;
  const text = (query.get('q') ?? '')
    .replace(/\p{Cc}/gu, ' ')
    .trim()
    .slice(0, LONGEST_TEXT)
    .toWellFormed();
  const state = searchStates.find((name) => name === query.get('state'));
  const kind = KINDS.find((name) => name === query.get('kind'));
  const [from, to] = [dayIn(query, 'from'), dayIn(query, 'to')];
  if (from && to && from > to)
    return searchPage({
      ...visit,
      query: new URLSearchParams({ ...Object.fromEntries(query), from: to, to: from }),
    });
  const page = paging(visit);
  const { items, more } = await search(
    app,
    company,
    { text, pkid: wholeNumber(text), state, kind, from, to, figures: mayAct(user) },
    page,
  );

  const select = (label: string, name: string, options: Html[]) =>
    html`<label>${label}<select name="${name}"><option value="">${words('console.any')}</option>${options}</select></label>`;
  const kinds = KINDS.map((name) => option(name, kind, words(`console.${name}`)));
  const states = searchStates.map((name) => option(name, state, words(`console.only.${name}`)));
  const filters = html`${select(words('console.kind'), 'kind', kinds)}
${select(words('console.status'), 'state', states)}
<label>${words('console.from')}<input type="date" name="from" value="${from}"></label><label>${words('console.to')}<input type="date" name="to" value="${to}"></label>`;
  const everything = new URLSearchParams({ ...Object.fromEntries(query), from: '1971-01-01', page: '1' });
  return {
    title: words('console.search'),
    body: html`<section>${searchBox(visit, filters)}
${!from && html`<p class="muted">${words('console.search-reach', { days: SEARCH_DAYS })} <a href="?${everything.toString()}">${words('console.search-all')}</a></p>`}</section>
<section><h2>${words('console.found')}</h2>${itemTable(visit, items)}${page.links(more)}</section>`,
  };
}
