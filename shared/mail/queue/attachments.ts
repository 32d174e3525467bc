import { createHash } from 'node:crypto';
import { withStorageControl } from '../../engine/blame.ts';
import type { MailedFile } from '../../engine/mail-record.ts';
import { Fault } from '../../faults.ts';
import { html } from '../../html.ts';
import { say, wordsIn } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import {
  contentTypeOf,
  fileNameOf,
  type Files,
  LINK_LIFETIME,
  type StoredFile,
} from '../../platform/storage/files.ts';
import { showWallTime, toWallTime } from '../../platform/time/wall-time.ts';
import type { MailContent } from '../mailgun.ts';
import { withNoticeOnTop } from '../notice.ts';
import { colors } from '../page.ts';

/** Mailgun's 25 MB counts the encoded message; the rest is left for headers and the links. */
const ROOM = 24_800_000;
/** Base64, in lines of 76 characters. */
const ENCODED = (4 / 3) * (78 / 76);
/** Quoted-printable, at its worst. */
const ENCODED_TEXT = 3.2;

/** Smallest first, so that as many as possible are attached. */
export function whatFits(files: StoredFile[], bodyBytes: number): Set<StoredFile> {
  let room = ROOM - bodyBytes * ENCODED_TEXT;
  const bySize = files.toSorted((a, b) => a.size - b.size);
  return new Set(bySize.filter(({ size }) => (room -= size * ENCODED + 1000) >= 0));
}

/** For a mail that an unseen attempt sent. A file that cannot be read now is no reason to call that mail failed. */
export function describeStored(paths: string[], files: Files, company: Company): Promise<MailedFile[]> {
  return Promise.all(
    paths.map(async (path) => {
      const name = fileNameOf(path);
      try {
        return await withStorageControl(files, company, async () => {
          const bytes = await files.sizeOf(company, path);
          if (bytes === undefined) return { name };
          return { name, bytes, sha256: await files.sha256Of(company, path) };
        });
      } catch (error) {
        if (error instanceof Fault && error.kind === 'channel') throw error;
        return { name };
      }
    }),
  );
}

/** Attaches what fits under Mailgun's limit, and adds expiring links to the rest. */
export async function withAttachments(
  content: MailContent,
  paths: string[],
  { files, company, now }: { files: Files; company: Company; now: number },
): Promise<{ content: MailContent; mailed: MailedFile[] }> {
  const stored = await Promise.all(
    paths.map(async (path) => {
      const size = await withStorageControl(files, company, () => files.sizeOf(company, path));
      if (size === undefined) throw new Fault('item', say('mail.attachment-missing', { path }));
      return { path, size };
    }),
  );
  const fitting = whatFits(stored, Buffer.byteLength(content.text + (content.html ?? '')));
  const attachments = await Promise.all(
    stored
      .filter((file) => fitting.has(file))
      .map(async ({ path }) => ({
        filename: fileNameOf(path),
        contentType: contentTypeOf(path),
        data: await withStorageControl(files, company, () => files.read(company, path)),
      })),
  );
  const words = wordsIn(company.language);
  const links = await Promise.all(
    stored
      .filter((file) => !fitting.has(file))
      .map(async ({ path, size }) => ({
        label: words('mail.file-size', { name: fileNameOf(path), megabytes: (size / 1e6).toFixed(1) }),
        url: await files.link(company, path),
        name: fileNameOf(path),
        bytes: size,
        sha256: await withStorageControl(files, company, () => files.sha256Of(company, path)),
      })),
  );
  const mailed = [
    ...attachments.map(({ filename, data }) => ({
      name: filename,
      bytes: data.length,
      sha256: createHash('sha256').update(data).digest('hex'),
    })),
    ...links.map(({ name, bytes, sha256 }) => ({ name, bytes, sha256 })),
  ];
  if (links.length === 0) return { content: { ...content, attachments }, mailed };

  const expiry = showWallTime(toWallTime(now + LINK_LIFETIME, company.timeZone));
  const notice = words('mail.files-linked', { expiry });
  const list = links.map(
    ({ label, url }) => html`<br><a href="${url}" style="color:${colors.accent}">${label}</a>`,
  );
  const text = [notice, ...links.map(({ label, url }) => `${label}\n${url}`)].join('\n\n');
  return { content: withNoticeOnTop({ ...content, attachments }, text, [notice, list]), mailed };
}
