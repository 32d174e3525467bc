import { change, dueSql, plusSeconds, select, type StandInPart, wallTime } from './database.ts';
import { EVENT_SUBJECT } from './operations-items.ts';
import { ADD_HISTORY, USABLE_KEY } from './schema.ts';

const BAND = [60, 600, 3600].map((seconds) => `(done_at > ${plusSeconds('due_at', String(seconds))})`);
const COUNTED = '(id > 0 OR scheduled_at >= :from)';

const schema = `
CREATE INDEX ix_work_history_run ON work_history (run_id);

CREATE VIEW dated_history AS
SELECT h.*, iif(h.lane IN ('notify', 'autopilot'), h.pkid, m.event_pkid) AS event_pkid,
       coalesce(m.due_at, (SELECT max(scheduled_at) FROM work_history WHERE run_id = m.task_run_id), h.scheduled_at) AS due_at,
       (SELECT count(*) FROM work_history WHERE h.state = 'done' AND run_id = h.run_id
        AND (state = 'bounced' OR (state = 'done' AND (told OR unreported)))) AS warnings
FROM work_history AS h LEFT JOIN twork_skd_mailqueue AS m ON m.pkid = h.pkid AND h.lane IN ('mail', 'publish');

CREATE VIEW finished_work AS
SELECT recorded_at, ${wallTime('recorded_at')} AS done_at, due_at FROM dated_history AS h
WHERE state = 'done' AND lane <> 'publish' AND due_at >= '1971'
  AND run_id NOT IN (SELECT task_run_id FROM twork_skd_mailqueue WHERE task_run_id IS NOT NULL);

CREATE VIEW troubles AS
SELECT id, lane, pkid, scheduled_at, state, event_pkid, due_at, subject, reason, reason_json FROM dated_history AS h
WHERE (state IN ('failed', 'bounced') OR (state IN ('done', 'missed') AND (told OR unreported)))
  AND NOT EXISTS (SELECT 1 FROM work_history AS later WHERE later.pkid = h.pkid AND later.lane = h.lane AND later.id > h.id
                  AND later.scheduled_at = h.scheduled_at AND later.state IN ('done', 'failed', 'skipped', 'seen')
                  AND NOT (h.state = 'bounced' AND later.state = 'done' AND later.run_id = h.run_id))
  AND NOT EXISTS (SELECT 1 FROM sample_calendar AS e WHERE e.pkid = h.pkid AND h.state = 'failed'
                  AND ((h.lane = 'notify' AND 已通知 = 'Y') OR (h.lane = 'autopilot' AND 已完成 = 'Y'))
                  AND NOT EXISTS (SELECT 1 FROM work AS w WHERE w.lane = h.lane AND w.pkid = h.pkid AND occurrence_at IS NOT NULL))
UNION ALL
SELECT 0, lane, pkid, scheduled_at, 'failed', pkid, scheduled_at, NULL, NULL, NULL FROM (
  SELECT 'notify' AS lane, pkid, 通知時間 AS scheduled_at FROM sample_calendar WHERE 已通知 = 'F'
  UNION ALL SELECT 'autopilot', pkid, 預定時間 FROM sample_calendar WHERE 已完成 = 'F') AS f
WHERE ${USABLE_KEY} AND NOT EXISTS (SELECT 1 FROM work_history AS h WHERE h.pkid = f.pkid AND h.lane = f.lane
  AND (h.state IN ('failed', 'skipped') OR (h.state = 'seen' AND h.scheduled_at = f.scheduled_at)));`;

const OPEN = `troubles WHERE ${COUNTED} AND (:event_pkid IS NULL OR event_pkid = :event_pkid)
  AND (:mail_pkid IS NULL OR (lane IN ('mail', 'publish') AND pkid = :mail_pkid))`;

const matches = (...columns: string[]) => columns.map((column) => `${column} GLOB :glob`).join(' OR ');
const within = (time: string) => `(${time} >= :from AND ${time} < :to)`;
const STATUS = "upper(coalesce(iif(lane = 'notify', 已通知, 已完成), ''))";

const SEARCH = `
SELECT pkid, at, exact FROM (
  SELECT lane, pkid, iif(lane = 'notify', 通知時間, 預定時間) AS at, pkid IS :pkid AS exact,
         CASE WHEN ${STATUS} = 'Y' THEN 'done' WHEN ${STATUS} = 'F' THEN 'failed'
              WHEN iif(lane = 'notify', ${dueSql('due', 'notify')}, ${dueSql('due', 'autopilot')}) THEN 'pending'
              ELSE 'excluded' END AS state
  FROM sample_calendar AS e, control AS c, (SELECT 'notify' AS lane UNION SELECT 'autopilot')
  WHERE ${USABLE_KEY} AND iif(lane = 'autopilot', 是否自動執行 = 'Y', 通知 = 'Y' OR 是否自動執行 IS NOT 'Y')
    AND (pkid = :pkid OR
         ((${within('通知時間')} OR ${within('預定時間')}
           OR (:any_age AND ((通知 = 'Y' AND 已通知 IS NOT 'Y') OR (是否自動執行 = 'Y' AND 已完成 IS NOT 'Y')
                             OR coalesce(通知時間, 預定時間) IS NULL)))
          AND (:glob = '**' OR ${matches('主旨', '通知帳號', '執行方法')} OR (:figures AND ${matches('參數')}))))
  UNION ALL
  SELECT 'mail', pkid, queued_at, pkid IS :pkid, CASE status WHEN 'Y' THEN 'done' WHEN 'F' THEN 'failed' ELSE 'pending' END
  FROM twork_skd_mailqueue
  WHERE :pkid IN (pkid, event_pkid) OR ((${within('queued_at')} OR (:any_age AND status <> 'Y'))
        AND (${matches('recipients')} OR (:figures AND ${matches('subject')}))))
WHERE lane = :lane AND state = coalesce(:state, state)
ORDER BY exact DESC, at DESC, pkid DESC LIMIT :max`;

export const consolePart: StandInPart = {
  schema,
  procedures: {
    // GLOB has the brackets of T-SQL's LIKE, and heeds case as a binary collation does.
    OPS_SEARCH: (database, given) => [
      database.all(SEARCH, { ...given, glob: String(given.like).replaceAll('%', '*').replaceAll('_', '?') }),
    ],

    OPS_TROUBLES: select(
      `SELECT *, ${EVENT_SUBJECT} FROM ${OPEN} ORDER BY scheduled_at DESC, id DESC, pkid DESC, lane LIMIT :max OFFSET :skip`,
      `SELECT count(*) AS total, count(*) FILTER (WHERE state = 'failed') AS failed, coalesce(max(id), 0) AS newest,
              (SELECT count(*) FROM finished_work WHERE recorded_at >= :late_since AND ${BAND[2]}) AS late
       FROM ${OPEN}`,
    ),

    OPS_SEEN: change(
      `${ADD_HISTORY} SELECT lane, pkid, '', scheduled_at, :now, 'seen', 0, NULL, :reason, :reason_json, 0 FROM troubles
       WHERE ${COUNTED} AND (:lane IS NULL OR (lane = :lane AND pkid = :pkid AND scheduled_at = :scheduled_at))
       GROUP BY lane, pkid, scheduled_at HAVING max(id) <= :newest`,
    ),

    OPS_RECORD_USE: change(
      `${ADD_HISTORY} VALUES ('company', 0, '', ${wallTime(':now')}, :now, 'used', 0, NULL, :reason, :reason_json, 0)`,
    ),

    OPS_HISTORY: select(
      `SELECT *, ${EVENT_SUBJECT}
       FROM dated_history AS h WHERE id < :before_id AND (:event_pkid IS NULL OR event_pkid = :event_pkid)
       ORDER BY id DESC LIMIT :max`,
      `SELECT date(done_at) AS done_on, ${BAND.join(' + ')} AS band, count(*) AS items
       FROM finished_work WHERE recorded_at >= :since AND :event_pkid IS NULL GROUP BY 1, 2`,
    ),
  },
};
