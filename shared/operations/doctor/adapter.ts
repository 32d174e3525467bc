import type { App } from '../../app.ts';
import { reasonOf } from '../../faults.ts';
import { type Message, type MessageValue, say, sentences } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import {
  type AdapterView,
  adapterViewNames,
  adapterViews,
  CALENDAR_TIMES,
  procedureToFillIn,
  viewToFillIn,
} from '../../platform/sql/adapter.ts';
import type { Row } from '../../platform/sql/connection.ts';
import { LOCK_TIMEOUT, SqlFault } from '../../platform/sql/errors.ts';
import { outsideDomainsOfView } from './domains.ts';
import { check, error, type Finding, oncePerKey, secretFinding, together, warning } from './finding.ts';

const FILL_IN = say('doctor.fill-in-sql');

export type Adapter = ReturnType<typeof adapterChecks>;

/** One company's adapter, from the answer of `DOCTOR_COMPANY`. Only what something needs is examined. */
export function adapterChecks(
  { sql, settings }: Pick<App, 'sql' | 'settings'>,
  company: Company,
  [columns = [], procedures = []]: Row[][],
) {
  const columnsOf = Map.groupBy(columns, ({ view_name }) => String(view_name).toLowerCase());
  const has = (view: AdapterView) => columnsOf.has(view);

  const examineView = oncePerKey(async (view: AdapterView): Promise<Finding[]> => {
    const rows = columnsOf.get(view);
    if (!rows) return [unmapped(view, viewToFillIn(view, 'CREATE'))];
    const types = new Map(
      rows.map((row) => [String(row.column_name).toLowerCase(), String(row.data_type).toLowerCase()]),
    );
    const missing = adapterViews[view].filter((name) => !types.has(name));
    const mistyped = view === 'erp_calendar' ? mistypedCalendar(types) : [];
    const problem = sentences(
      missing.length > 0 && say('doctor.columns-missing', { view, missing }),
      mistyped.length > 0 && say('doctor.columns-mistyped', { view, mistyped }),
    );
    if (problem) return [{ ...error('adapter-columns', problem, FILL_IN), sql: viewToFillIn(view, 'ALTER') }];
    return tryCall(say('doctor.view-unreadable', { view }), say('doctor.correct-view'), () =>
      sql.call(company, 'DOCTOR_READ', { view }),
    );
  });

  /** For an event with 分送. Only its query would tell whether the column holds addresses, which need no view. */
  async function examineRecipients(): Promise<Finding[]> {
    if (!has('erp_recipients')) return [perhapsNeeded('erp_recipients', say('split.may-need-view'))];
    const problems = await examineView('erp_recipients');
    if (problems.length > 0) return problems;
    return check('adapter-broken', say('doctor.correct-view'), async () => {
      const [rows] = await sql.call(company, 'DOCTOR_RECIPIENTS', {});
      const lists = rows.map(({ address }) => address);
      return outsideDomainsOfView(settings.MailGun, lists);
    });
  }

  /** For when the calendar cannot say which of them are needed. */
  function everyView(): Promise<Finding[]> {
    return together(
      adapterViewNames.map((view) => {
        if (has(view) || view === 'erp_calendar') return examineView(view);
        return [perhapsNeeded(view, say('doctor.perhaps-needed', { view }))];
      }),
    );
  }

  function calendarWrites(): Promise<Finding[]> {
    const fix = say('doctor.map-calendar-table');
    return sql.call(company, 'DOCTOR_WRITE', {}).then(
      () => [],
      (cause: unknown) => [
        cause instanceof SqlFault && cause.number === LOCK_TIMEOUT
          ? warning('calendar-locked', say('doctor.calendar-locked'), say('doctor.run-again'))
          : (secretFinding(cause) ??
            error('calendar-read-only', say('doctor.calendar-read-only', { reason: reasonOf(cause) }), fix)),
      ],
    );
  }

  /** Unless `needed`, an old queue that cannot be read stops no work, but may hide unsent mail. */
  async function oldMail(needed: boolean): Promise<Finding[]> {
    const name = 'erp_old_mail_take';
    if (!procedures[0]?.takes_old_mail)
      return needed ? [unmapped(name, procedureToFillIn(name, company.databases))] : [];
    let unsent = 0;
    const failure = await tryCall(say('doctor.old-mail-fails'), say('doctor.grant-old-queue'), async () => {
      const [[answer]] = await sql.call(company, 'DOCTOR_OLD_MAIL', {});
      unsent = answer?.unsent ?? 0;
    });
    if (unsent)
      return [warning('old-mail', say('doctor.old-mail', { unsent }), say('doctor.take-over-old-mail'))];
    if (needed) return failure;
    return failure.map(({ problem, fix }) =>
      warning('old-mail', say('doctor.old-mail-uncounted', { problem }), fix),
    );
  }

  let ofRecipients: Promise<Finding[]> | undefined;
  const recipients = () => (ofRecipients ??= examineRecipients());
  return { has, view: examineView, recipients, everyView, calendarWrites, oldMail };
}

async function tryCall(what: Message, fix: Message, call: () => Promise<unknown>): Promise<Finding[]> {
  try {
    await call();
    return [];
  } catch (cause) {
    const problem = say('doctor.about', { subject: what, problem: reasonOf(cause) });
    return [secretFinding(cause) ?? error('adapter-broken', problem, fix)];
  }
}

function unmapped(name: string, sql: string): Finding {
  return { ...error('adapter-unmapped', say('doctor.adapter-unmapped', { name }), FILL_IN), sql };
}

function perhapsNeeded(view: AdapterView, problem: Message): Finding {
  return { ...warning('adapter-unmapped', problem, FILL_IN), sql: viewToFillIn(view, 'CREATE') };
}

function mistypedCalendar(types: Map<string, string>): Message[] {
  const wrong = (name: string, accepted: RegExp, wanted: MessageValue) =>
    !types.has(name) || accepted.test(types.get(name) ?? '')
      ? []
      : say('doctor.column-type', { name, type: types.get(name) ?? '', wanted });
  return [
    wrong('pkid', /int$|^(?:numeric|decimal)$/, say('doctor.integer')),
    ...CALENDAR_TIMES.map((name) => wrong(name, /^(?:small)?datetime2?$/, 'datetime')),
  ].flat();
}
