import {
  addDays,
  type Day,
  dayOf,
  isWeekend,
  midnightOf,
  numbersFrom,
  weekdayOf,
  yearOf,
} from '../../calendar/days.ts';
import type { Occurrence } from '../../calendar/occurrence.ts';
import { readWorkingDays } from '../../calendar/working-days.ts';
import { html } from '../../html.ts';
import { render, say, sentences } from '../../messages/message.ts';
import { shift, showWallTime, toWallTime } from '../../platform/time/wall-time.ts';
import { type ComingEvent, inTimeOrder, isWindowsWork, readAgenda } from '../schedule/schedule.ts';
import { tell } from './hide-figures.ts';
import { itemLink, listTable } from './lists.ts';
import type { Page } from './page.ts';
import { dayIn, paging, type Visit } from './route.ts';

type Listed = Occurrence & { series: ComingEvent };

const DAYS = 28;
const LISTED = 100;

export function occurrenceRow(visit: Visit, { runs, cause, series }: Listed, time: string) {
  const { item, reading, problem } = series;
  const own = item.phase === 'shared' ? 'shared' : item.event?.owner ? 'ours' : 'planned';
  const state = !runs ? 'excluded' : isWindowsWork(item) ? 'windows' : problem ? 'schedule' : own;
  const link = itemLink(visit, { ...item, reason: sentences(cause ?? reading, problem) });
  return { time, lane: item.lane, state, link };
}

/** Four weeks at a glance, and below them each occurrence from the chosen day on. */
export async function agendaPage(visit: Visit): Promise<Page> {
  const { app, company, words, query } = visit;
  const today = dayOf(toWallTime(app.clock.now(), company.timeZone));
  const latest = (day: Day | undefined) => (day && day > today ? day : today);
  const from = latest(dayIn(query, 'from'));
  const monday = addDays(from, -((weekdayOf(from) + 6) % 7));
  const after = addDays(monday, DAYS);
  const [series, days] = await Promise.all([
    readAgenda(app, company, today, shift(midnightOf(after), -10)),
    readWorkingDays(app.sql, company),
  ]);
  // What is overdue will go today.
  const dayFor = ({ at }: Listed) => latest(dayOf(at));
  const all = inTimeOrder(series);
  const byDay = Map.groupBy(all, dayFor);
  const chosen = all.filter((occurrence) => dayFor(occurrence) >= from);
  const page = paging(visit, 'page', LISTED);
  const shown = Map.groupBy(chosen.slice(page.skip, page.skip + page.size), dayFor);

  const date = (day: Day, options: Intl.DateTimeFormatOptions) =>
    new Date(day).toLocaleDateString(company.language, { ...options, timeZone: 'UTC' });
  /** The name of a holiday, or of a weekend day that is worked. */
  const mark = (day: Day) =>
    days.isWorking(day) === isWeekend(day) &&
    html`<small class="holiday">${days.isWorking(day) ? words('console.make-up-day') : render(days.whyOff(day), company.language)}</small>`;
  const grid = numbersFrom(0, DAYS - 1).map((index) => {
    const day = addDays(monday, index);
    const count = byDay.get(day)?.filter(({ runs }) => runs).length ?? 0;
    const inside = html`<span>${date(day, { month: 'numeric', day: 'numeric' })}</span>${count > 0 && html`<b>${words('console.count', { count })}</b>`}${mark(day)}`;
    const tone = !days.isWorking(day) && 'off';
    return day < today
      ? html`<div class="past ${tone}">${inside}</div>`
      : html`<a class="${tone}" href="?from=${day}" aria-current="${day === from ? 'date' : 'false'}">${inside}</a>`;
  });
  const row = (one: Listed) =>
    occurrenceRow(visit, one, one.at < today ? showWallTime(one.at) : one.at.slice(11, 16));
  const lists = [...shown].map(
    ([day, occurrences]) =>
      html`<section class="day"><h2>${date(day, { dateStyle: 'full' })} ${day === today && html`<small>${words('console.today')}</small> `}${mark(day)}</h2>${listTable(visit, occurrences.map(row))}</section>`,
  );
  const cut = series.flatMap(({ item, remarks }) =>
    remarks
      .filter(({ code }) => code === 'schedule.cut')
      .map((reason) => html`<p class="notice">${itemLink(visit, item)} ${tell(visit, reason)}</p>`),
  );
  const unknown = [from, addDays(after, -1)].find((day) => !days.knows(day));
  return {
    title: words('console.agenda'),
    body: html`<section><div class="weeks">${numbersFrom(0, 6).map((index) => html`<span>${date(addDays(monday, index), { weekday: 'short' })}</span>`)}${grid}</div>
<p class="paging">${monday > today && html`<a href="?from=${addDays(monday, -DAYS)}">${words('console.earlier-weeks')}</a>`}<a href="?from=${after}">${words('console.later-weeks')}</a></p>
${unknown && html`<p class="muted">${tell(visit, say('schedule.year-guessed', { year: yearOf(unknown) }))}</p>`}</section>
${cut}${lists.length > 0 ? lists : html`<section>${listTable(visit, [])}</section>`}${page.links(chosen.length > page.skip + page.size)}`,
  };
}
