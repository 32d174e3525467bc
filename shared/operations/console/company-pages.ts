import type { App } from '../../app.ts';
import { Fault } from '../../faults.ts';
import { type Html, html } from '../../html.ts';
import { type Language, say, wordsIn } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { DAY, SECOND } from '../../platform/time/clock.ts';
import { withDeadline } from '../../platform/time/deadline.ts';
import { shift, showWallTime, toWallTime } from '../../platform/time/wall-time.ts';
import { eachCompany, type PerCompany } from '../each-company.ts';
import { paused, tickProblem } from '../explain/explain.ts';
import { readItems } from '../items.ts';
import { inTimeOrder, readSchedule } from '../schedule/schedule.ts';
import { describeOwners } from '../sharing/owners.ts';
import { companyStatus, holdUps, type LastTick, lastTick, STATUS_DAYS, stateOf } from '../status.ts';
import { readTroubles } from '../troubles.ts';
import type { User } from './access.ts';
import { occurrenceRow } from './agenda-page.ts';
import { type Reader, tell } from './hide-figures.ts';
import { itemTable, listTable } from './lists.ts';
import type { Page } from './page.ts';
import { badge, companyPath, homeLink, notice } from './parts.ts';
import { paging, type Visit } from './route.ts';
import { searchBox } from './search-page.ts';
import { seenForm, troubleTable } from './troubles.ts';

/** A hung company must not hold back the page that shows it. */
const OVERVIEW_SECONDS = 8;
const NEXT_SHOWN = 8;

type Health = Awaited<ReturnType<typeof readHealth>>;

async function readHealth(app: App, company: Company, page?: { skip: number; size: number }) {
  const [status, troubles] = await Promise.all([
    companyStatus(app, company),
    readTroubles(app, company, page),
  ]);
  return { ...status, troubles };
}

/** The worst first. Only the last is green. */
const STATES = [
  'unreachable',
  'blocked',
  'stalled',
  'timer-dead',
  'has-failures',
  'paused',
  'has-warnings',
  'waiting',
  'was-late',
  'timer-unknown',
  'active',
] as const;

function stateOfCompany(outcome: PerCompany<Health>, tick: LastTick): (typeof STATES)[number] {
  const state = stateOf(outcome);
  if ('error' in outcome || state !== 'active') return state;
  const { troubles, problems, waiting } = outcome.result;
  if (tick.overdue) return 'timer-dead';
  if (troubles.failed + problems.length > 0) return 'has-failures';
  if (troubles.total > 0) return 'has-warnings';
  if (waiting > 0) return 'waiting';
  if (troubles.late > 0) return 'was-late';
  return tick.unreadable ? 'timer-unknown' : 'active';
}

export async function overviewPage(app: App, user: User): Promise<Page> {
  const { companies } = user;
  const language = app.settings.Scheduler.Language;
  const late = () => new Fault('passing', say('console.no-answer', { seconds: OVERVIEW_SECONDS }));
  const [tick, outcomes] = await Promise.all([
    lastTick(app),
    eachCompany(companies, (company) =>
      withDeadline(OVERVIEW_SECONDS * SECOND, late, () => readHealth(app, company)),
    ),
  ]);
  const rank = (outcome: PerCompany<Health>) => STATES.indexOf(stateOfCompany(outcome, tick));
  const cards = outcomes
    .sort((a, b) => rank(a) - rank(b))
    .map((outcome) => {
      const { company } = outcome;
      const reader = { user, company, words: wordsIn(company.language) };
      return html`<section><div class="heading"><h2><a href="${companyPath(company)}">${company.displayName}</a></h2>${badge(stateOfCompany(outcome, tick), company)}${company.displayName !== company.id && html`<small>${company.id}</small>`}</div>
${'error' in outcome ? html`<p class="bad">${tell(reader, outcome.error)}</p>` : counts(reader, outcome.result)}</section>`;
    });
  return {
    title: wordsIn(language)('console.companies'),
    body: html`${tickLine(tick, companies[0]?.timeZone ?? 'UTC', language)}<div class="companies">${cards}</div>`,
  };
}

export async function companyPage(visit: Visit): Promise<Page> {
  const { app, company, words } = visit;
  const [troublePage, workPage] = [paging(visit), paging(visit, 'work')];
  const now = toWallTime(app.clock.now(), company.timeZone);
  const workShown = workPage.skip + workPage.size;
  const [tick, result, underWay, schedule] = await Promise.all([
    lastTick(app),
    readHealth(app, company, troublePage),
    readItems(app, company, { scope: 'open', to: now, max: workShown }),
    readSchedule(app, company, { until: shift(now, STATUS_DAYS * DAY), count: NEXT_SHOWN + 1 }),
  ]);
  const { troubles, sharing } = result;
  const { total, newest } = troubles;
  const next = inTimeOrder(schedule)
    .filter(({ at }) => at > now)
    .slice(0, NEXT_SHOWN)
    .map((occurrence) => occurrenceRow(visit, occurrence, showWallTime(occurrence.at)));
  const path = companyPath(company);
  return {
    title: company.displayName,
    parents: [homeLink(company.language)],
    body: html`${tickLine(tick, company.timeZone, company.language)}${result.paused && notice(paused(company).message, company.language, true)}
<section class="summary"><div><div class="heading">${badge(stateOfCompany({ company, result }, tick), company)}<small>${company.id}</small></div>
${counts(visit, result)}</div>${searchBox(visit)}</section>
<section id="troubles"><h2>${words('console.troubles')} <small>${words('console.troubles-hint')}</small></h2>${troubleTable(visit, troubles, path)}${troublePage.links(total > troublePage.skip + troublePage.size)}
${total > 1 && seenForm(visit, path, { newest, all: 1 }, words('console.mark-all', { count: total }))}</section>
${underWay.total > 0 && html`<section><h2>${words('console.open-work')}</h2>${itemTable(visit, underWay.items.slice(workPage.skip))}${workPage.links(underWay.total > workShown)}</section>`}
<section><h2>${words('console.coming')} <small>${words('console.within-days', { days: STATUS_DAYS })}</small></h2>${listTable(visit, next)}<p><a href="${path}/agenda">${words('console.whole-agenda')}</a></p></section>
${sharing && html`<section><h2>${words('share.title')}</h2><ul>${describeOwners(sharing).map((line) => html`<li>${tell(visit, line)}</li>`)}</ul></section>`}`,
  };
}

function tickLine(tick: LastTick, timeZone: string, language: Language): Html {
  const problem = tickProblem(tick, timeZone);
  if (problem) return notice(problem.message, language, true);
  const at = tick.at === undefined ? '' : showWallTime(toWallTime(tick.at, timeZone));
  return html`<p class="muted">${wordsIn(language)('console.last-tick', { at })}</p>`;
}

function counts(reader: Reader, health: Health): Html {
  const { words } = reader;
  const { overdueSince, troubles } = health;
  const figure = (label: string, count: number, tone = '') =>
    html`<div><dt>${label}</dt><dd class="${count === 0 ? 'zero' : tone}">${count.toLocaleString('en')}</dd></div>`;
  return html`<dl class="counts">${(['due', 'running', 'waiting'] as const).map((state) => figure(words(`console.state.${state}`), health[state]))}${figure(words('console.state.failed'), troubles.failed, 'bad')}${figure(words('console.warnings'), troubles.total - troubles.failed, 'warn')}</dl>
${troubles.late > 0 && html`<p class="warn">${words('console.late-count', { count: troubles.late })}</p>`}${overdueSince && html`<p class="muted">${words('console.oldest', { at: showWallTime(overdueSince) })}</p>`}${holdUps(health).map((reason) => html`<p class="bad">${tell(reader, reason)}</p>`)}`;
}
