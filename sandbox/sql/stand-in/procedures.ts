import { procedures } from '../../../shared/platform/sql/procedures/all.ts';
import { cashFlowByMonth, findingsProcedures, incompleteCashFlows } from './alerts-findings.ts';
import { matchRecipients } from './copies.ts';
import type { Procedures } from './database.ts';
import { dispatch } from './dispatcher.ts';
import { doctorProcedures } from './doctor.ts';
import { mirror } from './mirror.ts';
import { retry } from './operations-retry.ts';
import { searchRecord } from './record.ts';
import { reportProcedures } from './reports.ts';
import { runProcedure } from './translated.ts';

/** A procedure of the catalogue is read from `sql/`, unless it is written out here. */
export const standInProcedures: Procedures = {
  ...Object.fromEntries(Object.keys(procedures).map((name) => [name, runProcedure.bind(null, name)])),
  ...findingsProcedures,
  ...reportProcedures,
  ...doctorProcedures,
  ALERT_CASH_FLOW: cashFlowByMonth,
  ALERT_CASH_FLOW_GAPS: incompleteCashFlows,
  DARB_LOG_SYS_SKD_EXEC: dispatch,
  OPS_RETRY: retry,
  RECIPIENTS_MATCH: matchRecipients,
  RECORD_SEARCH: searchRecord,
  WORK_MIRROR: mirror,
};
