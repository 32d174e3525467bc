import type { HttpRequest, HttpResponseInit } from '@azure/functions';
import type { App } from '../../app.ts';
import { messageOf, reasonOf } from '../../faults.ts';
import { type Language, type Message, render, say, wordsIn } from '../../messages/message.ts';
import { findCompany } from '../../settings/companies.ts';
import { NotFound } from '../items.ts';
import { isFromOwnPage, mayAct, type User, userOf, visitorOf, withinCompany } from './access.ts';
import { downloadFile, filesPage } from './actions/files.ts';
import { accept, answerOnce, offerRoutes } from './actions/offer.ts';
import { parameterForm } from './actions/parameter-form.ts';
import { pauseOffer, resumeOffer } from './actions/pause.ts';
import { previewPage, testOffer } from './actions/preview.ts';
import { manyRetries } from './actions/retry.ts';
import { postedRetry, skipOffer } from './actions/target.ts';
import { doctorPage, toolsPage } from './actions/tools.ts';
import { agendaPage } from './agenda-page.ts';
import { auditPage } from './audit-page.ts';
import { companyPage, overviewPage } from './company-pages.ts';
import { fitFor } from './hide-figures.ts';
import { historyPage } from './history-page.ts';
import { type Page, redirect, respond } from './page.ts';
import { companyPath, homeLink, notice, parentsWithin } from './parts.ts';
import { type Answer, noSuchPage, type Route, TARGET } from './route.ts';
import { searchPage } from './search-page.ts';
import { trailPage } from './trail-page.ts';
import { postSeen } from './troubles.ts';

const refusal = (status: 401 | 403 | 404 | 503, reason: Message, language: Language): Page => ({
  status,
  title: wordsIn(language)(`console.${status}`),
  parents: [homeLink(language)],
  body: notice(reason, language, true),
});

/** Answers a request under `/console`, for those who have one of its roles and nobody else. */
export async function serveConsole(app: App, role: string, request: HttpRequest): Promise<HttpResponseInit> {
  const language = app.settings.Scheduler.Language;
  const visitor = visitorOf(request);
  if (!visitor) return respond(refusal(401, say('console.sign-in'), language), language);
  const show = (page: Page) => respond(page, language, visitor.name);
  const user = userOf(visitor, app.settings);
  if (!user) return show(refusal(403, say('console.no-role', { role }), language));
  if (request.method !== 'GET' && !isFromOwnPage(request))
    return show(refusal(403, say('console.other-site'), language));

  return app.telemetry.operation('console', undefined, async () => {
    try {
      const answer = await route(app, request, user);
      if (typeof answer === 'string') return redirect(answer);
      return 'response' in answer ? answer.response : show(answer);
    } catch (error) {
      if (error instanceof NotFound) return show(refusal(404, error.reason, language));
      app.telemetry.log('WARN', `The console could not answer: ${messageOf(error)}`);
      return show(refusal(503, fitFor(user, reasonOf(error)), language));
    }
  });
}

const viewerRoutes: Route[] = [
  { method: 'GET', path: '', tab: 'console.status', answer: companyPage },
  { method: 'GET', path: '/agenda', tab: 'console.agenda', answer: agendaPage },
  { method: 'GET', path: '/search', tab: 'console.search', answer: searchPage },
  { method: 'GET', path: '/history', tab: 'console.history', answer: historyPage },
  { method: 'GET', path: TARGET, answer: (visit) => trailPage(visit) },
];

const EVENT = '/:kind(event)/:pkid';

/** What only an operator may use. */
export const actionRoutes: Route[] = [
  // The record names files and conditions, which a viewer does not see.
  { method: 'GET', path: '/audit', tab: 'audit.title', answer: auditPage },
  { method: 'GET', path: '/tools', tab: 'action.tools', answer: toolsPage },
  { method: 'POST', path: '/seen', answer: postSeen },
  { method: 'POST', path: `${TARGET}/seen`, answer: postSeen },
  { method: 'POST', path: TARGET, answer: (visit) => accept(visit, postedRetry, trailPage) },
  ...offerRoutes('/retry', manyRetries),
  ...offerRoutes('/pause', pauseOffer),
  ...offerRoutes('/resume', resumeOffer),
  ...offerRoutes(`${EVENT}/skip`, skipOffer),
  ...offerRoutes(`${EVENT}/test`, testOffer),
  { method: 'POST', path: `${EVENT}/preview`, answer: (visit) => answerOnce(visit, 'preview', previewPage) },
  { method: 'GET', path: `${TARGET}/files`, answer: filesPage },
  { method: 'POST', path: '/:kind(mail)/:pkid/files', answer: downloadFile },
  { method: 'POST', path: '/doctor', answer: (visit) => answerOnce(visit, 'doctor', doctorPage) },
  { method: 'GET', path: '/parameters', answer: parameterForm },
  { method: 'POST', path: '/parameters', answer: parameterForm },
];

/** Every page of a company, in the order of the navigation. What is not here is not served. */
const routes = [...viewerRoutes, ...actionRoutes].map((entry) => ({
  ...entry,
  forViewers: viewerRoutes.includes(entry),
  pattern: new URLPattern({ pathname: `/company${entry.path}` }),
}));

async function route(app: App, request: HttpRequest, signedIn: User): Promise<Answer> {
  const { method, query } = request;
  const [name, ...rest] = (request.params.path ?? '').split('/').filter(Boolean);
  if (name === undefined) return overviewPage(app, signedIn);
  // A company that the user may not see looks like one that does not exist.
  const company = findCompany(signedIn.companies, name);
  const address = { pathname: ['/company', ...rest].join('/') };
  const found = routes.find((entry) => entry.method === method && entry.pattern.test(address));
  if (!company || !found) throw noSuchPage();
  const user = withinCompany(signedIn, company);
  const usable = routes.filter(({ forViewers }) => forViewers || mayAct(user));
  if (!usable.includes(found)) return refusal(403, say('console.operators-only'), company.language);

  const params = found.pattern.exec(address)?.pathname.groups ?? {};
  const form = new URLSearchParams(method === 'POST' ? await request.text() : '');
  const fromOtherSite = /^(cross|same)-site$/.test(request.headers.get('sec-fetch-site') ?? '');
  const words = wordsIn(company.language);
  const answer = await found.answer({ app, user, company, words, params, query, form, fromOtherSite });
  if (typeof answer === 'string' || 'response' in answer) return answer;
  const tabs = usable.flatMap(({ tab, path }) =>
    tab
      ? {
          label: render({ code: tab }, company.language),
          href: companyPath(company) + path,
          current: path === found.path,
        }
      : [],
  );
  return { parents: parentsWithin(company), ...answer, tabs };
}
