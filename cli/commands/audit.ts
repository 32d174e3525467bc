import { createReadStream } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Option } from 'commander';
import {
  type AuditFilter,
  fileVerdict,
  identifyFile,
  readDays,
  readRecord,
  type RecordedMail,
  searchRecord,
} from '../../shared/operations/audit.ts';
import { showWallTime } from '../../shared/platform/time/wall-time.ts';
import { type CommonOptions, companyCommand, wholeNumber } from '../options.ts';
import type { Session } from '../session.ts';
import { clip, indent, table } from '../text.ts';

interface AuditOptions
  extends CommonOptions, Pick<AuditFilter, 'recipient' | 'report' | 'event' | 'from' | 'to'> {
  file?: string;
  after?: number;
  csv?: string | true;
}

export function auditCommand(session: Session) {
  const { words, sentence } = session;
  return companyCommand(session, 'audit')
    .option('--recipient <address>', words('cli.option.audit-recipient'))
    .option('--report <name>', words('cli.option.audit-report'))
    .option('--event <pkid>', words('cli.option.audit-event'), wholeNumber)
    .option('--from <day>', words('cli.option.audit-from'), (typed) => readDays(typed).first)
    .option('--to <day>', words('cli.option.audit-to'), (typed) => readDays(typed).last)
    .option('--file <file>', words('cli.option.audit-file'))
    .addOption(
      new Option('--after <record>', words('cli.option.audit-after'))
        .argParser(wholeNumber)
        .conflicts(['file', 'csv']),
    )
    .addOption(new Option('--csv [file]', words('cli.option.audit-csv')).conflicts('json'))
    .action(async (options: AuditOptions) => {
      const { file: path, after, csv } = options;
      const file =
        path === undefined ? undefined : await identifyFile(basename(path), createReadStream(path));
      const filter = { ...options, file };
      // Each company numbers its own records, so a page belongs to one.
      const scope = after === undefined ? options : { ...options, all: false };
      await session.withApp(scope, async (app, companies) => {
        if (csv) {
          const { auditCsv } = await import('../../shared/operations/audit-csv.ts');
          const text = auditCsv(app, companies, filter, session.language);
          if (csv !== true) return saveWhole(csv, text);
          for await (const part of text) session.terminal.out(part);
        } else if (file) {
          const outcomes = await session.each(companies, async (company) => {
            const mails = await readRecord(app, company, filter);
            return { ...file, verdict: fileVerdict(mails, file), mails };
          });
          const sent = outcomes.some((outcome) => 'result' in outcome && outcome.result.verdict === 'sent');
          session.report(options, outcomes, {
            lines: ({ verdict, mails }) => [sentence(`audit.file.${verdict}`), ...mailLines(session, mails)],
            ok: () => sent,
          });
        } else {
          const pages = await session.each(companies, (company) =>
            searchRecord(app, company, filter, { after }),
          );
          session.report(options, pages, {
            lines: ({ mails, next }, { id }) => [
              ...(mails.length > 0 ? mailLines(session, mails) : [sentence('audit.none')]),
              ...(next === undefined ? [] : [sentence('audit.more', { company: id, after: next })]),
            ],
          });
        }
      });
    });
}

/** A file that was cut short would pass for the whole record. */
async function saveWhole(path: string, text: AsyncIterable<string>): Promise<void> {
  const partial = `${path}.${process.pid}.part`;
  try {
    await writeFile(partial, text);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

function mailLines({ words }: Session, mails: RecordedMail[]): string[] {
  if (mails.length === 0) return [];
  const headings = (['time', 'event', 'name', 'recipient', 'header', 'result'] as const).map((column) =>
    words(`audit.column.${column}`),
  );
  const blocks = mails.map((mail) => {
    const name = clip(mail.name, 40);
    const about = [
      showWallTime(mail.at),
      mail.event ?? '',
      mail.test ? words('send.subject', { subject: name }) : name,
    ];
    const copies = mail.recipients.map(({ address, header, state, detail = '' }) => [
      address,
      header ? words(`audit.header.${header}`) : '',
      `${words(`console.state.${state}`)} ${clip(detail, 80)}`,
    ]);
    if (copies.length === 0)
      copies.push([words('audit.no-recipients'), '', words(`console.state.${mail.state}`)]);
    const labelled = (column: 'period' | 'conditions' | 'copy' | 'files', text: string | undefined) =>
      text ? words('cli.labelled', { label: words(`audit.column.${column}`), text }) : [];
    const notes = [
      labelled('period', mail.period),
      labelled('conditions', mail.conditions),
      labelled('copy', mail.copyFor),
      ...mail.files.map(({ name, bytes = 0, sha256 }) =>
        labelled('files', sha256 ? words('audit.file-line', { name, bytes, sha256 }) : name),
      ),
    ].flat();
    return { rows: copies.map((copy, index) => [...(index === 0 ? about : ['', '', '']), ...copy]), notes };
  });
  const lines = table([headings, ...blocks.flatMap(({ rows }) => rows)]);
  return [
    ...lines.splice(0, 1),
    ...blocks.flatMap(({ rows, notes }) => [...lines.splice(0, rows.length), ...indent(notes)]),
  ];
}
