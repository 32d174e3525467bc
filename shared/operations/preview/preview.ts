import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import MailComposer from 'nodemailer/lib/mail-composer';
import type { App } from '../../app.ts';
import { notificationLetter } from '../../calendar/notify-lane.ts';
import { Parameters } from '../../calendar/parameters.ts';
import { Fault, reasonOf, toMessage } from '../../faults.ts';
import { addressesOf } from '../../mail/mailer.ts';
import { detachPictures, pictureParts, withLogo } from '../../mail/pictures.ts';
import type { QueuedMail } from '../../mail/queue/queued-mail.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Addressees } from '../../platform/addresses/recipients.ts';
import type { Company } from '../../platform/company.ts';
import { contentTypeOf } from '../../platform/storage/files.ts';
import { MINUTE } from '../../platform/time/clock.ts';
import { withDeadline } from '../../platform/time/deadline.ts';
import { between, shift, toWallTime, type WallTime } from '../../platform/time/wall-time.ts';
import { copyFolder } from '../../tasks/split/preview-folder.ts';
import type { TaskInput, TaskPreview } from '../../tasks/task.ts';
import { type EventColumns, isAskedFor, type Item, NotFound, readTarget } from '../items.ts';
import { claimedRow, placeOf, placeOrNone, timeOfRun } from '../series.ts';

export type PreviewServices = Pick<App, 'sql' | 'clock' | 'settings' | 'tasks' | 'mailgun'>;

export type WrittenMail = Addressees & { subject: string; eml: string; html: string; attachments: string[] };

export interface LanePreview extends Pick<Item, 'lane'> {
  /** The time that the previewed run stands for. */
  scheduledAt: WallTime;
  notes: Message[];
  mail?: WrittenMail;
  /** Each person's, under 分送. */
  copies?: (WrittenMail & { name: string })[];
  /** What the run would fail with. */
  problem?: Message;
}

interface Request extends Pick<TaskInput, 'test'> {
  app: PreviewServices;
  company: Company;
  item: Item;
  event: EventColumns;
  scheduledAt: WallTime;
  directory: string;
}

type Draft = Partial<TaskPreview>;

/** Writes into `directory` what the event would send if it were scheduled for `at`. It changes and sends nothing. */
export async function preview(
  app: PreviewServices,
  company: Company,
  pkid: number,
  directory: string,
  at?: WallTime,
) {
  const { subject, requests } = await previewRequests(app, company, pkid, directory, at);
  const previews: LanePreview[] = [];
  for (const request of requests) previews.push(await previewLane(request));
  return { pkid, subject, previews };
}

/** One for each lane that the event asks for. */
export async function previewRequests(
  app: PreviewServices,
  company: Company,
  pkid: number,
  directory: string,
  at?: WallTime,
) {
  const { items } = await readTarget(app, company, { kind: 'event', pkid }, 0);
  const event = items[0]?.event;
  if (!event) throw new NotFound('item', say('preview.deleted', { pkid }));
  const lanes = items.filter(isAskedFor);
  if (lanes.length === 0) throw new Fault('item', say('preview.nothing', { pkid }));

  const now = app.clock.now();
  const requests = lanes.map((item): Request => {
    const own = item.scheduledAt ?? toWallTime(now, company.timeZone);
    const place = at ? undefined : placeOrNone(company, item, own, now);
    const scheduledAt = at ?? (place ? timeOfRun(item, place.current, place.planned) : own);
    return { app, company, item, event, scheduledAt, directory };
  });
  return { subject: event.主旨, requests };
}

export function draftOf(request: Request): Promise<Draft> {
  return request.item.lane === 'notify' ? draftNotification(request) : draftTask(request);
}

/** Whatever fails is the preview's `problem`. */
export async function previewLane(request: Request): Promise<LanePreview> {
  const { app, item, scheduledAt, directory } = request;
  const result: LanePreview = { lane: item.lane, scheduledAt, notes: [] };
  const write = async (mail: QueuedMail, folder: string): Promise<WrittenMail> => {
    const { subject, text, attachments = [] } = mail;
    const { addressees, replyTo, warning } = addressesOf(
      { ...mail, field: item.lane === 'notify' ? '通知帳號' : 'recipients' },
      app.settings.MailGun.AllowedDomains,
    );
    const page = withLogo(mail.html, request.company);
    const { html, pictures } = detachPictures(page);
    if (warning) result.notes.push(warning);
    const name = join(folder, item.lane === 'notify' ? 'notification' : 'task');
    const composer = new MailComposer({
      from: app.settings.MailGun.Sender,
      ...app.mailgun.headersFor(addressees),
      subject,
      text,
      html,
      replyTo,
      attachments: [
        ...attachments.map((path) => ({ path, contentType: contentTypeOf(path) })),
        ...pictureParts(pictures),
      ],
      newline: 'windows',
    });
    await writeFile(`${name}.eml`, composer.compile().createReadStream());
    await writeFile(`${name}.html`, page);
    return { subject, ...addressees, eml: `${name}.eml`, html: `${name}.html`, attachments };
  };

  try {
    await mkdir(directory, { recursive: true });
    const badRule = ruleProblem(request);
    // As in a run, it fails a task, and only ends a notification's series.
    if (badRule && item.lane !== 'notify') return { ...result, problem: badRule };
    if (badRule) result.notes.push(badRule);
    const { note, mail, copies = [] } = await draftOf(request);
    if (note) result.notes.push(toMessage(note));
    if (mail) result.mail = await write(mail, directory);
    for (const [index, copy] of copies.entries()) {
      try {
        const written = await write(copy, await copyFolder(directory, index));
        (result.copies ??= []).push({ name: copy.copyFor ?? '', ...written });
      } catch (error) {
        // A copy to a refused domain stops no other.
        result.notes.push(reasonOf(error));
      }
    }
    return result;
  } catch (error) {
    return { ...result, problem: reasonOf(error) };
  }
}

function ruleProblem({ app, company, item, scheduledAt }: Request): Message | undefined {
  try {
    placeOf(company, item, item.scheduledAt ?? scheduledAt, app.clock.now());
    return undefined;
  } catch (error) {
    return reasonOf(error);
  }
}

async function draftNotification(request: Request): Promise<Draft> {
  const { app, company, item, event, scheduledAt, directory } = request;
  const now = app.clock.now();
  const own = item.scheduledAt ?? scheduledAt;
  const place = placeOrNone(company, item, own, now);
  const 預定時間 = event.預定時間 && shift(event.預定時間, between(own, scheduledAt));
  const run = { ...item, company, startedAt: now };
  const letter = place
    ? notificationLetter(
        { ...run, scheduledAt: own, row: claimedRow(event) },
        { ...place, current: scheduledAt },
      )
    : notificationLetter({ ...run, scheduledAt, row: claimedRow({ ...event, 預定時間 }) });
  const { subject, text, html = '', attachments: files = [] } = await letter.compose();
  for (const { filename, data } of files) await writeFile(join(directory, filename), data);
  const attachments = files.map(({ filename }) => join(directory, filename));
  return { mail: { recipients: letter.recipients, subject, text, html, attachments } };
}

async function draftTask({ app, company, item, event, scheduledAt, directory, test }: Request) {
  const { pkid, subject } = item;
  const parameters = new Parameters(event.參數);
  const task = app.tasks.find(event, parameters);
  const input = { company, pkid, subject, scheduledAt, recipients: event.通知帳號, parameters, test };
  const draft = await withinTaskTimeout(app, async (signal) =>
    task.preview?.({ ...input, signal }, directory),
  );
  return draft ?? { note: say('preview.unsupported') };
}

/** A preview gets as long as a run would. */
export function withinTaskTimeout<Result>(
  { settings }: Pick<App, 'settings'>,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const minutes = settings.Scheduler.TaskTimeoutMinutes;
  const late = () => new Fault('passing', say('preview.too-slow', { minutes }));
  return withDeadline(minutes * MINUTE, late, work);
}
