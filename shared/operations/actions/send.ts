import { basename } from 'node:path';
import type { App } from '../../app.ts';
import { Fault, toMessage } from '../../faults.ts';
import { withNoticeOnTop } from '../../mail/notice.ts';
import { enqueueParameters } from '../../mail/queue/queued-mail.ts';
import { render, say, wordsIn } from '../../messages/message.ts';
import { everyone, parseRecipients } from '../../platform/addresses/recipients.ts';
import type { Company } from '../../platform/company.ts';
import { reasonParameters } from '../../platform/sql/reasons.ts';
import { onlyRow } from '../../platform/sql/rows.ts';
import { createTemporaryFolder, removeTemporaryFolder } from '../../platform/temporary-folder.ts';
import { toUtcText } from '../../platform/time/wall-time.ts';
import { newMailFolder, removeExpiredLists } from '../../tasks/alerts/attachment.ts';
import { draftOf, type PreviewServices, previewRequests } from '../preview/preview.ts';
import { type Operator, wakeLanes } from './applying.ts';

type Services = PreviewServices & Pick<App, 'files' | 'store' | 'wakeUps' | 'telemetry'>;

/**
 * Queues what the event would send, marked as a test, for one address. It changes neither the event nor suppression.
 * `copy` is a value of the 分送 column, for that person's copy in place of the whole.
 */
export async function sendTest(
  app: Services,
  company: Company,
  { pkid, to, copy }: { pkid: number; to: string; copy?: string },
  operator: Operator,
) {
  const typed = parseRecipients(to);
  const [address, ...others] = everyone(typed);
  if (!address || others.length > 0 || typed.invalid.length > 0)
    throw new Fault('item', say('send.one-address', { typed: to }));

  const directory = await createTemporaryFolder();
  try {
    const { requests } = await previewRequests(app, company, pkid, directory);
    // Of an event that both notifies and runs a task, the task's mail is the one worth trying.
    const request = requests.find(({ item }) => item.lane === 'autopilot') ?? onlyRow(requests);
    const { note, mail: whole, copies } = await draftOf({ ...request, test: { copy } });
    const mail = copy === undefined ? whole : copies?.[0];
    if (!mail && whole && copy !== undefined) throw new Fault('item', say('send.no-copies', { pkid, copy }));
    if (!mail) throw new Fault('item', say('send.no-mail', { pkid, note: note ? toMessage(note) : '' }));

    const folder = newMailFolder(app.clock.now());
    const stored = (localFile: string) => `${folder}/${basename(localFile)}`;
    const { attachments = [] } = mail;
    for (const localFile of attachments) await app.files.save(company, stored(localFile), { localFile });

    const by = { pkid, operator: operator.name };
    const notice = render(say('mail.paragraph', { text: say('send.notice', by) }), company.language);
    const subject = wordsIn(company.language)('send.subject', { subject: mail.subject });
    const content = { subject, html: mail.html, text: mail.text };
    const { html = '', text } = withNoticeOnTop(content, notice, notice);
    // A test is never published, and has no reply address.
    const { publication, reply_to, ...parameters } = enqueueParameters({
      recipients: address,
      subject,
      html,
      text,
      attachments: attachments.map(stored),
      copyFor: mail.copyFor,
      topic: mail.topic,
    });
    const [queued] = await app.sql.call(company, 'OPS_SEND_TEST', {
      ...parameters,
      event_pkid: pkid,
      now: toUtcText(app.clock.now()),
      ...reasonParameters(say('send.recorded', { ...by, address })),
    });
    const delay = await wakeLanes(app, company);
    if (attachments.length > 0) await removeExpiredLists(app, company);
    return { pkid, mail: onlyRow(queued).mail_pkid, address, subject, copy: mail.copyFor, delay };
  } finally {
    await removeTemporaryFolder(directory);
  }
}
