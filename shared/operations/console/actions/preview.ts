import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import pLimit from 'p-limit';
import type { App } from '../../../app.ts';
import { Fault, reasonOf } from '../../../faults.ts';
import { html, type HtmlPart } from '../../../html.ts';
import { render, say } from '../../../messages/message.ts';
import { markedAddresses } from '../../../platform/addresses/recipients.ts';
import { createTemporaryFolder, removeTemporaryFolder } from '../../../platform/temporary-folder.ts';
import { showWallTime } from '../../../platform/time/wall-time.ts';
import { sendTest } from '../../actions/send.ts';
import { recordUse } from '../../history.ts';
import { NotFound } from '../../items.ts';
import { type LanePreview, preview, previewRequests } from '../../preview/preview.ts';
import type { Page } from '../page.ts';
import { facts, notice, parentsUpTo, shorten, targetPath } from '../parts.ts';
import { targetIn, timeIn, type Visit } from '../route.ts';
import type { Offer } from './offer.ts';

/** Azure gives up on an HTTP answer after 230 seconds. */
const MINUTES_ALLOWED = 3;
/** Of the mail and of its files, since the page that holds them is built in memory. */
const BYTES_SHOWN = 5_000_000;

const drafts = pLimit(1);

/** One draft at a time, within Azure's limit, so that the console cannot take the memory of scheduled work. */
function drafting<Result>(app: App, draft: (app: App) => Promise<Result>): Promise<Result> {
  if (drafts.activeCount + drafts.pendingCount > 0)
    return Promise.reject(new Fault('item', say('action.busy')));
  const { Scheduler } = app.settings;
  const TaskTimeoutMinutes = Math.min(Scheduler.TaskTimeoutMinutes, MINUTES_ALLOWED);
  return drafts(draft, {
    ...app,
    settings: { ...app.settings, Scheduler: { ...Scheduler, TaskTimeoutMinutes } },
  });
}

export function previewForm(visit: Visit): HtmlPart {
  const { company, words, form } = visit;
  return html`<form method="post" action="${targetPath(company, targetIn(visit))}/preview"><label>${words('action.preview-at')} <input class="wide" type="datetime-local" name="at" value="${form.get('at')}"></label><button class="plain">${words('action.preview')}</button></form>`;
}

/** It is posted, so that no other site can make the app run a report's queries. */
export async function previewPage(visit: Visit): Promise<Page> {
  const { app, company, words, user, form } = visit;
  const target = targetIn(visit);
  const page = (body: HtmlPart): Page => ({
    title: words('action.preview'),
    parents: parentsUpTo(company, target),
    body: html`<p>${words('action.preview-effect')}</p>${previewForm(visit)}${body}`,
  });
  const directory = await createTemporaryFolder();
  try {
    const at = timeIn(form, 'at');
    const { previews } = await drafting(app, (limited) =>
      preview(limited, company, target.pkid, directory, at),
    );
    await recordUse(app, company, say('action.previewed', { operator: user.name, pkid: target.pkid }));
    return { ...page(await Promise.all(previews.map((lane) => laneSection(visit, lane)))), framesMail: true };
  } catch (error) {
    if (error instanceof NotFound) throw error;
    return { ...page(notice(reasonOf(error), company.language, true)), status: 409 };
  } finally {
    await removeTemporaryFolder(directory);
  }
}

async function laneSection(
  visit: Visit,
  { lane, scheduledAt, notes, mail, copies = [], problem }: LanePreview,
) {
  const { company, words } = visit;
  const { language } = company;
  let room = BYTES_SHOWN;
  async function ifItFits(path: string): Promise<Buffer | undefined> {
    const { size } = await stat(path);
    if (size > room) return undefined;
    room -= size;
    return readFile(path);
  }
  const tooLarge = (name: string) => html`<p>${words('action.too-large-to-show', { name })}</p>`;

  const body = mail && (await ifItFits(mail.html));
  const files: HtmlPart[] = [];
  for (const path of mail?.attachments ?? []) {
    const [name, content] = [basename(path), await ifItFits(path)];
    files.push(
      content
        ? html`<p><a download="${name}" href="data:application/octet-stream;base64,${content.toString('base64')}">${name}</a></p>`
        : tooLarge(name),
    );
  }
  const testPath = `${targetPath(company, targetIn(visit))}/test`;
  const people = copies.map(
    (copy) =>
      html`<li><bdi>${copy.name}</bdi> ${markedAddresses(copy).join(', ')} <a href="${testPath}?copy=${encodeURIComponent(copy.name.toWellFormed())}">${words('action.test')}</a></li>`,
  );
  const heading = `${words(`lane.${lane}`)} ${showWallTime(scheduledAt)}`;
  const about = facts({
    [words('console.subject')]: mail?.subject,
    [words('console.recipients')]: mail && markedAddresses(mail).join(', '),
    [words('console.attachments')]: files.length > 0 && files,
  });
  const frame = body
    ? html`<iframe sandbox title="${heading}" srcdoc="${body.toString()}"></iframe>`
    : tooLarge(mail?.subject ?? '');
  return html`<section><h2>${heading}</h2>${problem && notice(problem, language, true)}${notes.map((note) => html`<p>${render(note, language)}</p>`)}
${mail && [about, frame]}
${people.length > 0 && html`<h3>分送</h3><ul>${people}</ul>`}</section>`;
}

/** A test goes to the signed-in account and to no address that is typed, so it cannot carry figures elsewhere. */
export async function testOffer(visit: Visit): Promise<Offer> {
  const { app, company, words, user, query } = visit;
  const { pkid } = targetIn(visit);
  const { address: to } = user;
  if (!to) throw new Fault('item', say('action.no-address'));
  const copy = query.get('copy') || undefined;
  const { subject } = await previewRequests(app, company, pkid, '');
  return {
    title: words('action.test'),
    body: html`<p>${words('action.test-effect', { pkid, subject: shorten(subject, 120), to })}</p>${copy && html`<p>${words('action.test-copy', { copy })}</p>`}`,
    button: words('action.confirm-test'),
    seen: ['test', pkid, to, copy],
    repeatable: true,
    isRecord: ({ state, reason }) =>
      state === 'test' && reason?.values?.pkid === pkid && reason.values.operator === user.name,
    async apply() {
      await drafting(app, (limited) => sendTest(limited, company, { pkid, to, copy }, user));
    },
    resultPath: (entry) => targetPath(company, { kind: 'mail', pkid: entry.pkid }),
  };
}
