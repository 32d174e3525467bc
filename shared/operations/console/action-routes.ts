import { downloadFile, filesPage } from './actions/files.ts';
import { accept, answerOnce, offerRoutes } from './actions/offer.ts';
import { parameterForm } from './actions/parameter-form.ts';
import { pauseOffer, resumeOffer } from './actions/pause.ts';
import { previewPage, testOffer } from './actions/preview.ts';
import { manyRetries } from './actions/retry.ts';
import { postedRetry, skipOffer } from './actions/target.ts';
import { doctorPage, toolsPage } from './actions/tools.ts';
import { auditPage } from './audit-page.ts';
import { type Route, TARGET } from './route.ts';
import { trailPage } from './trail-page.ts';
import { postSeen } from './troubles.ts';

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
