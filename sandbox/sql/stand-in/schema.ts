import { plusSeconds, dueSql, wallTime } from './database.ts';

const flag = 'TEXT COLLATE NOCASE';

export const USABLE_KEY = `(typeof(pkid) = 'integer' AND abs(pkid) <= ${Number.MAX_SAFE_INTEGER})`;

export const isRepeated = (pkid: string) =>
  `((SELECT count(*) FROM sample_calendar AS twin WHERE twin.pkid = ${pkid}) > 1)`;

export const ADD_HISTORY =
  'INSERT INTO work_history (lane, pkid, run_id, scheduled_at, recorded_at, state, attempt, subject, reason, reason_json, unreported)';

/** `sql/sample/calendar.sql`, `sql/auto/migrations` and `sql/auto/views`. */
export const workSchema = `
CREATE TABLE sample_calendar (
  pkid INTEGER, 主旨 TEXT, 內容 TEXT, 已審核 ${flag}, 是否停用 ${flag},
  通知 ${flag}, 通知帳號 TEXT, 通知時間 TEXT, 已通知 ${flag},
  是否自動執行 ${flag}, 預定時間 TEXT, 單據別 TEXT, 執行方法 TEXT, 參數 TEXT, 已完成 ${flag},
  執行開始時間 TEXT, 完成時間 TEXT);
CREATE UNIQUE INDEX ix_calendar_key ON sample_calendar (pkid);
CREATE INDEX ix_calendar_notify ON sample_calendar (通知, 已通知);
CREATE INDEX ix_calendar_autopilot ON sample_calendar (是否自動執行, 已完成);

CREATE TABLE control (id, paused, utc_offset_minutes, zombie_seconds, foreign_methods);
INSERT INTO control VALUES (1, 1, 480, 600, '');

CREATE TABLE progress (id, writes INTEGER, log_writes INTEGER, written_at, restored, reached_at);
INSERT INTO progress VALUES (1, 0, 0, NULL, NULL, NULL);
CREATE TABLE company_progress (id, writes INTEGER, written_at);
INSERT INTO company_progress VALUES (1, 0, NULL);
CREATE TABLE log_progress (id, writes INTEGER);
INSERT INTO log_progress VALUES (1, 0);

CREATE TABLE drain (token PRIMARY KEY, lane, state, batch INTEGER, heartbeat_at);
CREATE INDEX ix_drain_state ON drain (lane, state);

CREATE TABLE work (
  lane TEXT, pkid INTEGER, run_id, scheduled_at, started_at, updated_at, state, token, batch INTEGER, attempts INTEGER,
  suspect INTEGER, retry_at, uncertain_at, rearm_at, reason, reason_json, memo, mirror_at, mirror_error,
  occurrence_at, lead_minutes INTEGER, date_only INTEGER, PRIMARY KEY (lane, pkid));
CREATE INDEX ix_work_state ON work (lane, state);
CREATE INDEX ix_work_mirror ON work (lane, mirror_at);

CREATE TABLE work_history (
  id INTEGER PRIMARY KEY AUTOINCREMENT, lane, pkid INTEGER, run_id, scheduled_at, recorded_at, state, attempt INTEGER,
  subject, reason, reason_json, unreported INTEGER, told INTEGER);
CREATE INDEX ix_work_history_item ON work_history (pkid, lane);
CREATE INDEX ix_work_history_unreported ON work_history (unreported);

CREATE TABLE series_told (lane TEXT, pkid INTEGER, state, once_for, PRIMARY KEY (lane, pkid, state));

CREATE TABLE twork_skd_mailqueue (
  pkid INTEGER PRIMARY KEY AUTOINCREMENT, queued_at, status, recipients, subject, html_body, text_body, attachments,
  event_pkid INTEGER, task_run_id, task_call, publication, publication_status, due_at, missed INTEGER, copy_for, reply_to, topic);
CREATE INDEX ix_mailqueue_status ON twork_skd_mailqueue (status, publication_status);

-- Sharing changes procedures in dbo, so it runs on a real engine only, and these stay empty.
CREATE TABLE share (lane);
CREATE TABLE assignments (lane, pkid, owner, waits);

-- A test lists here the events that another session has locked. Only the polls heed it.
CREATE TABLE locked_rows (pkid INTEGER);

CREATE VIEW dirty_items AS
SELECT 'notify' AS lane, pkid, 通知時間 AS scheduled_at, 已通知 IN ('R', 'X') IS TRUE AS marked_running, 執行開始時間 AS marked_at
FROM sample_calendar AS e WHERE ${dueSql('due', 'notify')}
UNION ALL
SELECT 'autopilot', pkid, 預定時間, 已完成 IN ('R', 'X') IS TRUE, 執行開始時間
FROM sample_calendar AS e, control AS c WHERE ${dueSql('due', 'autopilot')};

CREATE VIEW calendar_items AS
SELECT * FROM dirty_items AS d WHERE NOT EXISTS (SELECT 1 FROM locked_rows AS l WHERE l.pkid = d.pkid);

CREATE VIEW locked_events AS
SELECT lane, pkid, scheduled_at FROM locked_rows CROSS JOIN dirty_items USING (pkid)
WHERE (lane, pkid) NOT IN (SELECT lane, pkid FROM work WHERE state IN ('running', 'waiting', 'blocked') OR mirror_at IS NOT NULL);

CREATE VIEW open_items AS
SELECT * FROM calendar_items WHERE ${USABLE_KEY} AND scheduled_at >= '1753'
UNION ALL
SELECT 'mail', pkid, queued_at, status = 'R', NULL FROM twork_skd_mailqueue WHERE status IN ('', 'R')
UNION ALL
SELECT 'publish', pkid, queued_at, publication_status = 'R', NULL FROM twork_skd_mailqueue
WHERE publication_status IN ('', 'R') AND status = 'Y';

CREATE VIEW pending_work AS
SELECT lane, pkid, scheduled_at, step, lead_minutes, step = 'continue' AND suspect AS suspect,
       step = 'start' AND marked_for_ever AS marked_for_ever,
       CASE WHEN step = 'continue' THEN retry_at WHEN step = 'start' AND zombie_at > scheduled_at THEN zombie_at
            ELSE scheduled_at END AS due_at
FROM (
  SELECT o.lane, o.pkid, o.scheduled_at, w.suspect, iif(w.rearm_at = o.scheduled_at, w.lead_minutes, NULL) AS lead_minutes,
         CASE WHEN w.pkid IS NULL OR w.scheduled_at <> o.scheduled_at THEN 'start'
              WHEN w.state = 'released' THEN 'continue'
              WHEN NOT o.marked_running AND w.mirror_at IS NULL THEN 'start'
              WHEN w.state IN ('done', 'failed') THEN 'restore'
              ELSE 'continue' END AS step,
         ${wallTime('w.retry_at')} AS retry_at,
         (o.marked_running AND o.marked_at >= '2900') IS TRUE AS marked_for_ever,
         CASE WHEN o.marked_running AND o.marked_at < '2900' AND (w.pkid IS NULL OR w.state NOT IN ('waiting', 'blocked'))
              THEN ${plusSeconds('o.marked_at', '(SELECT zombie_seconds FROM control)')} END AS zombie_at
  FROM open_items AS o
  LEFT JOIN work AS w ON w.lane = o.lane AND w.pkid = o.pkid
  WHERE (w.pkid IS NULL OR w.state IN ('waiting', 'blocked') OR (w.state <> 'running' AND w.mirror_at IS NULL))
    AND (w.memo IS NOT 'repeated' OR NOT ${isRepeated('o.pkid')}));
`;
