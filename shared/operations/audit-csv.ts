import type { App } from '../app.ts';
import { BYTE_ORDER_MARK, csvLine } from '../documents/formats/csv.ts';
import { type Language, wordsIn } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import { type AuditFilter, type RecordedMail, recordPages } from './audit.ts';

const columns = [
  'company',
  'number',
  'time',
  'scheduled',
  'event',
  'report',
  'name',
  'period',
  'conditions',
  'copy',
  'test',
  'recipient',
  'header',
  'result',
  'detail',
  'files',
  'bytes',
  'sha256',
] as const;

/** Every match, a line to each recipient of a mail. It comes a page at a time, so any number fits in memory. */
export async function* auditCsv(
  app: Pick<App, 'sql'>,
  companies: Company[],
  filter: AuditFilter,
  language: Language,
): AsyncGenerator<string> {
  const words = wordsIn(language);
  yield BYTE_ORDER_MARK + csvLine(columns.map((column) => words(`audit.column.${column}`)));
  for (const company of companies)
    for await (const mails of recordPages(app, company, filter))
      yield mails.flatMap((mail) => linesOf(mail, company, language)).join('');
}

function linesOf(mail: RecordedMail, company: Company, language: Language): string[] {
  const words = wordsIn(language);
  const ofFiles = (field: 'name' | 'bytes' | 'sha256') =>
    mail.files.length === 1 ? mail.files[0]?.[field] : mail.files.map((file) => file[field]).join('\n');
  return (mail.recipients.length > 0 ? mail.recipients : [undefined]).map((recipient) => {
    const cells = {
      ...mail,
      company: company.id,
      number: mail.id,
      time: { time: mail.at },
      scheduled: { time: mail.scheduledAt },
      copy: mail.copyFor,
      test: mail.test ? 'Y' : '',
      recipient: recipient?.address,
      header: recipient?.header && words(`audit.header.${recipient.header}`),
      result: words(`console.state.${recipient?.state ?? mail.state}`),
      detail: recipient?.detail,
      files: ofFiles('name'),
      bytes: ofFiles('bytes'),
      sha256: ofFiles('sha256'),
    };
    return csvLine(columns.map((column) => cells[column] ?? ''));
  });
}
