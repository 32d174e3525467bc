import type { App } from '../../app.ts';
import type { Message } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { releaseChecksum } from '../../platform/sql/install-script.ts';
import { adapterChecks } from './adapter.ts';
import { readCalendar, type TaskEvents } from './calendar.ts';
import { askDatabase, examineDatabase } from './databases.ts';
import type { Finding } from './finding.ts';
import { examineTasks } from './tasks.ts';

/** What `doctor` would say of a task that is not in the calendar yet. */
export async function examineDraft(app: App, company: Company, task: TaskEvents): Promise<Finding[]> {
  const examine = (role: 'company' | 'log') =>
    examineDatabase(askDatabase(app, company, role), company.databases[role], releaseChecksum());
  const [erp, log, calendar] = await Promise.all([
    examine('company'),
    examine('log'),
    readCalendar(app, company),
  ]);
  if (!erp.results) return erp.findings;
  const findings = await examineTasks({
    app,
    company,
    adapter: adapterChecks(app, company, erp.results),
    calendar: { ...calendar, tasks: [task] },
    absentProcedures: log.results?.[0]?.map(({ procedure_name }) => String(procedure_name)),
    shared: false,
  });
  // Keep only the draft's own findings, without their "Event 0:", since a draft has no number yet.
  return findings.flatMap(({ pkids, problem, ...finding }) =>
    pkids?.includes(task.pkid) ? { ...finding, problem: problem.values?.problem as Message } : [],
  );
}
