import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { codesOf, inEnglish } from '../../shared/messages/message.ts';
import { markedAddresses } from '../../shared/platform/addresses/recipients.ts';
import type { Row, Value } from '../../shared/platform/sql/connection.ts';
import { toWallTime, type WallTime } from '../../shared/platform/time/wall-time.ts';
import { CALENDAR } from '../sample/calendar.ts';
import { SANDBOX_ZONE } from '../sandbox.ts';
import { type ReceivedMail, toEml } from '../services/mailgun.ts';
import { pageOf } from '../services/mailgun/mail.ts';
import type { CompanyData } from '../sql/engine.ts';
import type { FailedRun, Runs } from './runs.ts';

interface SavedMail {
  sentAt: WallTime;
  subject: string;
  /** Every recipient, with Cc and Bcc marked as such. The `.eml` names no Bcc, as in a real inbox. */
  to: string[];
  eml: string;
  /** The mail's HTML and its attachments, to open without a mail program. */
  folder: string;
}

export interface DemoResult {
  /** Nothing failed or was deferred. */
  clean: boolean;
  events: Row[];
  /** The pkids of the events that the app did nothing for. */
  leftAlone: number[];
  failed: FailedRun[];
  mails: SavedMail[];
  eventsFile: string;
}

/** The names that a demo writes. Nothing else in the folder is deleted. */
const MAIL_NAME = /^\d{3,}-(\d{8}-\d{4}-)?mail(\.eml)?$/;

const EVENTS_FILE = 'events.json';

/** Copies the data file if the results will replace it, and resolves to the copy. */
export async function keepIfReplaced(dataFile: string, directory: string): Promise<string | undefined> {
  if (relative(dataFile, join(directory, EVENTS_FILE)) !== '') return undefined;
  for (let number = 1; ; number += 1) {
    const copy = join(directory, `events.${number}.json`);
    if (existsSync(copy)) continue;
    await copyFile(dataFile, copy);
    return copy;
  }
}

/** `dated` puts the time of each mail in its file's name. */
export async function saveResults(
  data: CompanyData,
  runs: Runs,
  received: ReceivedMail[],
  directory: string,
  { dated }: { dated: boolean },
): Promise<DemoResult> {
  const events = (await data.rows(CALENDAR)).map((event): Row => {
    const reason = runs.reasonOf(Number(event.pkid));
    const columns = Object.entries(event).map(([column, value]) => [column, asTyped(column, value)] as const);
    return {
      ...Object.fromEntries(columns),
      ...(reason && { reason: inEnglish(reason), code: codesOf(reason)[0] ?? reason.code }),
    };
  });

  for (const folder of [join(directory, 'mail'), join(directory, 'view')]) {
    await mkdir(folder, { recursive: true });
    for (const name of await readdir(folder))
      if (MAIL_NAME.test(name)) await rm(join(folder, name), { recursive: true });
  }
  const mails: SavedMail[] = [];
  const digits = Math.max(3, String(received.length).length);
  for (const mail of received) {
    const sentAt = toWallTime(mail.receivedAt, SANDBOX_ZONE);
    const time = dated ? `${sentAt.slice(0, 16).replace(/[-:]/g, '').replace('T', '-')}-` : '';
    const name = `${String(mails.length + 1).padStart(digits, '0')}-${time}mail`;
    mails.push({ sentAt, ...(await saveMail(mail, directory, name)) });
  }
  const eventsFile = join(directory, EVENTS_FILE);
  await writeFile(eventsFile, `${JSON.stringify(events, null, 2)}\n`);
  const leftAlone = events.map(({ pkid }) => Number(pkid)).filter((pkid) => !runs.has(pkid));
  return { clean: runs.clean, events, leftAlone, failed: runs.failed, mails, eventsFile };
}

function asTyped(column: string, value: Value): Value {
  return column.endsWith('時間') && typeof value === 'string'
    ? value.replace('T', ' ').replace(/(:00\.000|\.\d+)$/, '')
    : value;
}

async function saveMail(mail: ReceivedMail, directory: string, name: string) {
  const eml = join(directory, 'mail', `${name}.eml`);
  const folder = join(directory, 'view', name);
  await mkdir(folder);
  await writeFile(eml, await toEml(mail));
  await writeFile(join(folder, mail.html ? 'mail.html' : 'mail.txt'), pageOf(mail) || mail.text);
  for (const attachment of mail.attachments)
    await writeFile(join(folder, attachment.name), attachment.content);
  return { subject: mail.subject, to: markedAddresses(mail), eml, folder };
}
