import { Fault } from '../../../faults.ts';
import { html, type HtmlPart } from '../../../html.ts';
import { type Language, render, say, wordsIn } from '../../../messages/message.ts';
import { SECOND } from '../../../platform/time/clock.ts';
import { withDeadline } from '../../../platform/time/deadline.ts';
import { diagnose } from '../../doctor/doctor.ts';
import type { Finding } from '../../doctor/finding.ts';
import { settingWarnings } from '../../doctor/settings.ts';
import { recordUse } from '../../history.ts';
import type { Page } from '../page.ts';
import { companyPath, notice } from '../parts.ts';
import type { Visit } from '../route.ts';

/** Azure gives up on an HTTP answer after 230 seconds. */
const SECONDS_ALLOWED = 200;

/** What an operator can do to a whole company. */
export async function toolsPage({ app, company, words }: Visit): Promise<Page> {
  const { language, displayName } = company;
  const path = companyPath(company);
  const { paused } = await app.store.peek(company, app.clock.now(), 1);
  const tool = (name: string, label: string, about: string) =>
    html`<section><h2><a href="${path}/${name}">${label}</a></h2><p>${about}</p></section>`;
  return {
    title: words('action.tools'),
    body: html`${notice(say(paused ? 'action.is-paused' : 'action.is-running', { company: displayName }), language, paused)}
${paused ? tool('resume', words('action.resume'), words('action.about-resume')) : tool('pause', words('action.pause'), words('action.about-pause'))}
${tool('retry', words('action.retry-day'), words('action.about-retry'))}
${tool('parameters', words('form.title'), words('form.about'))}
<section><h2>${words('action.doctor')}</h2><p>${words('action.about-doctor')}</p><form method="post" action="${path}/doctor"><button>${words('action.run-doctor')}</button></form></section>`,
  };
}

export async function doctorPage({ app, company, user, words }: Visit): Promise<Page> {
  const what = say('action.ran-doctor', { operator: user.name });
  // Doctor is needed most when the database is down, and then only the log records it.
  const recording = recordUse(app, company, what).catch(() => {});
  const { findings: shared, companies } = await withDeadline(
    SECONDS_ALLOWED * SECOND,
    () => new Fault('passing', say('action.doctor-too-slow', { seconds: SECONDS_ALLOWED })),
    () => recording.then(() => diagnose(app, [company], app.credential, () => {})),
  );
  // What all companies share may name any of them.
  const seesAll = user.operates.length === app.settings.companies.length;
  const findings = [
    ...(seesAll ? [...settingWarnings(app.settings), ...shared] : []),
    ...companies.flatMap((own) => own.findings),
  ];
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const tally = say('cli.doctor.tally', { errors, warnings: findings.length - errors });
  return {
    title: words('action.doctor'),
    body: html`${notice(tally, company.language, errors > 0)}${!seesAll && html`<p>${words('action.own-company-only')}</p>`}${findingSections(findings, company.language)}`,
  };
}

/** Errors first. */
export function findingSections(findings: Finding[], language: Language): HtmlPart {
  const words = wordsIn(language);
  return findings
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .map(
      ({ severity, problem, fix, sql }) =>
        html`<section><p><span class="badge ${severity === 'error' ? 'bad' : 'warn'}">${words(`cli.doctor.${severity}`)}</span> ${render(problem, language)}</p><p>${words('cli.doctor.fix', { fix })}</p>${sql && html`<pre>${sql}</pre>`}</section>`,
    );
}
