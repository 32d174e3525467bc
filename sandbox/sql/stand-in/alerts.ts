import { messageOf } from '../../../shared/faults.ts';
import { type ResultSet, SqlError } from '../../services/tds/server.ts';
import { cashFlowByMonth, findingsProcedures, incompleteCashFlows } from './alerts-findings.ts';
import { type Arguments, type Database, prune, select, type StandInPart, wallTime } from './database.ts';
import { enqueue, findRun } from './mail-queue.ts';

/** Amounts are text, which keeps them exact. */
const schema = `
CREATE TABLE sample_alertrule (警示代號 TEXT, 是否啟用 TEXT, 門檻, 警戒線, 收件人 TEXT, 抑制視窗小時 INTEGER);
CREATE TABLE sample_receivable (
  pkid, 客戶代號 TEXT, 客戶名稱 TEXT, 單號 TEXT, 業務員 TEXT, 到期日 TEXT, 未收金額 TEXT);
CREATE TABLE sample_note (
  pkid, 類別 TEXT, 票號 TEXT, 對象 TEXT, 銀行 TEXT, 到期日 TEXT, 票面金額 TEXT, 兌現日 TEXT);
CREATE TABLE sample_stock (料號 TEXT, 品名 TEXT, 倉庫 TEXT, 單位 TEXT, 現有量 TEXT, 安全存量 TEXT);
CREATE TABLE sample_cash_flow (pkid, 類別 TEXT, 日期 TEXT, 金額 TEXT);

CREATE TABLE twork_auto_alertlog (
  pkid INTEGER PRIMARY KEY AUTOINCREMENT, rule_name, audience, scheduled_at, queued_at, fingerprint,
  finding_count INTEGER, findings, event_pkid INTEGER, run_id UNIQUE, mail_pkid INTEGER, copy_for, split_by);
CREATE VIEW alert_mail AS
SELECT a.*, m.status, m.text_body FROM twork_auto_alertlog AS a LEFT JOIN twork_skd_mailqueue AS m ON m.pkid = a.mail_pkid;
CREATE TABLE twork_auto_safetystockhistory (
  pkid INTEGER PRIMARY KEY AUTOINCREMENT, event_pkid INTEGER, run_id, 檢查時間, 料號, 品名, 倉庫, 單位, 現有量, 安全存量);

CREATE TABLE proc_param (
  pkid INTEGER PRIMARY KEY, procedure_name TEXT UNIQUE COLLATE NOCASE, schema_name DEFAULT 'skd', kind,
  uses_old_queue INTEGER DEFAULT 0, title, criterion, default_threshold TEXT, result_table);
INSERT INTO proc_param (procedure_name, kind, title, criterion, default_threshold, result_table) VALUES
  ('TWORK_AUTO_SAFETYSTOCK', 'findings', '低於安全庫存', '現有量低於安全存量的 {threshold}%', '100', 'twork_auto_safetystockhistory'),
  ('TWORK_AUTO_AR_OVERDUE', 'findings', '應收逾期', '應收帳款逾期 {threshold} 天以上', '1', NULL),
  ('TWORK_AUTO_CHECK_DUE', 'findings', '票據到期', '{threshold} 天內到期或已過期，尚未兌現', '7', NULL);
CREATE TABLE log_sys_skd (
  pkid INTEGER PRIMARY KEY AUTOINCREMENT, srvdbid INTEGER, procedure_name, event_pkid INTEGER, run_id, started_at, ended_at,
  status, return_code INTEGER, error_number INTEGER, message);
`;

const SAME_THREAD = 'rule_name = :rule_name AND audience = :audience';

const PRUNING = [
  `twork_auto_alertlog WHERE pkid IN (
     SELECT pkid FROM alert_mail AS a WHERE queued_at < ${wallTime(':before')}
       AND (status = 'F' OR queued_at < ${wallTime("datetime(:before, '-1 year')")} OR EXISTS (
         SELECT 1 FROM alert_mail WHERE rule_name = a.rule_name AND audience = a.audience AND pkid > a.pkid
           AND coalesce(status, 'Y') = 'Y')))`,
  `twork_auto_safetystockhistory WHERE 檢查時間 < ${wallTime(':before')}`,
];

/** `DARB_LOG_SYS_SKD_EXEC`. A site's own procedures are T-SQL, so only a real engine runs those. */
function dispatch(database: Database, given: Arguments): ResultSet[] {
  if (given.preview) return execute(database, given);
  const { srvdbid, procedure: procedure_name } = given;
  const { pkid: event_pkid, now } = JSON.parse(String(given.task)) as Arguments;
  const audit = { srvdbid, procedure_name, event_pkid, started_at: now, ended_at: now };
  try {
    const results = execute(database, given);
    const run = findRun(database, given.task);
    database.insert('log_sys_skd', { ...audit, ...run, status: 'Y', return_code: 0 });
    return results;
  } catch (error) {
    const error_number = error instanceof SqlError ? error.number : null;
    database.insert('log_sys_skd', { ...audit, status: 'F', error_number, message: messageOf(error) });
    throw error;
  }
}

function execute(database: Database, given: Arguments): ResultSet[] {
  const name = String(given.procedure);
  const registered = database
    .all('SELECT procedure_name FROM proc_param')
    .map((row) => String(row.procedure_name));
  if (!registered.includes(name)) {
    throw new SqlError(
      51404,
      `Procedure “${name}” is not registered in “skd.proc_param”. Accepted: “${registered.join(', ')}”`,
    );
  }
  const procedure = findingsProcedures[name];
  if (!procedure) {
    throw new SqlError(
      51405,
      `“${name}” is registered, but it does not exist or this login has no EXECUTE on it.`,
    );
  }
  return procedure(database, given);
}

function record(database: Database, given: Arguments): void {
  const run = findRun(database, given.task);
  if (given.copy_for) run.run_id = run.run_id.slice(0, 18) + String(given.audience).slice(0, 18);
  if (database.one('SELECT 1 FROM twork_auto_alertlog WHERE run_id = :run_id', run)) return;
  database.all(
    `INSERT INTO twork_auto_alertlog
       (rule_name, audience, scheduled_at, queued_at, fingerprint, finding_count, findings, event_pkid, run_id, mail_pkid,
        copy_for, split_by)
     SELECT :rule_name, :audience, :scheduled_at, queued_at, :fingerprint, :finding_count, :findings, event_pkid, :run_id, pkid,
            :copy_for, :split_by
     FROM twork_skd_mailqueue WHERE pkid = :mail_pkid`,
    { ...given, ...run, mail_pkid: enqueue(database, given) },
  );
  database.all(
    `UPDATE twork_auto_alertlog SET findings = NULL
     WHERE ${SAME_THREAD} AND pkid < (SELECT max(pkid) FROM alert_mail WHERE ${SAME_THREAD} AND status = 'Y')`,
    given,
  );
}

export const alertsPart: StandInPart = {
  schema,
  procedures: {
    DARB_LOG_SYS_SKD_EXEC: dispatch,
    PROC_PARAM_LIST: select('SELECT * FROM proc_param ORDER BY pkid'),
    SKD_PRUNE: prune('log_sys_skd WHERE started_at < :before'),

    ...findingsProcedures,
    ALERT_RULES: select(
      `SELECT 警示代號 AS rule_name, 是否啟用 AS enabled, 收件人 AS recipients, 抑制視窗小時 AS window_hours,
              iif(upper(trim(警示代號)) = 'FLOWCAST_BASELINEALERT', 警戒線, 門檻) AS threshold
       FROM sample_alertrule`,
    ),
    ALERT_OF_RUN: select('SELECT mail_pkid FROM twork_auto_alertlog WHERE run_id = :run_id'),
    ALERT_LAST: select(
      `SELECT * FROM alert_mail WHERE ${SAME_THREAD} AND status IS NOT 'F' ORDER BY pkid DESC LIMIT 1`,
    ),
    ALERT_RECORD: record,
    ALERT_ATTACHMENTS: select(
      "SELECT attachments FROM twork_skd_mailqueue WHERE attachments LIKE 'alerts/%'",
    ),
    ALERT_CASH_FLOW: cashFlowByMonth,
    ALERT_CASH_FLOW_GAPS: incompleteCashFlows,
    ALERT_PRUNE: prune(...PRUNING),
  },
};
