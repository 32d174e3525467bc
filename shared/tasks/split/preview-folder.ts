import { copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { QueuedMail } from '../../mail/queue/queued-mail.ts';

/** Where a preview keeps the copy at this place in its list. Numbered, since two names may give one file name. */
export async function copyFolder(directory: string, index: number): Promise<string> {
  const folder = join(directory, 'copies', String(index + 1).padStart(3, '0'));
  await mkdir(folder, { recursive: true });
  return folder;
}

/** Gathers the mails of a preview, and copies their files to where they outlast the run. */
export function previewKeeper(directory: string) {
  const kept: { mail?: QueuedMail; copies: QueuedMail[] } = { copies: [] };
  async function keep(mail: QueuedMail, files: { path: string; name: string }[]): Promise<void> {
    if (files.length > 0) {
      const folder = mail.copyFor ? await copyFolder(directory, kept.copies.length) : directory;
      for (const { path, name } of files) await copyFile(path, join(folder, name));
      mail.attachments = files.map(({ name }) => join(folder, name));
    }
    if (mail.copyFor) kept.copies.push(mail);
    else kept.mail = mail;
  }
  return { kept, keep };
}
