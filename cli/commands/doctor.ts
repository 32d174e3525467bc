import { say } from '../../shared/messages/message.ts';
import type { Diagnosis } from '../../shared/operations/doctor/doctor.ts';
import { NAMED_AT_MOST, someOf } from '../../shared/operations/doctor/finding.ts';
import { examineSettings } from '../../shared/operations/doctor/settings.ts';
import { type CommonOptions, companyCommand } from '../options.ts';
import { exitCodes, type Session } from '../session.ts';
import { requireSettings } from '../settings-file.ts';
import { clip, indent } from '../text.ts';

export function doctorCommand(session: Session) {
  return companyCommand(session, 'doctor').action(async (options: CommonOptions) => {
    const diagnosis = await examine(session, options);
    const all = [diagnosis, ...diagnosis.companies].flatMap(({ findings }) => findings);
    const ok = all.every(({ severity }) => severity !== 'error');
    if (!ok) session.exitCode = exitCodes.partial;
    if (options.json) session.printJson({ ok, ...diagnosis });
    else session.print(...lines(session, diagnosis));
  });
}

async function examine(session: Session, options: CommonOptions): Promise<Diagnosis> {
  const { settings, findings } = await examineSettings(requireSettings(options, session.terminal));
  if (!settings) return { findings, companies: [] };

  const { diagnose } = await import('../../shared/operations/doctor/doctor.ts');
  let done = 0;
  const diagnosis = await session.withAppOf(settings, options, (app, companies, { credential }) =>
    session.showingProgress(
      diagnose(app, companies, credential, () => (done += 1)),
      () => session.words('cli.doctor.progress', { done, total: companies.length }),
    ),
  );
  return { ...diagnosis, findings: [...findings, ...diagnosis.findings] };
}

/** Errors first. What several companies have in common is said once. */
function lines({ show, words, sentence }: Session, { findings, companies }: Diagnosis): string[] {
  const all = [
    ...findings.map((finding) => ({ ...finding, company: undefined })),
    ...companies.flatMap(({ company, findings }) => findings.map((finding) => ({ ...finding, company }))),
  ];
  const groups = [...Map.groupBy(all, ({ problem, fix, sql = '' }) => show([problem, fix, sql])).values()];
  const section = (severity: 'error' | 'warning') =>
    groups.flatMap((alike) => {
      const [first] = alike;
      if (first?.severity !== severity) return [];
      const where = someOf(alike.flatMap(({ company }) => company ?? []));
      const heading = `${words(`cli.doctor.${severity}`)} [${first.code}] ${show(where)}`.trimEnd();
      const events = alike.flatMap(({ company, pkids = [] }) =>
        pkids.length > NAMED_AT_MOST ? words('cli.doctor.events', { company: company ?? '', pkids }) : [],
      );
      return [
        [
          heading,
          `  ${clip(show(first.problem), 600)}`,
          ...events,
          words('cli.doctor.fix', { fix: first.fix }),
          ...(first.sql ? ['', ...indent(indent(first.sql.split('\n')))] : []),
          '',
        ],
      ];
    });
  const [errors, warnings] = [section('error'), section('warning')];
  const tally = say('cli.doctor.tally', { errors: errors.length, warnings: warnings.length });
  let checked = sentence('cli.doctor.checked', { count: companies.length, tally });
  if (findings.some(({ code }) => code === 'not-checked')) checked = sentence('sql-only.checked', { tally });
  if (companies.length === 0) checked = sentence('cli.doctor.settings-first', { tally });
  return [...errors.flat(), ...warnings.flat(), checked];
}
