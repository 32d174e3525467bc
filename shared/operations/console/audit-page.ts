import { Fault } from '../../faults.ts';
import { html, type HtmlPart } from '../../html.ts';
import { say } from '../../messages/message.ts';
import { showWallTime } from '../../platform/time/wall-time.ts';
import { auditCsv } from '../audit-csv.ts';
import { type AuditFilter, readDays, type RecordedMail, recordPages, searchRecord } from '../audit.ts';
import { recordUse } from '../history.ts';
import { attachment, type Page } from './page.ts';
import { badge, companyPath, facts, notice, shorten, targetPath } from './parts.ts';
import { type Answer, type Visit, wholeNumber } from './route.ts';

const fields = ['recipient', 'report', 'event', 'from', 'to'] as const;

/** An export is held in memory until it has been sent. */
const MEGABYTES = 20;

/** The lasting record, as a page or, with `format`, as a file. */
export async function auditPage(visit: Visit): Promise<Answer> {
  const { app, company, words, query } = visit;
  const path = `${companyPath(company)}/audit`;
  const given = Object.fromEntries(fields.map((name) => [name, query.get(name)?.trim() ?? '']));
  const link = (extra: Record<string, string>) => `${path}?${new URLSearchParams({ ...given, ...extra })}`;
  const inputs = fields.map(
    (name) =>
      html`<label>${words(`audit.filter.${name}`)} <input name="${name}" value="${given[name]}"></label>`,
  );
  const page = (body: HtmlPart): Page => ({
    title: words('audit.title'),
    body: html`<section><form class="audit" action="${path}">${inputs}<button>${words('audit.search')}</button></form><p class="muted">${words('audit.filter-hint')}</p></section>${body}`,
  });

  try {
    const filter = filterOf(given);
    const format = !visit.fromOtherSite && query.get('format');
    if (format === 'csv' || format === 'json') return await exported(visit, filter, format);
    const after = wholeNumber(query.get('after'));
    const { mails, next } = await searchRecord(app, company, filter, { after });
    if (mails.length === 0) return page(notice(say('audit.none'), company.language));
    return page(
      html`<p class="links"><a href="${link({ format: 'csv' })}">${words('audit.export', { format: 'CSV' })}</a><a href="${link({ format: 'json' })}">${words('audit.export', { format: 'JSON' })}</a></p>
${mails.map((mail) => mailSection(visit, mail))}${next !== undefined && html`<p><a href="${link({ after: String(next) })}">${words('action.older-files')}</a></p>`}`,
    );
  } catch (error) {
    if (!(error instanceof Fault) || error.kind !== 'item') throw error;
    return { ...page(notice(error.reason, company.language, true)), status: 400 };
  }
}

function filterOf({ recipient, report, event, from, to }: Record<string, string>): AuditFilter {
  if (event && wholeNumber(event) === undefined)
    throw new Fault('item', say('cli.not-a-number', { typed: event }));
  return {
    recipient: recipient || undefined,
    report: report || undefined,
    event: wholeNumber(event),
    from: from ? readDays(from).first : undefined,
    to: to ? readDays(to).last : undefined,
  };
}

/** Whole or not at all, since a file that was cut short would pass for the whole record. */
async function exported(visit: Visit, filter: AuditFilter, format: 'csv' | 'json') {
  const { app, company, user } = visit;
  const parts: Buffer[] = [];
  let bytes = 0;
  const texts =
    format === 'csv' ? auditCsv(app, [company], filter, company.language) : auditJson(visit, filter);
  for await (const text of texts) {
    parts.push(Buffer.from(text));
    bytes += Buffer.byteLength(text);
    if (bytes > MEGABYTES * 1e6) throw new Fault('item', say('audit.too-large', { megabytes: MEGABYTES }));
  }
  const what = say('action.exported', { operator: user.name, format: format.toUpperCase() });
  await recordUse(app, company, what);
  const type = format === 'csv' ? 'text/csv' : 'application/json';
  return attachment(`audit-${company.id}.${format}`, `${type}; charset=utf-8`, Buffer.concat(parts));
}

/** In the shape of `audit --json`. */
async function* auditJson({ app, company }: Visit, filter: AuditFilter) {
  yield `{"companies":[{"company":${JSON.stringify(company.id)},"mails":[`;
  let separator = '';
  for await (const mails of recordPages(app, company, filter))
    for (const mail of mails) {
      yield `${separator}\n${JSON.stringify(mail)}`;
      separator = ',';
    }
  yield '\n]}]}\n';
}

function mailSection({ company, words }: Visit, mail: RecordedMail): HtmlPart {
  const { event, recipients, files } = mail;
  const name = shorten(mail.name, 120);
  const copies = recipients.map(
    ({ address, header, state, detail }) =>
      html`<div>${address} ${header && html`<small>${words(`audit.header.${header}`)}</small>`} ${badge(state, company)} <small>${shorten(detail ?? '', 200)}</small></div>`,
  );
  const fileLines = files.map(
    ({ name: file, bytes = 0, sha256 }) =>
      html`<div>${sha256 ? words('audit.file-line', { name: file, bytes, sha256 }) : file}</div>`,
  );
  const about = facts({
    [words('audit.column.event')]:
      event !== undefined &&
      html`<a href="${targetPath(company, { kind: 'event', pkid: event })}">#${event}</a>`,
    [words('audit.column.period')]: mail.period,
    [words('audit.column.conditions')]: mail.conditions,
    [words('audit.column.copy')]: mail.copyFor,
    [words('audit.column.recipient')]:
      copies.length > 0 ? copies : html`${words('audit.no-recipients')} ${badge(mail.state, company)}`,
    [words('audit.column.files')]: files.length > 0 && fileLines,
  });
  return html`<section><h2><bdi>${mail.test ? words('send.subject', { subject: name }) : name}</bdi> <small>${showWallTime(mail.at)}</small></h2>
${about}</section>`;
}
