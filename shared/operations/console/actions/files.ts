import { html } from '../../../html.ts';
import { say } from '../../../messages/message.ts';
import { contentTypeOf, fileNameOf } from '../../../platform/storage/files.ts';
import { showWallTime } from '../../../platform/time/wall-time.ts';
import { listFiles } from '../../files.ts';
import { recordUse } from '../../history.ts';
import { NotFound } from '../../items.ts';
import { attachment, type Page } from '../page.ts';
import { notice, parentsUpTo, targetPath } from '../parts.ts';
import { type Answer, noSuchPage, targetIn, type Visit, wholeNumber } from '../route.ts';

/** An answer is held in memory until it has been sent. */
const MEGABYTES = 30;
const MAILS_LISTED = 100;

export async function filesPage(visit: Visit): Promise<Page> {
  const { app, company, words, query } = visit;
  const target = targetIn(visit);
  const before = wholeNumber(query.get('before')) ?? Infinity;
  const files = (await listFiles(app, company, target)).filter(({ mailPkid }) => mailPkid < before);
  const mails = [...Map.groupBy(files, ({ mailPkid }) => mailPkid)].sort(([a], [b]) => b - a);
  const sections = mails.slice(0, MAILS_LISTED).map(([pkid, own]) => {
    const path = targetPath(company, { kind: 'mail', pkid });
    return html`<section><h2><a href="${path}">${words('console.mail')} #${pkid}</a> <small>${showWallTime(own[0]?.queuedAt)}</small></h2>
<form method="post" action="${path}/files">${own.map((file, index) => html`<button class="plain" name="file" value="${index}">${fileNameOf(file.path)}</button>`)}</form></section>`;
  });
  const last = mails.length > MAILS_LISTED && mails[MAILS_LISTED - 1]?.[0];
  return {
    title: words('action.files'),
    parents: parentsUpTo(company, target),
    body: html`${sections.length > 0 ? sections : html`<p>${words('action.no-files')}</p>`}${last && html`<p><a href="?before=${last}">${words('action.older-files')}</a></p>`}`,
  };
}

/** The form names a file by its place in the mail, never by a path. */
export async function downloadFile(visit: Visit): Promise<Answer> {
  const { app, company, user, form } = visit;
  const file = (await listFiles(app, company, targetIn(visit)))[wholeNumber(form.get('file')) ?? -1];
  if (!file) throw noSuchPage();
  const size = await app.files.sizeOf(company, file.path);
  if (size === undefined) throw new NotFound('item', say('download.gone'));
  if (size > MEGABYTES * 1e6) {
    const page = await filesPage(visit);
    const reason = say('action.too-large-to-download', { megabytes: MEGABYTES, pkid: file.mailPkid });
    return { ...page, body: [notice(reason, company.language, true), page.body], status: 409 };
  }
  const content = await app.files.read(company, file.path);
  const name = fileNameOf(file.path);
  await recordUse(app, company, say('action.downloaded', { operator: user.name, name, pkid: file.mailPkid }));
  return attachment(name, contentTypeOf(file.path), content);
}
