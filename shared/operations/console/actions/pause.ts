import { html } from '../../../html.ts';
import { pause, unfinished } from '../../actions/pause.ts';
import { applyResume, planResume, repeatChoices, resumeLists } from '../../actions/resume.ts';
import { skipEffect } from '../../actions/skip.ts';
import { companyPath, option } from '../parts.ts';
import { timeIn, type Visit } from '../route.ts';
import { effects, type Offer } from './offer.ts';

export async function pauseOffer(visit: Visit): Promise<Offer> {
  const { app, company, words, user } = visit;
  const [{ paused }, left] = await Promise.all([
    app.store.peek(company, app.clock.now(), 1),
    unfinished(app, company),
  ]);
  return {
    title: words('action.pause'),
    body: html`<p>${words(paused ? 'action.is-paused' : 'action.pause-effect', { company: company.displayName })}</p>${left.length > 0 && html`<h2>${words('cli.pause.unfinished')}</h2>${effects(visit, left, ({ reason }) => reason)}`}`,
    button: !paused && words('action.confirm-pause'),
    seen: 'pause',
    isRecord: ({ state }) => state === 'paused',
    async apply() {
      await pause(app, company, user.name);
    },
    resultPath: () => `${companyPath(company)}/tools`,
  };
}

export async function resumeOffer(visit: Visit): Promise<Offer> {
  const { app, company, words, user, query } = visit;
  const since = timeIn(query, 'since');
  const choice = repeatChoices.find((name) => name === query.get('repeats'));
  const plan = await planResume(app, company, since);
  const { paused, restore, going, stale, repeats } = plan;

  const lists = resumeLists(plan, choice, skipEffect).map(
    ({ heading, items, effect }) =>
      items.length > 0 &&
      html`<h2>${words('action.counted', { heading, count: items.length })}</h2>${effects(visit, items, effect)}`,
  );
  const options = [
    option('', choice, words('action.choose')),
    repeatChoices.map((name) => option(name, choice, words(`cli.resume.repeats-${name}`))),
  ];
  const body = html`${restore && html`<p class="bad">${words('cli.resume.restored', { roles: restore.roles })}</p>`}
<form><label>${words('action.since')} <input class="wide" type="datetime-local" name="since" value="${since?.slice(0, 16)}"></label>${repeats.length > 0 && html`<label>${words('cli.resume.repeats-open')} <select name="repeats">${options}</select></label>`}<button class="plain">${words('action.list')}</button></form>
${lists}
${going.length + repeats.length === 0 && html`<p>${words('cli.resume.nothing')}</p>`}`;
  const stopped = paused || restore !== undefined;
  return {
    title: words('action.resume'),
    body: stopped ? body : html`<p>${words('action.is-running', { company: company.displayName })}</p>`,
    button: stopped && (repeats.length === 0 || choice !== undefined) && words('action.confirm-resume'),
    // More work may fall due meanwhile, as it would if the company were running.
    seen: [
      'resume',
      [stale, repeats].map((items) => items.map(({ lane, pkid, scheduledAt }) => [lane, pkid, scheduledAt])),
    ],
    isRecord: ({ state }) => state === 'resumed',
    async apply() {
      await applyResume(app, company, plan, user, choice);
    },
    resultPath: () => `${companyPath(company)}/tools`,
  };
}
