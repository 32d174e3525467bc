import type { Row } from '../../services/tds/server.ts';
import { type Arguments, type Database, plusSeconds, wallTime } from './database.ts';
import { runProcedure } from './translated.ts';

const STATUS =
  "CASE w.state WHEN 'done' THEN 'Y' WHEN 'failed' THEN 'F' WHEN 'released' THEN '' ELSE 'R' END";
const OWED = 'w.lane = :lane AND w.mirror_at <= :now';

/** The SQLite expression for a notification's 預定時間, once its 通知時間 has moved. */
export function plannedMoved(from: string, to: string, dateOnly: string): string {
  const cut = (time: string) => `unixepoch(substr(${time}, 1, iif(${dateOnly}, 10, 16)))`;
  return `iif(預定時間 >= '1971' AND 預定時間 < '2900', ${plusSeconds('預定時間', `${cut(to)} - ${cut(from)}`)}, 預定時間)`;
}

function calendarUpdate(status: string, time: string, others: string): string {
  const unmoved = `w.scheduled_at = e.${time}`;
  return `UPDATE sample_calendar AS e
    SET ${status} = iif(w.rearm_at IS NULL AND ${unmoved}, ${STATUS}, ''),
        執行開始時間 = iif(e.${status === '已通知' ? '已完成' : '已通知'} IN ('R', 'X'), e.執行開始時間, ${wallTime('w.started_at')}),
        ${time} = iif(w.rearm_at IS NOT NULL AND ${unmoved}, w.rearm_at, e.${time}), ${others}
    FROM work AS w
    WHERE ${OWED} AND w.pkid = e.pkid AND (e.${status} IN ('R', 'X') OR (w.state <> 'released' AND ${unmoved}))`;
}

function mailUpdate(status: string): string {
  return `UPDATE twork_skd_mailqueue AS m SET ${status} = ${STATUS} FROM work AS w
    WHERE ${OWED} AND w.pkid = m.pkid AND (w.state <> 'released' OR m.${status} = 'R')`;
}

/** `EVENT_STATUS_APPLY` and `TWORK_SKD_MAILQUEUE_UPDATE`. */
const updates: Record<string, string> = {
  notify: calendarUpdate(
    '已通知',
    '通知時間',
    `預定時間 = iif(w.rearm_at IS NOT NULL AND w.scheduled_at = e.通知時間 AND e.是否自動執行 IS NOT 'Y',
                   ${plannedMoved('w.scheduled_at', 'w.rearm_at', 'w.date_only')}, e.預定時間)`,
  ),
  autopilot: calendarUpdate(
    '已完成',
    '預定時間',
    `完成時間 = iif(w.state = 'done', ${wallTime('w.updated_at')}, e.完成時間),
     是否停用 = iif(w.state = 'done' AND w.rearm_at IS NULL AND w.scheduled_at = e.預定時間, 'Y', e.是否停用)`,
  ),
  mail: mailUpdate('status'),
  publish: mailUpdate('publication_status'),
};

/** `WORK_MIRROR`. Nothing can lock a row here, so only a repeated pkid is refused. */
export function mirror(database: Database, given: Arguments): Row[][] {
  const refused = database.all(
    `UPDATE work SET mirror_at = :retry_at,
       mirror_error = 'Several rows of skd.erp_calendar have this pkid, so none of them is written.'
     WHERE lane = :lane AND mirror_at <= :now AND lane IN ('notify', 'autopilot')
       AND (SELECT count(*) FROM sample_calendar AS e WHERE e.pkid = work.pkid) > 1
     RETURNING pkid, mirror_error AS error`,
    given,
  );
  database.all(updates[String(given.lane)] ?? '', given);
  const markWritten = `UPDATE work AS w SET mirror_at = NULL, mirror_error = NULL WHERE ${OWED} RETURNING 1`;
  if (database.one(markWritten, given)) runProcedure('WORK_PROGRESS_ADD', database, given);
  return [refused];
}
