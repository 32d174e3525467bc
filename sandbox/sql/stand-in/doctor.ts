import { adapterViews } from '../../../shared/platform/sql/adapter.ts';
import { releaseChecksum } from '../../../shared/platform/sql/install-script.ts';
import { SqlError } from '../../services/tds/server.ts';
import { findingsProcedures } from './alerts-findings.ts';
import { dueSql, plusSeconds, select, type StandInPart, wallTime } from './database.ts';
import { unusable } from './unusable.ts';

const columns = Object.entries(adapterViews).flatMap(([view_name, names]) =>
  names.map((column_name) => ({
    view_name,
    column_name,
    data_type: column_name === 'pkid' ? 'int' : column_name.endsWith('時間') ? 'datetime' : 'nvarchar',
  })),
);

const RELEASE = "SELECT checksum FROM installed_script WHERE name = 'release'";

const TASKS = `SELECT min(pkid) AS pkid, count(*) AS events, 單據別, 執行方法, 參數, 通知帳號, min(預定時間) AS 預定時間
  FROM sample_calendar AS e, (SELECT '' AS foreign_methods) AS c WHERE ${dueSql('due', 'autopilot')}
  GROUP BY 3, 4, 5, 6 ORDER BY 7, 1 LIMIT :max`;

const REPORTS = `SELECT max(pkid) AS pkid, count(*) AS events, 單據別, 執行方法, 參數, '' AS 通知帳號, max(預定時間) AS 預定時間
  FROM sample_calendar
  WHERE 已完成 IN ('Y', 'F') AND 是否自動執行 = 'Y' AND 預定時間 >= :reports_since AND upper(trim(執行方法)) = 'SCHEDULEDDECK'
  GROUP BY 3, 4, 5 ORDER BY 7 DESC LIMIT :max`;

const SINCE = `SELECT max(:signs_since, coalesce(max(scheduled_at), '')) AS since FROM work_history, control
  WHERE pkid = 0 AND lane = 'company' AND state = 'resumed' AND NOT paused`;

const DAY_BEFORE = plusSeconds(':since', '-86400');
const SIGNS = `SELECT * FROM (
    SELECT pkid, 單據別, 執行方法, iif(已通知 = 'Y', coalesce(執行開始時間, 通知時間), 執行開始時間) AS marked_at
    FROM sample_calendar
    WHERE (通知 = 'Y' AND (已通知 IN ('R', 'X', 'F') OR (已通知 = 'Y' AND 通知時間 BETWEEN ${DAY_BEFORE} AND :now)))
       OR (是否自動執行 = 'Y' AND 已完成 IN ('Y', 'F', 'R', 'X') AND 預定時間 >= ${DAY_BEFORE})) AS m
  WHERE marked_at > :since AND NOT EXISTS (
    SELECT 1 FROM work AS w WHERE w.lane IN ('notify', 'autopilot') AND w.pkid = m.pkid
      AND ${plusSeconds(wallTime('w.updated_at'), '60')} >= m.marked_at)
  ORDER BY marked_at DESC LIMIT :max`;

const STUCK = `SELECT iif(mirror_error IS NULL, 'blocked', 'unwritten') AS kind, lane, count(*) AS items, min(pkid) AS pkid,
         max(coalesce(mirror_error, reason)) AS reason, max(iif(mirror_error IS NULL, reason_json, NULL)) AS reason_json
  FROM work WHERE state = 'blocked' OR mirror_error IS NOT NULL GROUP BY 1, 2`;

/** The adapter here is always the sample's, and there is no old mail queue. */
export const doctorPart: StandInPart = {
  schema: `CREATE TABLE installed_script (name PRIMARY KEY, checksum);
           INSERT INTO installed_script VALUES ('release', '${releaseChecksum()}');`,
  procedures: {
    DOCTOR_COMPANY: (database) => [database.all(RELEASE), columns, [{ takes_old_mail: 0 }]],
    DOCTOR_READ: () => [[]],
    DOCTOR_RECIPIENTS: select('SELECT DISTINCT address FROM sample_recipient'),
    DOCTOR_WRITE: () => [],
    SHARE_STATUS: () => [[], [], []],
    SHARE_READ: () => [[]],
    SHARE_MOVE() {
      throw new SqlError(51430, 'The calendar is not shared with the Windows worker.');
    },
    DOCTOR_AUTO: select(RELEASE, 'SELECT paused FROM control', STUCK),
    DOCTOR_CALENDAR: (database, given) => [
      database.all(TASKS, given),
      database.all(REPORTS, given),
      database.all(SIGNS, { ...given, ...database.one(SINCE, given) }),
      unusable(database, given.now),
    ],
    DOCTOR_LOG: (database) => [
      database.all(RELEASE),
      database
        .all('SELECT procedure_name FROM proc_param')
        .filter(({ procedure_name }) => !findingsProcedures[String(procedure_name)]),
    ],
  },
};
