import { randomUUID } from 'node:crypto';
import { say } from '../../../shared/messages/message.ts';
import { reasonParameters } from '../../../shared/platform/sql/reasons.ts';
import type { Row } from '../../services/tds/server.ts';
import { type Arguments, type Database, plusSeconds, wallTime } from './database.ts';
import { ADD_HISTORY, isRepeated, USABLE_KEY } from './schema.ts';

/** `OPS_UNUSABLE`. */
export function unusable(database: Database, wall: Arguments[string]): Row[] {
  return database.all(
    `SELECT CAST(u.pkid AS TEXT) AS pkid, flaw,
            (SELECT min(substr(主旨, 1, 100)) FROM sample_calendar AS e WHERE e.pkid IS u.pkid) AS subject
     FROM (SELECT DISTINCT pkid,
             CASE WHEN NOT ${USABLE_KEY} THEN 'key' WHEN ${isRepeated('i.pkid')} THEN 'repeated'
                  WHEN scheduled_at < '1753' THEN 'time'
                  WHEN marked_running AND marked_at > ${plusSeconds(':wall', '86400')} AND marked_at < '2900' THEN 'marked' END AS flaw
           FROM calendar_items AS i) AS u
     WHERE flaw IS NOT NULL ORDER BY u.pkid, flaw LIMIT 100`,
    { wall },
  );
}

/** `WORK_REFUSE`, if one of the `chosen` items calls for it. Returns whether it did. */
export function refuse(database: Database, given: Arguments, chosen: Row[]): boolean {
  const isFlawed = (item: Row) =>
    item.marked_for_ever || database.one(`SELECT 1 WHERE ${isRepeated(':pkid')}`, item);
  if (given.lane === 'mail' || given.lane === 'publish' || !chosen.some(isFlawed)) return false;
  const refused = database.all(
    `SELECT pkid, min(scheduled_at) AS scheduled_at, ${isRepeated('p.pkid')} AS repeated,
            (SELECT min(substr(主旨, 1, 200)) FROM sample_calendar AS e WHERE e.pkid = p.pkid) AS subject
     FROM pending_work AS p WHERE lane = :lane AND due_at <= (SELECT ${wallTime(':now')})
     GROUP BY pkid HAVING repeated OR max(marked_for_ever)`,
    given,
  );
  for (const item of refused) {
    const reason = say(item.repeated ? 'unusable.repeated' : 'work.marked-without-date');
    const values = { ...given, ...item, ...reasonParameters(reason), run_id: randomUUID() };
    database.all(
      `REPLACE INTO work (lane, pkid, run_id, scheduled_at, started_at, updated_at, state, token, batch, attempts, suspect, reason, reason_json, memo, mirror_at)
       VALUES (:lane, :pkid, :run_id, :scheduled_at, :now, :now, 'failed', '', 0, 0, 0, :reason, :reason_json,
               iif(:repeated, 'repeated', NULL), iif(:repeated, NULL, :now))`,
      values,
    );
    database.all(
      `${ADD_HISTORY} VALUES (:lane, :pkid, :run_id, :scheduled_at, :now, 'failed', 0, :subject, :reason, :reason_json, NOT :repeated)`,
      values,
    );
  }
  return true;
}
