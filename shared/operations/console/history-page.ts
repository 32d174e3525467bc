import { type Html, html } from '../../html.ts';
import type { Words } from '../../messages/message.ts';
import { sum } from '../../platform/text.ts';
import { showWallTime } from '../../platform/time/wall-time.ts';
import { type DayLateness, readHistory } from '../history.ts';
import { tell } from './hide-figures.ts';
import { itemLink, stateOfEntry } from './lists.ts';
import type { Page } from './page.ts';
import { badge, table } from './parts.ts';
import { type Visit, wholeNumber } from './route.ts';

const BANDS = [
  'console.within-minute',
  'console.within-ten-minutes',
  'console.within-hour',
  'console.over-hour',
] as const;

export async function historyPage(visit: Visit): Promise<Page> {
  const { app, company, words, query } = visit;
  const [before, event] = [wholeNumber(query.get('before')), wholeNumber(query.get('event'))];
  const { entries, olderThan, lateness } = await readHistory(app, company, before, event);
  const rows = entries.map(({ lane, ...entry }) => [
    html`${showWallTime(entry.at)}${lane !== 'company' && html`<small>${words('console.scheduled-for', { at: showWallTime(entry.dueAt) })}</small>`}`,
    lane === 'company' ? words('console.company') : words(`lane.${lane}`),
    badge(stateOfEntry({ ...entry, lane }), company),
    lane === 'company' ? entry.reason && tell(visit, entry.reason) : itemLink(visit, { ...entry, lane }),
  ]);
  const newest = `?${event === undefined ? '' : `event=${event}`}`;
  return {
    title: event === undefined ? words('console.history') : words('console.history-of', { pkid: event }),
    body: html`${event === undefined && html`<section><h2>${words('console.lateness')} <small>${words('console.lateness-hint', { days: lateness.length })}</small></h2>${latenessChart(lateness, words)}</section>`}
<section><h2>${words('console.records')}</h2>${rows.length > 0 ? table([words('console.time'), words('console.kind'), words('console.result'), words('console.item')], rows) : html`<p class="muted">${words('console.no-items')}</p>`}
<p class="paging">${before !== undefined && html`<a href="${newest}">${words('console.newest-records')}</a>`}${olderThan !== undefined && html`<a rel="next" href="${newest}&amp;before=${olderThan}">${words('console.older-records')}</a>`}</p></section>`,
  };
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

const BASELINE = 140;
const TALLEST = 120;
/** One late mail among thousands must still show. */
const THINNEST = 2;

/** Widths are percentages and there is no viewBox, so the labels keep their size on a phone. */
function latenessChart(days: DayLateness[], words: Words): Html {
  const busiest = Math.max(1, ...days.map(({ bands }) => sum(bands)));
  const across = (slots: number) => `${((100 * slots) / days.length).toFixed(2)}%`;
  const columns = days.map(({ day, bands }, index) => {
    const date = `${Number(day.slice(5, 7))}/${Number(day.slice(8, 10))}`;
    let top = BASELINE;
    const bars = BANDS.map((code, band) => {
      const items = bands[band] ?? 0;
      if (items === 0) return false;
      const height = Math.max(THINNEST, Math.round((TALLEST * items) / busiest));
      top -= height;
      return html`<rect class="band${band}" x="${across(index + 0.15)}" width="${across(0.7)}" y="${top}" height="${height}"><title>${date} ${words(code, { count: items })}</title></rect>`;
    });
    const label = (text: string, y: number) =>
      html`<text x="${across(index + 0.5)}" y="${y}" text-anchor="middle">${text}</text>`;
    const dated = (days.length - index) % 2 === 1;
    return html`${bars}${top < BASELINE && label(compact.format(sum(bands)), top - 4)}${dated && label(date, BASELINE + 17)}`;
  });
  const legend = BANDS.map(
    (code, band) =>
      html`<li class="band${band}">${words(code, { count: sum(days.map(({ bands }) => bands[band] ?? 0)).toLocaleString('en') })}</li>`,
  );
  return html`<svg height="${BASELINE + 22}" role="img" aria-label="${words('console.lateness-chart')}"><line x1="0" x2="100%" y1="${BASELINE}" y2="${BASELINE}"/>${columns}</svg><ul class="legend">${legend}</ul>`;
}
