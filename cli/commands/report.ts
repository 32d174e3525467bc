import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { App } from '../../shared/app.ts';
import { parseLayout } from '../../shared/documents/layout.ts';
import type { ReportChange } from '../../shared/operations/reports.ts';
import type { Company } from '../../shared/platform/company.ts';
import { readTextFile } from '../../shared/settings/json-file.ts';
import { type AddedReport, type ReportKey, requireAdded } from '../../shared/tasks/reports/added.ts';
import { safeSegment } from '../../shared/tasks/reports/names.ts';
import { showProcedure } from '../../shared/tasks/reports/query.ts';
import { type ChangeOptions, companyCommand, reportKey, wholeNumber } from '../options.ts';
import type { Session } from '../session.ts';
import { indent } from '../text.ts';

type ReportOptions = ChangeOptions & ReportChange & { out?: string };
type ShownReport = Omit<AddedReport, 'id'>;

const operations = () => import('../../shared/operations/reports.ts');

export function reportCommand(session: Session) {
  const { words } = session;
  const ofOne = (name: 'show' | 'edit' | 'remove') =>
    companyCommand(session, name, 'one').argument('<report>', words('cli.option.report-key'), reportKey);
  const saving = (command: Command) =>
    command
      .option('--admin <user>', words('cli.option.admin'))
      .option('--number <pkid>', words('cli.option.report-number'), wholeNumber)
      .option('--layout <file>', words('cli.option.report-layout'))
      .option('--from <parameter>', words('cli.option.report-from'))
      .option('--to <parameter>', words('cli.option.report-to'))
      .option('--period <period>', words('cli.option.report-period'))
      .option('--conditions <values>', words('cli.option.report-conditions'))
      .option('--out <folder>', words('cli.option.report-out'));

  const commands = [
    saving(companyCommand(session, 'add', 'one'))
      .argument('<name>', words('cli.option.report-name'))
      .argument('<procedure>', words('cli.option.report-procedure'))
      .action((name: string, procedure: string, options: ReportOptions) =>
        save(session, undefined, { ...options, name, procedure }),
      ),
    companyCommand(session, 'list').action((options: ReportOptions) => list(session, options)),
    ofOne('show')
      .option('--out <file>', words('cli.option.report-layout-out'))
      .action((key: ReportKey, options: ReportOptions) => show(session, key, options)),
    saving(ofOne('edit'))
      .option('--no-number', words('cli.option.report-no-number'))
      .option('--name <name>', words('cli.option.report-name'))
      .option('--procedure <procedure>', words('cli.option.report-procedure'))
      .addOption(new Option('--propose', words('cli.option.report-propose')).conflicts('layout'))
      .action((key: ReportKey, options: ReportOptions) => save(session, key, options)),
    ofOne('remove')
      .option('--admin <user>', words('cli.option.admin'))
      .option('-y, --yes', words('cli.option.yes'))
      .action((key: ReportKey, options: ReportOptions) => remove(session, key, options)),
  ];
  const report = new Command('report').description(words('cli.command.report'));
  for (const command of commands) report.addCommand(command);
  return report;
}

function titleLine({ words }: Session, report: ShownReport): string {
  const { name, number } = report;
  const procedure = showProcedure(report);
  return number === undefined
    ? words('cli.report.line', { name, procedure })
    : words('cli.report.numbered', { name, procedure, number });
}

function usageLines({ words }: Session, { name, layout }: ShownReport): string[] {
  const { period, conditions = [] } = parseLayout(layout);
  const parameters = Object.values(period ?? {}).flatMap((each) => each?.replace(/^@?/, '@') ?? []);
  const needed = conditions.filter((each) => each.required && !each.default).map((each) => [each.name, '…']);
  const example = {
    報表: name,
    收件人: '…',
    條件: needed.length > 0 ? Object.fromEntries(needed) : undefined,
  };
  return [
    parameters.length > 0 ? words('cli.report.period', { parameters }) : words('cli.report.no-period'),
    ...(conditions.length > 0
      ? [words('cli.report.conditions', { names: conditions.map((each) => each.name) })]
      : []),
    words('cli.report.how-to-schedule', { parameters: JSON.stringify(example) }),
  ];
}

async function save(session: Session, key: ReportKey | undefined, options: ReportOptions): Promise<void> {
  const { words } = session;
  const layout = options.layout === undefined ? undefined : await readTextFile(options.layout);
  const { saveReport } = await operations();
  await session.reportEach(options, {
    work(app, company) {
      const folder = options.out ?? `out/report/${company.id}-${safeSegment(String(options.name ?? key))}`;
      return saveReport(app, company, key, { ...options, layout }, resolve(folder));
    },
    lines: ({ report, layoutFile, files, advice }) => [
      titleLine(session, report),
      words('cli.report.saved', { procedure: showProcedure(report) }),
      ...indent(files),
      ...(advice ? [session.show(advice)] : []),
      ...usageLines(session, report),
      words('cli.report.how-to-edit', { file: layoutFile }),
    ],
  });
}

async function list(session: Session, options: ReportOptions): Promise<void> {
  const { listReports } = await operations();
  await session.reportEach(options, {
    work: async (app, company) => ({ reports: await listReports(app, company) }),
    lines: ({ reports }) =>
      reports.length > 0
        ? reports.map((report) => titleLine(session, report))
        : [session.words('cli.report.none')],
  });
}

async function readOne(app: App, company: Company, key: ReportKey) {
  const { listReports } = await operations();
  return { report: requireAdded(await listReports(app, company), key) };
}

function show(session: Session, key: ReportKey, options: ReportOptions): Promise<void> {
  const { out } = options;
  return session.reportEach(options, {
    async work(app, company) {
      const { report } = await readOne(app, company, key);
      if (out) await writeFile(out, `${report.layout}\n`);
      return { report };
    },
    lines: ({ report }) => [
      titleLine(session, report),
      ...usageLines(session, report),
      ...(out ? [session.words('cli.wrote', { out })] : report.layout.split('\n')),
    ],
  });
}

async function remove(session: Session, key: ReportKey, options: ReportOptions): Promise<void> {
  const { words } = session;
  const { removeReport } = await operations();
  await session.change(options, {
    plan: (app, company) => readOne(app, company, key),
    planView: { lines: ({ report }) => [titleLine(session, report)] },
    question: () => words('cli.report.ask-remove'),
    async apply(app, company) {
      const { report } = await readOne(app, company, key);
      await removeReport(app, company, report);
      return { report };
    },
    view: {
      lines: ({ report }) => [
        words('cli.report.removed', { name: report.name, procedure: showProcedure(report) }),
      ],
    },
  });
}
