import { z } from 'zod';
import { memoryShares } from '../../engine/memory.ts';
import type { Lane } from '../../engine/model.ts';
import { render, say } from '../../messages/message.ts';
import { FairLimit } from '../../platform/fair-limit.ts';
import type { SqlClient } from '../../platform/sql/client.ts';
import { integer, optional, textOrBlank } from '../../platform/sql/rows.ts';
import { fileNameOf, type Files } from '../../platform/storage/files.ts';
import type { Clock } from '../../platform/time/clock.ts';
import { toWallTime } from '../../platform/time/wall-time.ts';
import { withLateNotice } from '../late-mail.ts';
import type { Mailer } from '../mailer.ts';
import type { MailContent } from '../mailgun.ts';
import { describeStored, withAttachments } from './attachments.ts';
import { memoryForBody, readBody } from './large-body.ts';
import { plainTextOf } from './plain-text.ts';
import { splitAttachments } from './queued-mail.ts';

const mailRow = z.object({
  recipients: textOrBlank,
  reply_to: optional(z.string()),
  html_body: textOrBlank,
  text_body: textOrBlank,
  attachments: textOrBlank,
  due_at: optional(z.string()),
  missed: optional(integer),
  /** The size of a body that was too large to come with the claim. */
  unread_bytes: optional(integer),
});

/** A mail's 18 MB of files are in memory about three times over while it is sent. */
const MAIL_MB = 60;
const LARGE_MAILS_AT_ONCE = Math.floor(memoryShares.attachments / MAIL_MB);

export function mailLane(
  mailer: Mailer,
  sql: SqlClient,
  files: Files,
  clock: Clock,
  concurrency: number,
): Lane {
  const large = new FairLimit(LARGE_MAILS_AT_ONCE);
  return {
    name: 'mail',
    concurrency,
    capsItself: true,
    feeds: 'publish',
    async perform(attempt) {
      const { company, subject } = attempt;
      const { language, timeZone } = company;
      const row = mailRow.parse(attempt.row);
      const { recipients, attachments, due_at: dueAt, missed = 0, unread_bytes = 0 } = row;
      const paths = splitAttachments(attachments);
      let composed = false;
      mailer.recordRecipients(attempt, recipients);
      attempt.record?.({ files: paths.map((path) => ({ name: fileNameOf(path) })) });
      const compose = async (): Promise<MailContent> => {
        const { html_body: html, text_body: text } =
          unread_bytes > 0 ? await readBody(sql, company, attempt.pkid) : row;
        // Mailgun refuses a mail with no body.
        const plainText = text.trim()
          ? text
          : (await plainTextOf(html, language)) || subject || render(say('mail.empty'), language);
        const written = { subject, html, text: plainText };
        const sentAt = toWallTime(clock.now(), timeZone);
        const content = dueAt ? withLateNotice(written, { dueAt, sentAt, missed }, language) : written;
        if (paths.length === 0) return content;
        const attached = await withAttachments(content, paths, { files, company, now: clock.now() });
        attempt.record?.({ files: attached.mailed });
        composed = true;
        return attached.content;
      };
      const letter = { recipients, replyTo: row.reply_to, field: say('mail.recipients-field'), compose };
      const deliver = () => mailer.deliver(attempt, letter);
      const turns = Math.max(paths.length > 0 ? 1 : 0, Math.ceil(memoryForBody(unread_bytes) / MAIL_MB));
      const outcome = await (turns > 0 ? large.run(company.id, deliver, turns) : deliver());
      if (!composed && (outcome.type === 'done' || outcome.type === 'failed'))
        attempt.record?.({ files: await describeStored(paths, files, company) });
      return outcome;
    },
  };
}
