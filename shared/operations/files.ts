import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '../app.ts';
import { reasonOf } from '../faults.ts';
import { splitAttachments } from '../mail/queue/queued-mail.ts';
import { type Message, say } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import { fileNameOf } from '../platform/storage/files.ts';
import type { WallTime } from '../platform/time/wall-time.ts';
import { readTarget, type Target } from './items.ts';

type Services = Pick<App, 'sql' | 'clock' | 'files'>;

/** An attachment of a queued mail. */
export interface RunFile {
  runId: string | undefined;
  mailPkid: number;
  queuedAt: WallTime;
  /** In the company's Blob storage folder. */
  path: string;
}

export type Download = RunFile & ({ savedAs: string; bytes: number; sha256: string } | { problem: Message });

/** The files of every run that is still on record, the newest first. */
export async function listFiles(app: Services, company: Company, target: Target): Promise<RunFile[]> {
  const { items } = await readTarget(app, company, target);
  return items.toReversed().flatMap(({ lane, pkid, mail }) =>
    lane === 'mail' && mail
      ? splitAttachments(mail.attachments).map((path) => ({
          runId: mail.task_run_id,
          mailPkid: pkid,
          queuedAt: mail.queued_at,
          path,
        }))
      : [],
  );
}

/** Each mail's files get a folder of their own, since two runs may give theirs the same names. */
export async function download(
  { files }: Services,
  company: Company,
  file: RunFile,
  directory: string,
): Promise<Download> {
  try {
    if ((await files.sizeOf(company, file.path)) === undefined)
      return { ...file, problem: say('download.gone') };
    const content = await files.read(company, file.path);
    const folder = join(directory, `${file.queuedAt.slice(0, 10)}-mail-${file.mailPkid}`);
    const savedAs = join(folder, fileNameOf(file.path));
    await mkdir(folder, { recursive: true });
    await writeFile(savedAs, content);
    const sha256 = createHash('sha256').update(content).digest('hex');
    return { ...file, savedAs, bytes: content.length, sha256 };
  } catch (error) {
    return { ...file, problem: reasonOf(error) };
  }
}
