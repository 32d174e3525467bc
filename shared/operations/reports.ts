import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Parameters } from '../calendar/parameters.ts';
import { type Layout, parseLayout } from '../documents/layout.ts';
import { Fault } from '../faults.ts';
import { codesOf, say, wordsIn } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import { toWallTime } from '../platform/time/wall-time.ts';
import { type AddedReport, findAdded, type ReportKey, requireAdded } from '../tasks/reports/added.ts';
import { ReportMaker } from '../tasks/reports/produce.ts';
import { proposeInputs, proposeSections, type ResultShape } from '../tasks/reports/propose.ts';
import {
  planQuery,
  readSignature,
  runQuery,
  showProcedure,
  type SiteProcedure,
} from '../tasks/reports/query.ts';
import { readRequest } from '../tasks/reports/request.ts';
import type { TaskInput, TaskServices } from '../tasks/task.ts';
import { withinTaskTimeout } from './preview/preview.ts';
import { checkReportMove } from './sharing/owners.ts';

/** What is left out stays as it is. A report that has no layout yet gets a proposed one. */
export interface ReportChange {
  name?: string | undefined;
  procedure?: string | undefined;
  number?: number | false | undefined;
  layout?: string | undefined;
  propose?: boolean | undefined;
  /** The parameters that take the period. */
  from?: string | undefined;
  to?: string | undefined;
  /** The 期間 and 條件 of the trial run. */
  period?: string | undefined;
  conditions?: string | undefined;
}

const MOST_NUMBER = 1_000_000_000;
const PART = String.raw`(?:\[([^\]]{1,128})\]|([^\s.[\]]{1,128}))`;
const PROCEDURE = new RegExp(String.raw`^(?:(?:${PART}\.)?${PART}\.)?${PART}$`);

export async function listReports({ sql }: Pick<TaskServices, 'sql'>, company: Company) {
  const [reports] = await sql.call(company, 'REPORT_LIST', {});
  return reports;
}

/** The grant stays, since other work may need it. */
export async function removeReport({ sql }: TaskServices, company: Company, { id }: AddedReport) {
  await sql.call(company, 'REPORT_SAVE', { id });
}

/** Adds a report, or changes the one that `key` names. It is saved only once its preview is in `directory`. */
export async function saveReport(
  app: TaskServices,
  company: Company,
  key: ReportKey | undefined,
  change: ReportChange,
  directory: string,
) {
  await app.sql.call(company, 'REPORT_REQUIRE_DBA', {});
  const reports = await listReports(app, company);
  const old = key === undefined ? undefined : requireAdded(reports, key);
  const name = readName(change.name ?? old?.name ?? '');
  const number = change.number === false ? undefined : (change.number ?? old?.number);
  if (number !== undefined && number > MOST_NUMBER)
    throw new Fault('item', say('report.bad-number', { most: MOST_NUMBER }));
  for (const wanted of number === undefined ? [name] : [name, number]) {
    const other = findAdded(reports, wanted);
    if (other && other !== old)
      throw new Fault('item', say('report.taken', { key: wanted, name: other.name }));
  }
  const { schema_name, procedure_name } =
    old && change.procedure === undefined ? old : readProcedure(change.procedure ?? '', company);
  const site = { schema_name, procedure_name };

  const { layout, files, advice } = await withinTaskTimeout(app, async (signal) => {
    // An event as a calendar user would write it, due now. Its mail is never sent.
    const keys = { 報表: name, 收件人: 'preview@example.com', 期間: change.period, 條件: change.conditions };
    const parameters = new Parameters(JSON.stringify(keys));
    const scheduledAt = toWallTime(app.clock.now(), company.timeZone);
    const input = { company, pkid: 0, subject: name, scheduledAt, recipients: '', parameters, signal };
    const text = change.layout ?? (change.propose ? undefined : old?.layout);
    const chosen = await chooseLayout(app, input, site, text, change);
    return { layout: chosen, ...(await writePreview(app, input, site, chosen, directory)) };
  });

  const saved = { ...site, name, number, layout: JSON.stringify(layout, null, 2) };
  const layoutFile = join(directory, 'layout.json');
  await writeFile(layoutFile, `${saved.layout}\n`);
  if (number !== undefined && number !== old?.number) await checkReportMove(app, company, number);
  await app.sql.call(company, 'REPORT_SAVE', { id: old?.id ?? null, ...saved });
  return { report: saved, layoutFile, files, advice };
}

/** A name must be usable as the value of 報表, and must not be taken for a number. */
function readName(typed: string): string {
  const name = typed.trim();
  if (name.length > 50 || /^\d*$|[=:\p{C}]/u.test(name.normalize('NFKC')))
    throw new Fault('item', say('report.bad-name'));
  return name;
}

function readProcedure(typed: string, { databases }: Company): SiteProcedure {
  const parts = PROCEDURE.exec(typed.trim()) ?? [];
  const [database = databases.company, schema_name = 'dbo', procedure_name] = [1, 3, 5].map(
    (at) => parts[at] ?? parts[at + 1],
  );
  if (!procedure_name || database.toLowerCase() !== databases.company.toLowerCase())
    throw new Fault('item', say('report.bad-procedure', { typed, database: databases.company }));
  return { schema_name, procedure_name };
}

async function chooseLayout(
  { sql }: TaskServices,
  input: TaskInput,
  site: SiteProcedure,
  text: string | undefined,
  { from, to }: ReportChange,
): Promise<Layout> {
  const { company, subject: name } = input;
  const about = { procedure: showProcedure(site), database: company.databases.company };
  const signature = await readSignature(sql, company, site).catch((error: unknown) => {
    // A DBA sees every procedure, so no grant would help.
    const isAbsent = error instanceof Fault && codesOf(error.reason).includes('report.no-procedure');
    throw isAbsent ? new Fault('item', say('report.absent-procedure', about)) : error;
  });
  if (text !== undefined) return { ...parseLayout(text), ...((from ?? to) && { period: { from, to } }) };

  const inputs = proposeInputs(signature, { from, to });
  const request = readRequest(input.parameters, input.scheduledAt);
  const query = await planQuery(sql, company, { ...site, ...inputs }, request);
  const shapes: ResultShape[] = [];
  await runQuery(sql, input, query, {
    columns: (columns) => void shapes.push({ columns, rowCount: 0 }),
    row() {
      const shape = shapes.at(-1);
      if (shape) shape.rowCount += 1;
    },
  });
  if (shapes.length === 0) throw new Fault('item', say('report.no-results', { procedure: about.procedure }));
  const words = wordsIn(company.language);
  const titleOf = (number: number) =>
    shapes.length === 1 ? name : words('report.section-title', { name, number });
  return parseLayout(JSON.stringify({ ...inputs, sections: proposeSections(shapes, titleOf) }));
}

async function writePreview(
  app: TaskServices,
  input: TaskInput,
  site: SiteProcedure,
  layout: Layout,
  directory: string,
) {
  const request = readRequest(input.parameters, input.scheduledAt);
  const query = await planQuery(app.sql, input.company, { ...site, ...layout }, request);
  const files = [join(directory, 'mail.html')];
  const { problems } = await new ReportMaker(app, {
    input,
    request,
    configuration: { pkid: 0, name: input.subject, layout, query },
    password: undefined,
    pauseDeadline: (waiting) => waiting,
    async deliver(draft) {
      await mkdir(directory, { recursive: true });
      await writeFile(join(directory, 'mail.html'), draft.mail.html);
      for (const { path, name } of draft.files) {
        await copyFile(path, join(directory, name));
        files.push(join(directory, name));
      }
    },
  }).make();
  return { files, advice: problems };
}
