import type { App } from '../../app.ts';
import { foldName } from '../../calendar/methods.ts';
import { Parameters } from '../../calendar/parameters.ts';
import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { requireRecipients } from '../../platform/addresses/recipients.ts';
import type { Company } from '../../platform/company.ts';
import { type AdapterView, procedureToFillIn } from '../../platform/sql/adapter.ts';
import { identifier } from '../../platform/sql/install-script.ts';
import { cashFlowParameters } from '../../tasks/alerts/cash-flow/parameters.ts';
import { CASH_FLOW_RULE } from '../../tasks/alerts/cash-flow/task.ts';
import { isOn, readRules, ruleFor, type RuleRow } from '../../tasks/alerts/rule.ts';
import {
  dispatcherParameters,
  namedProcedure,
  readRegistrations,
  type Registration,
} from '../../tasks/dispatcher/procedures.ts';
import { reportParameters } from '../../tasks/reports/request.ts';
import { unlessRefused } from '../unless-refused.ts';
import type { Adapter } from './adapter.ts';
import { type Calendar, type TaskEvents, tooManyTasks } from './calendar.ts';
import { outsideDomains } from './domains.ts';
import { check, error, type Finding, together, warning } from './finding.ts';
import { examineEach, examineParameters } from './parameters.ts';
import { reportCheck, type ReportCheckServices, reportsWithoutNext } from './reports.ts';

const viewsByRule = new Map<string, AdapterView>([
  ['TWORK_AUTO_SAFETYSTOCK', 'erp_stock'],
  ['TWORK_AUTO_AR_OVERDUE', 'erp_receivables'],
  ['TWORK_AUTO_CHECK_DUE', 'erp_notes'],
  [foldName(CASH_FLOW_RULE), 'erp_cash_flow'],
]);

/** What is known of a company before its tasks are looked at. */
export interface CompanyFacts {
  app: ReportCheckServices & Pick<App, 'tasks'>;
  company: Company;
  adapter: Adapter;
  calendar: Calendar;
  /** Registered, and not to be found by the app's login. Undefined if the log database did not answer. */
  absentProcedures: string[] | undefined;
  /** The Windows worker then has the old mail queue, and events that `calendar` leaves out. */
  shared: boolean;
}

/** What is learnt as the tasks are looked at. What could not be read is absent. */
interface TaskFacts extends CompanyFacts {
  rules?: RuleRow[];
  registrations?: Registration[];
  usesOldQueue: boolean;
}

/** Would each task that is still to run get as far as its query, and does each rule and report have one? */
export async function examineTasks(known: CompanyFacts): Promise<Finding[]> {
  const { app, company, adapter, calendar, absentProcedures } = known;
  const facts: TaskFacts = { ...known, usesOldQueue: false };
  const unread = await together([
    check('adapter-broken', say('doctor.correct-rules-view'), async () => {
      // If it is broken, the first alert to need it says so.
      if (adapter.has('erp_alert_rules') && (await adapter.view('erp_alert_rules')).length === 0)
        facts.rules = await readRules(app.sql, company);
    }),
    check('procedure', say('doctor.correct-registrations'), async () => {
      if (absentProcedures) facts.registrations = await readRegistrations(app.sql, company);
    }),
  ]);

  const examineReport = reportCheck(app, company);
  const ofEvents = await examineEach(calendar.tasks, async (task) => {
    const findings = await examineParameters(app, company, task, (parameters, declaration) => {
      const split = () => (parameters.get('分送') ? adapter.recipients() : []);
      if (declaration === dispatcherParameters)
        return together([examineProcedure(facts, task, parameters), split()]);
      if (declaration === reportParameters)
        return together([examineReport(parameters, task.預定時間), split()]);
      return declaration === cashFlowParameters ? examineAlert(facts, task, CASH_FLOW_RULE) : [];
    });
    return findings.map((finding) => withProcedures(finding, company));
  });
  if (facts.shared) return together([unread, ofEvents, calendar.complete ? [] : [tooManyTasks]]);
  return together([
    unread,
    ofEvents,
    adapter.oldMail(facts.usesOldQueue),
    calendar.complete ? [...rulesWithoutEvent(facts), ...reportsWithoutNext(calendar)] : [tooManyTasks],
  ]);
}

/** Adds the SQL of the report procedures that a finding names as missing. */
function withProcedures(finding: Finding, { databases }: Company): Finding {
  const names = finding.problem.values?.names;
  if (finding.problem.code !== 'report.not-mapped' || !Array.isArray(names)) return finding;
  const procedures = names.map((name: string) => procedureToFillIn(name.replace('skd.', ''), databases));
  return { ...finding, sql: procedures.join('\nGO\n') };
}

function rulesWithoutEvent({ calendar, rules = [] }: TaskFacts): Finding[] {
  // Matches any word of the event, so that an event with another fault, or another worker's, is not also called missing.
  const named = new Set(
    [...calendar.tasks, ...calendar.foreignTasks].flatMap(
      ({ 執行方法, 參數 }) => foldName(`${執行方法} ${參數}`).match(/[\p{L}\p{N}_]+/gu) ?? [],
    ),
  );
  return rules.flatMap((row) => {
    const name = row.rule_name.trim();
    // Somebody who typed a switch that cannot be read probably meant "on".
    const mayBeOn = unlessRefused(() => isOn(row)) ?? true;
    if (named.has(foldName(name)) || !mayBeOn) return [];
    return warning(
      'rule-without-event',
      say('doctor.rule-without-event', { name }),
      say('doctor.add-rule-event'),
    );
  });
}

async function examineProcedure(facts: TaskFacts, task: TaskEvents, parameters: Parameters) {
  if (!facts.registrations) return [];
  const { name, registered } = namedProcedure(parameters, facts.registrations);
  if (!registered) {
    const fix = say('doctor.register-procedure');
    // The name is a calendar user's text, so only a plain one goes into SQL that a DBA will run.
    const plain = /^(?:dbo\.)?([\p{L}\p{N}_]{1,128})$/iu.exec(name)?.[1] ?? 'YOUR_PROCEDURE';
    const sql = `-- kind is 'findings' if it returns a list for us to mail, or 'self-mailing' if it queues its own mail.
INSERT INTO [${facts.company.databases.log}].skd.proc_param (procedure_name, schema_name, kind)
VALUES (N'${plain}', N'dbo', 'YOUR_KIND');`;
    return [{ ...error('procedure', say('doctor.procedure-unregistered', { name }), fix), sql }];
  }
  if (facts.absentProcedures?.includes(name)) {
    const problem = say('doctor.procedure-absent', { schemaName: registered.schema_name, name });
    const sql = `GRANT EXECUTE ON ${identifier(registered.schema_name)}.${identifier(name)} TO skd_worker;`;
    return [{ ...error('procedure', problem, say('doctor.create-procedure')), sql }];
  }
  if (registered.kind === 'findings') return examineAlert(facts, task, name);
  facts.usesOldQueue ||= registered.uses_old_queue;
  return [];
}

/** The view is examined whatever is wrong with the rule, so that one run shows both. */
async function examineAlert(facts: TaskFacts, task: TaskEvents, name: string): Promise<Finding[]> {
  const ofRule = await examineRule(facts, task, name);
  const view = viewsByRule.get(foldName(name));
  if (!view || ofRule.some(({ code }) => code === 'rule-off')) return ofRule;
  return together([ofRule, facts.adapter.view(view)]);
}

function examineRule({ app, adapter, rules }: TaskFacts, task: TaskEvents, name: string): Promise<Finding[]> {
  const parameters = new Parameters(task.參數);
  const { 副本, 密件副本, 回覆 } =
    name === CASH_FLOW_RULE ? parameters.read(cashFlowParameters) : parameters.read(dispatcherParameters);
  const copies = [副本, 密件副本, 回覆].flatMap((list) => list?.text ?? []);
  return check('rule', say('doctor.correct-rule'), () => {
    if (!rules) return adapter.view('erp_alert_rules');
    const rule = ruleFor(name, rules);
    if (!rule) return [warning('rule-off', say('doctor.rule-off', { name }), say('doctor.switch-rule-on'))];
    if (name === CASH_FLOW_RULE && !rule.threshold)
      throw new Fault('item', say('doctor.no-threshold', { name }));
    return check('recipients', say('doctor.give-address'), () => {
      const field = rule.recipients ? say('doctor.rule-recipients', { name }) : '通知帳號';
      const left = requireRecipients(rule.recipients || task.通知帳號, field).warning;
      return [
        ...(left ? [warning('recipients', left, say('doctor.correct-address'))] : []),
        ...outsideDomains(app.settings.MailGun, [rule.recipients || task.通知帳號, ...copies]),
      ];
    });
  });
}
