import type { App } from '../../app.ts';
import { Parameters } from '../../calendar/parameters.ts';
import { readWorkingDays } from '../../calendar/working-days.ts';
import { Fault } from '../../faults.ts';
import type { Message } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { releaseChecksum } from '../../platform/sql/install-script.ts';
import { toWallTime } from '../../platform/time/wall-time.ts';
import type { TaskRegistry } from '../../tasks/registry.ts';
import { adapterChecks } from '../doctor/adapter.ts';
import { readCalendar, type TaskEvents } from '../doctor/calendar.ts';
import { askDatabase, examineDatabase } from '../doctor/databases.ts';
import { error, type Finding } from '../doctor/finding.ts';
import { PARAMETERS_FIX } from '../doctor/parameters.ts';
import { examineTasks } from '../doctor/tasks.ts';
import { type ComingSeries, scheduleOfRule } from './schedule.ts';

export type DraftEvent = Awaited<ReturnType<typeof draftEvent>>;

const DATES_SHOWN = 8;

/** The columns of an event that asks for `task` with these keys, or only notifies, and what a run would say of them. */
export async function draftEvent(
  app: App,
  company: Company,
  task: TaskRegistry['offered'][number] | undefined,
  values: Record<string, string>,
  通知帳號: string,
) {
  // JSON carries any value exactly, with its separators and full-width letters.
  const 參數 = JSON.stringify(Object.fromEntries(Object.entries(values).filter(([, value]) => value)));
  const now = toWallTime(app.clock.now(), company.timeZone);
  let schedule: ComingSeries | undefined;
  const findings: Finding[] = [];
  try {
    new Parameters(參數).read(task?.parameters ?? {});
    if (values.重複)
      schedule = scheduleOfRule(參數, now, await readWorkingDays(app.sql, company), { count: DATES_SHOWN });
  } catch (cause) {
    if (!(cause instanceof Fault) || cause.kind !== 'item') throw cause;
    findings.push(error('parameters', cause.reason, PARAMETERS_FIX));
  }
  const 預定時間 = schedule?.occurrences.find(({ runs }) => runs)?.at;
  const columns = { 單據別: task?.單據別 ?? '', 執行方法: task?.執行方法 ?? '', 通知帳號, 預定時間, 參數 };
  if (task && findings.length === 0)
    findings.push(
      ...(await examineDraft(app, company, { ...columns, 預定時間: 預定時間 ?? now, pkid: 0, events: 1 })),
    );
  return { columns, findings, schedule };
}

/** What `doctor` would say of a task that is not in the calendar yet. */
async function examineDraft(app: App, company: Company, task: TaskEvents): Promise<Finding[]> {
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
