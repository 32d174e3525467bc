import type { TokenCredential } from '@azure/identity';
import pLimit from 'p-limit';
import type { App } from '../../app.ts';
import type { WatchState } from '../../engine/watch/state.ts';
import { say } from '../../messages/message.ts';
import type { Company, DatabaseRole } from '../../platform/company.ts';
import type { Row } from '../../platform/sql/connection.ts';
import { releaseChecksum } from '../../platform/sql/install-script.ts';
import { isSqlOnly } from '../../settings/settings.ts';
import { readSharing, sharingFindings } from '../sharing/owners.ts';
import { adapterChecks } from './adapter.ts';
import { examineWorkingDays, otherWorker, readCalendar, unusableEvents } from './calendar.ts';
import { askDatabase, examineDatabase, serverFinding, stuckWork } from './databases.ts';
import { check, error, type Finding, together, warning } from './finding.ts';
import { examineBeforeUpgrade } from './parameters.ts';
import { examineServices } from './services.ts';
import { connectionWarnings } from './settings.ts';
import { type CompanyFacts, examineTasks } from './tasks.ts';

export interface Diagnosis {
  /** About what all companies share. */
  findings: Finding[];
  companies: { company: string; findings: Finding[] }[];
}

/** Looks at everything that work depends on. It changes nothing and sends no mail. */
export async function diagnose(
  app: App,
  companies: Company[],
  credential: TokenCredential,
  onCompanyDone: () => void,
): Promise<Diagnosis> {
  const release = releaseChecksum();
  const state = app.stateBlob.load().catch(() => undefined);
  const byCompany = new Map<Company, Finding[]>();

  async function examineServer([first, ...others]: Company[]): Promise<void> {
    if (!first) return;
    // One sign-in decides for all: more could lock the account, or would each wait for a server that is down.
    const answer = askDatabase(app, first, 'company');
    const refusal = await answer.then(() => undefined, serverFinding);
    if (refusal && isSqlOnly(app.settings)) refusal.fix = say('sql-only.correct-connection');
    // No more at once than the pool holds, since a call's time limit also runs while it waits for a connection.
    await pLimit(app.settings.Scheduler.SqlPoolSize).map([first, ...others], async (company) => {
      const ask = (role: DatabaseRole) =>
        company === first && role === 'company' ? answer : askDatabase(app, company, role);
      const findings = refusal ? [refusal] : await examineCompany(app, company, ask, release);
      const fromAzure = refusal ? [] : unreachableFromAzure(company, await state);
      byCompany.set(company, [...findings, ...fromAzure, ...connectionWarnings(company)]);
      onCompanyDone();
    });
  }

  const servers = Map.groupBy(companies, ({ endpoint, login }) =>
    JSON.stringify([endpoint, 'name' in login ? login.name : login.value]),
  );
  const [findings] = await Promise.all([
    examineServices(app, credential),
    Promise.all([...servers.values()].map(examineServer)),
  ]);
  return {
    findings,
    companies: companies.map((company) => ({ company: company.id, findings: byCompany.get(company) ?? [] })),
  };
}

async function examineCompany(
  app: CompanyFacts['app'],
  company: Company,
  ask: (role: DatabaseRole) => Promise<Row[][]>,
  release: string,
): Promise<Finding[]> {
  const examine = (role: DatabaseRole) => examineDatabase(ask(role), company.databases[role], release);
  const [erp, auto, log] = await Promise.all([examine('company'), examine('auto'), examine('log')]);
  const [[control] = [], stuck = []] = auto.results ?? [];
  const paused = Boolean(control?.paused);

  const ofCalendar = check('calendar', say('doctor.correct-calendar'), async () => {
    if (auto.otherRelease) return examineBeforeUpgrade(app, company);
    const mapped = erp.results ?? erp.unfinished;
    if (!mapped) return [];
    const adapter = adapterChecks(app, company, mapped);
    const viewProblems = await adapter.view('erp_calendar');
    if (viewProblems.length > 0 || !erp.results) return adapter.everyView();
    if (!auto.results) return [];
    const [unwritable, calendar, sharing] = await Promise.all([
      adapter.calendarWrites(),
      readCalendar(app, company),
      readSharing(app, company),
    ]);
    const absentProcedures = log.results?.[0]?.map(({ procedure_name }) => String(procedure_name));
    return together([
      unwritable,
      sharing ? sharingFindings(sharing) : otherWorker(calendar, paused),
      unusableEvents(calendar),
      examineWorkingDays(app, company, calendar.tasks),
      examineTasks({ app, company, adapter, calendar, absentProcedures, shared: sharing !== undefined }),
    ]);
  });
  return together([
    erp.findings,
    // An install that stopped in the company database has not come to the other two.
    [...auto.findings, ...log.findings].filter(({ code }) => !(erp.unfinished && code === 'not-installed')),
    paused ? [warning('paused', say('doctor.paused'), say('doctor.resume'))] : [],
    stuckWork(stuck),
    ofCalendar,
  ]);
}

/** This machine reaches SQL Server directly, and the app through a Hybrid Connection. */
function unreachableFromAzure({ id }: Company, state: WatchState | undefined): Finding[] {
  const reason = state?.problems[`${id} unreachable`]?.reason;
  if (reason === undefined) return [];
  const problem = say('doctor.unreachable-from-azure', { reason });
  return [error('unreachable-from-azure', problem, say('doctor.check-hybrid-connection'))];
}
