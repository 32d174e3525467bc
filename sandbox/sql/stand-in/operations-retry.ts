import { randomUUID } from 'node:crypto';
import type { Row } from '../../services/tds/server.ts';
import { type Arguments, type Database, jsonRows, plusSeconds } from './database.ts';
import { plannedMoved } from './mirror.ts';

const AUDIT = `
INSERT INTO work_history (lane, pkid, run_id, scheduled_at, recorded_at, state, attempt, subject, reason, reason_json, unreported)
VALUES (:lane, :pkid, '', :scheduled_at, :now, 'retried', 0, :subject, :reason, :reason_json, 0)`;
const ITEM = 'lane = :lane AND pkid = :pkid';

const columns: Record<string, [table: string, status: string, time: string, marked: string]> = {
  notify: ['sample_calendar', '已通知', '通知時間', '執行開始時間'],
  autopilot: ['sample_calendar', '已完成', '預定時間', '執行開始時間'],
  mail: ['twork_skd_mailqueue', 'status', 'queued_at', 'NULL'],
  publish: ['twork_skd_mailqueue', 'publication_status', 'queued_at', 'NULL'],
};

/** `OPS_RETRY`. */
export function retry(database: Database, given: Arguments): Row[][] {
  const [table, status, time, marked] = columns[String(given.lane)] ?? [];
  const unchanged = `
    SELECT i.pkid, coalesce(w.occurrence_at, w.scheduled_at) AS rewind_to, w.date_only FROM ${table} AS i
    LEFT JOIN work AS w ON w.lane = :lane AND w.pkid = i.pkid
    LEFT JOIN drain AS d ON d.token = w.token
    WHERE i.pkid = :pkid AND upper(rtrim(coalesce(${status}, ''))) = :status AND ${time} = :scheduled_at
      AND coalesce(run_id, '') = :run_id
      AND CASE :remedy
        WHEN 'reset' THEN w.state IS NOT 'running' AND mirror_at IS NULL AND (:heard_at IS NULL OR ${marked} <= :heard_at)
        WHEN 'rewind' THEN w.state IN ('done', 'failed') AND mirror_at IS NULL AND rearm_at = ${time}
        WHEN 'hurry' THEN w.state IN ('waiting', 'blocked')
        WHEN 'free' THEN w.state = 'running' AND heartbeat_at <= :heard_at END`;
  const enable = given.lane === 'autopilot' ? `, 是否停用 = iif(已完成 = 'Y', '', 是否停用)` : '';
  const keepLead =
    given.lane === 'notify'
      ? `, 預定時間 = iif(是否自動執行 IS 'Y', 預定時間, ${plannedMoved('通知時間', ':rewind_to', ':date_only')})`
      : '';
  const remedies: Record<string, string[]> = {
    reset: [`UPDATE ${table} SET ${status} = '' ${enable} WHERE pkid = :pkid`],
    rewind: [
      `UPDATE ${table} SET ${status} = '', ${time} = :rewind_to ${keepLead} WHERE pkid = :pkid`,
      `UPDATE work SET run_id = :new_run_id, state = 'released', updated_at = :now, attempts = 0,
         retry_at = max(:now, ${plusSeconds(':rewind_to', 'SELECT -utc_offset_minutes * 60 FROM control')}),
         scheduled_at = :rewind_to, suspect = 0, uncertain_at = NULL, rearm_at = NULL, reason = NULL, reason_json = NULL, memo = NULL WHERE ${ITEM}`,
    ],
    hurry: [`UPDATE work SET retry_at = :now WHERE ${ITEM}`],
    free: [
      `UPDATE drain SET heartbeat_at = min(heartbeat_at, ${plusSeconds(':now', 'SELECT -zombie_seconds FROM control')})
       WHERE token = (SELECT token FROM work WHERE ${ITEM})`,
    ],
  };
  const changed = jsonRows(given.items).flatMap((item) => {
    const found = database.one(unchanged, { ...given, ...item });
    if (!found) return [];
    const change = { ...given, ...item, ...found, new_run_id: randomUUID() };
    for (const statement of remedies[String(item.remedy)] ?? []) database.all(statement, change);
    const scheduled_at = item.remedy === 'rewind' ? found.rewind_to : item.scheduled_at;
    database.all(AUDIT, { ...change, scheduled_at });
    return { pkid: Number(item.pkid) };
  });
  return [changed];
}
