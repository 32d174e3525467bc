import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { asSentence } from '../../documents/display.ts';
import type { SectionLayout } from '../../documents/layout.ts';
import { renderReport, takeRenderTurn } from '../../documents/render/renderer.ts';
import { Spool } from '../../documents/render/spool.ts';
import { logFor } from '../../engine/log.ts';
import { messageOf } from '../../faults.ts';
import { splitAttachments } from '../../mail/queue/queued-mail.ts';
import { type Language, render, say, wordsIn } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import type { Cell, ResultColumn } from '../../platform/sql/value.ts';
import { chunks } from '../../platform/text.ts';
import { DAY } from '../../platform/time/clock.ts';
import { showWallTime, toUtcText } from '../../platform/time/wall-time.ts';
import type { TaskInput, TaskRun, TaskServices } from '../task.ts';
import { declaredType, type FindingColumn, inLanguage } from './findings.ts';
import { type ListedRow, marks } from './from-sql/changes.ts';
import type { ListPart } from './from-sql/list-parts.ts';

/** Every row of an alert whose mail shows only some: a sheet for each part. */
export interface FullList {
  title: string;
  fileName: string;
  columns: FindingColumn[];
  parts: ListPart[];
}

const ROWS_AT_A_TIME = 2000;
/** `ALERT_ATTACHMENTS` looks for this same prefix. */
const FOLDER = 'alerts/';
const folderOfDay = (instant: number) => `${FOLDER}${toUtcText(instant).slice(0, 10)}/`;

/** For the files of one mail, which are kept for as long as it is. A test from `send` has one too. */
export const newMailFolder = (now: number) => `${folderOfDay(now)}${randomUUID()}`;

/** The workbook lasts until `use` has ended. */
export async function withWorkbook(
  { company, scheduledAt, signal }: TaskInput,
  { title, columns, parts }: FullList,
  use: (localFile: string) => Promise<void>,
): Promise<void> {
  const sheets = parts.map((part) => sheet(part.name || title, part, columns, company.language));
  await using spool = await Spool.create({ sections: sheets.map(({ layout }) => layout) });
  for (const { sources, rows, cellsOf } of sheets) {
    spool.beginSection(sources);
    for (const some of chunks(rows, ROWS_AT_A_TIME)) {
      spool.append(some.map(cellsOf));
      // Other mail goes meanwhile.
      await setImmediate();
    }
  }
  const heading = {
    title,
    company: company.displayName,
    logo: company.logo,
    period: '',
    generatedAt: showWallTime(scheduledAt),
    language: company.language,
  };
  const { files } = await renderReport({ heading, spool, formats: ['EXCEL'] }, { signal });
  for (const { path } of files) await use(path);
}

function sheet(
  title: string,
  { rows, totalled, mixture }: ListPart,
  listed: FindingColumn[],
  language: Language,
) {
  const words = wordsIn(language);
  const remarks: [label: string, read: (row: ListedRow) => Cell][] = [
    [words('document.change'), ({ mark }) => (mark ? words(marks[mark].code) : null)],
    [
      words('alert.remark'),
      ({ reason, unjudged }) => (reason ? render(reason, language) : (unjudged ?? null)),
    ],
  ];
  const used = remarks.filter(([, read]) => rows.some(read));
  const all = [...used.map(([label]): FindingColumn => ({ label, role: 'plain', type: 'text' })), ...listed];
  const columns = all.map((column, index) => ({
    name: `column${index}`,
    label: column.label,
    type: declaredType(column),
    total: column.role === 'sum' && totalled,
  }));
  const lacksAmounts = listed.some(({ role }, at) => role === 'sum' && rows.some(({ cells }) => !cells[at]));
  const note = mixture
    ? say('alert.not-totalled', { kinds: mixture.kinds })
    : totalled && lacksAmounts && say('alert.total-omits-blanks');
  // A boolean's cells are words by now.
  const sources = all.map(({ type }, index): ResultColumn => ({
    name: `column${index}`,
    type: type === 'boolean' ? 'text' : type,
  }));
  const layout: SectionLayout = {
    type: 'table',
    title,
    columns,
    subtotal: false,
    currency: false,
    measure: false,
  };
  if (note) layout.note = asSentence(note, language);
  const cellsOf = (row: ListedRow) => [
    ...used.map(([, read]) => read(row)),
    ...row.cells.map((cell, at) => inLanguage(cell, listed[at], language)),
  ];
  return { layout, sources, rows, cellsOf };
}

/** Each attempt has a path of its own, so a worker that was taken over cannot replace its successor's file. */
export async function storeList(
  { files, clock, stopping }: TaskServices,
  run: TaskRun,
  list: FullList,
): Promise<string> {
  const { company, signal } = run;
  const path = `${newMailFolder(clock.now())}/${list.fileName}`;
  using _turn = await run.pauseDeadline(takeRenderTurn(company.id, AbortSignal.any([stopping, signal])));
  await withWorkbook(run, list, (localFile) => files.save(company, path, { localFile }));
  return path;
}

/** Lists go when their mails have been pruned. The alert is queued by now, so a failure is only logged. */
export async function removeExpiredLists(
  { files, sql, clock, settings, telemetry }: Omit<TaskServices, 'secrets' | 'stopping'>,
  company: Company,
): Promise<void> {
  try {
    const oldestKept = folderOfDay(clock.now() - settings.Scheduler.RetentionDays * DAY);
    const expired = (await files.list(company, FOLDER)).filter(
      ({ path }) => path < oldestKept && /^alerts\/[\d-]{10}\/[\da-f-]{36}\//.test(path),
    );
    if (expired.length === 0) return;
    const [queued] = await sql.call(company, 'ALERT_ATTACHMENTS', {});
    const needed = new Set(queued.flatMap(({ attachments }) => splitAttachments(attachments)));
    for (const { path } of expired) if (!needed.has(path)) await files.remove(company, path);
  } catch (error) {
    logFor(telemetry, company, 'WARN', `Old alert attachments were not removed: ${messageOf(error)}`);
  }
}
