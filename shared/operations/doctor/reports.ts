import pLimit from 'p-limit';
import type { App } from '../../app.ts';
import { Parameters } from '../../calendar/parameters.ts';
import { say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { createAccount } from '../../platform/secrets/account.ts';
import { showWallTime, type WallTime } from '../../platform/time/wall-time.ts';
import type { ReportKey } from '../../tasks/reports/added.ts';
import { findReport } from '../../tasks/reports/customdash.ts';
import { readPassword } from '../../tasks/reports/password.ts';
import { planQuery } from '../../tasks/reports/query.ts';
import { readRequest, reportParameters, type ReportRequest } from '../../tasks/reports/request.ts';
import { unlessRefused } from '../unless-refused.ts';
import { type Calendar, type TaskEvents } from './calendar.ts';
import { outsideDomains } from './domains.ts';
import { check, type Finding, oncePerKey, together, warning } from './finding.ts';
import { PARAMETERS_FIX } from './parameters.ts';
import { publishing } from './services.ts';

export type ReportCheckServices = Pick<App, 'sql' | 'settings' | 'secrets' | 'clock' | 'telemetry'>;

/**
 * Gives the check of one company's scheduled reports, which throws if the 參數 cannot be used.
 * The headless account never signs in here, since a refusal could lock it.
 */
export function reportCheck(app: ReportCheckServices, company: Company) {
  const { secrets, settings, clock, sql } = app;
  // Few at a time, since a call's time limit also runs while it waits for a connection.
  const inTurn = pLimit(2);
  const once = oncePerKey((_key: string, look: () => Promise<Finding[]>) => inTurn(look));
  const find = oncePerKey((key: ReportKey) => {
    const account = createAccount(secrets, { name: settings.ScheduledDeck.LoginSecret }, clock);
    return findReport(sql, company, key, async () => (await account.current()).user);
  });

  function plan(request: ReportRequest): Promise<Finding[]> {
    return check('report-unmapped', say('doctor.map-report'), async () => {
      const { source, layout } = await find(request.configuration);
      return check('report-refused', say('doctor.mend-report'), async () => {
        await planQuery(sql, company, { ...source, ...layout }, request);
      });
    });
  }

  const password = (name: string) =>
    check('report-password', say('doctor.set-secret'), () => readPassword(secrets, name).then(() => []));

  /** A report that cannot be found has a finding of its own, and any page's address shows whether the gate holds. */
  async function gate(key: ReportKey): Promise<Finding[]> {
    const { pkid } = typeof key === 'number' ? { pkid: key } : await find(key).catch(() => ({ pkid: 1 }));
    return publishing(app, company, pkid);
  }

  return async (parameters: Parameters, scheduledAt: WallTime): Promise<Finding[]> => {
    const request = readRequest(parameters, scheduledAt);
    const { configuration, publish, period, conditions, warnings, recipients, envelope, passwordName } =
      request;
    return together([
      [...parameters.warnings(reportParameters), ...warnings].map((text) =>
        warning('parameters', text, PARAMETERS_FIX),
      ),
      once(JSON.stringify([configuration, period, conditions]), () => plan(request)),
      outsideDomains(settings.MailGun, [recipients, envelope.回覆?.text ?? '']),
      passwordName ? once(passwordName, () => password(passwordName)) : [],
      publish ? once(`publish ${configuration}`, () => gate(configuration)) : [],
    ]);
  };
}

export function reportsWithoutNext({ tasks, endedReports }: Calendar): Finding[] {
  const seen = new Set(tasks.map(configurationOf));
  return endedReports.flatMap((report) => {
    const configuration = configurationOf(report);
    if (configuration === undefined || seen.has(configuration)) return [];
    seen.add(configuration);
    const last = { configuration, pkid: report.pkid, time: showWallTime(report.預定時間) };
    return warning(
      'report-without-next',
      say('doctor.report-without-next', last),
      say('doctor.add-next-event'),
    );
  });
}

/** Whatever else is wrong with its 參數, so that a refused event is not also called missing. */
function configurationOf({ 參數 }: TaskEvents): ReportKey | undefined {
  return unlessRefused(() => {
    const parameters = new Parameters(參數);
    return (
      parameters.get('報表') ??
      reportParameters.配置pkid.type.read(parameters.get('配置pkid') ?? '', '配置pkid')
    );
  });
}
