import { randomUUID } from 'node:crypto';
import { type Row, SqlError } from '../../services/tds/server.ts';
import { type Arguments, type Database, wallTime } from './database.ts';
import { addToRecord } from './record.ts';
import { isRepeated } from './schema.ts';
import { runProcedure } from './translated.ts';

const HELD = "lane = :lane AND state = 'running' AND token = :token";

const isMail = ({ lane }: Arguments) => lane === 'mail' || lane === 'publish';

/** `WORK_EXCHANGE` and `WORK_CLAIM`. */
export function exchange(database: Database, given: Arguments): Row[][] {
  runProcedure('WORK_CONFIGURE', database, given);
  if (given.claiming) runProcedure('WORK_GUARD', database, given);
  const paused = Boolean(database.one('SELECT paused FROM control')?.paused);
  const drain =
    database.one('SELECT state, batch FROM drain WHERE token = :token', given) ?? open(database, given);

  if (drain.state === 'claiming' || drain.state === 'finishing') {
    if (Number(given.batch) > Number(drain.batch)) {
      const claiming = !paused && given.claiming;
      if (given.notes) runProcedure('WORK_NOTE', database, given);
      if (given.mails) addToRecord(database, given);
      runProcedure('WORK_SETTLE', database, given);
      runProcedure('WORK_RECOVER', database, given);
      if (claiming) claim(database, given);
      const holdsWork = database.one(`SELECT 1 FROM work WHERE ${HELD} LIMIT 1`, given);
      drain.state = holdsWork ? (claiming ? 'claiming' : 'finishing') : 'closed';
    }
    database.all(
      'UPDATE drain SET state = :state, batch = max(batch, :batch), heartbeat_at = max(heartbeat_at, :now) WHERE token = :token',
      { ...given, state: drain.state },
    );
  }

  const claimed = `FROM work WHERE ${HELD} AND batch = :batch`;
  const events = `SELECT pkid, 主旨 AS subject, 內容, 通知帳號, 是否自動執行, 預定時間, 單據別, 執行方法, 參數
    FROM sample_calendar WHERE pkid IN (SELECT pkid ${claimed})`;
  return [
    database.all(
      'SELECT :state AS state, :paused AS paused, count(*) AS unmirrored FROM work WHERE lane = :lane AND mirror_at <= :now',
      { ...given, state: drain.state, paused },
    ),
    database.all(
      `SELECT pkid, run_id, scheduled_at, started_at, attempts, suspect, uncertain_at, reason, reason_json, memo, lead_minutes ${claimed} ORDER BY scheduled_at, pkid`,
      given,
    ),
    ...(isMail(given)
      ? runProcedure('TWORK_SKD_MAILQUEUE_DEQUEUE', database, given)
      : [database.all(events, given)]),
  ];
}

function open(database: Database, given: Arguments): Row {
  if (Number(given.batch) > 1) return { state: 'expired' };
  const rival =
    "SELECT 1 FROM drain WHERE lane = :lane AND state = 'claiming' AND heartbeat_at > :rival_silent_since";
  if (database.one(rival, given)) return { state: 'busy' };
  database.all("INSERT INTO drain VALUES (:token, :lane, 'claiming', 0, :now)", given);
  return { state: 'claiming', batch: 0 };
}

function claim(database: Database, given: Arguments): void {
  if (!given.take) return;
  // SQLite would take a negative LIMIT for none.
  if (Number(given.take) < 0) throw new SqlError(127, 'A TOP N or FETCH rowcount value may not be negative.');
  if (given.singly && database.one("SELECT 1 FROM work WHERE lane = :lane AND state = 'running'", given))
    return;
  const due = (suspect: boolean, take: number) =>
    database.all(
      `SELECT pkid, scheduled_at, step, lead_minutes, marked_for_ever FROM pending_work
       WHERE lane = :lane AND due_at <= (SELECT ${wallTime(':now')}) AND suspect IS :suspect
       ORDER BY scheduled_at, pkid LIMIT :take`,
      { ...given, suspect, take },
    );
  const suspects =
    "SELECT 1 FROM work WHERE lane = :lane AND state IN ('waiting', 'blocked', 'released') AND suspect";
  const items = [
    ...due(false, Number(given.take)),
    ...(given.take_suspect && database.one(suspects, given) ? due(true, 1) : []),
  ];
  const isFlawed = (item: Row) =>
    item.marked_for_ever || database.one(`SELECT 1 WHERE ${isRepeated(':pkid')}`, item);
  if (!isMail(given) && items.some(isFlawed)) {
    runProcedure('WORK_REFUSE', database, {
      ...given,
      ...database.one(`SELECT ${wallTime(':now')} AS wall`, given),
    });
    return claim(database, given);
  }
  const steps: Record<string, string> = {
    restore: 'UPDATE work SET mirror_at = :now WHERE lane = :lane AND pkid = :pkid',
    continue: `UPDATE work SET state = 'running', token = :token, batch = :batch, updated_at = :now, mirror_at = :now
               WHERE lane = :lane AND pkid = :pkid`,
    start: `REPLACE INTO work (lane, pkid, run_id, scheduled_at, started_at, updated_at, state, token, batch, attempts, suspect, mirror_at, lead_minutes)
            VALUES (:lane, :pkid, :run_id, :scheduled_at, :now, :now, 'running', :token, :batch, 0, 0, :now, :lead_minutes)`,
  };
  for (const item of items)
    database.all(steps[String(item.step)] ?? '', { ...given, ...item, run_id: randomUUID() });
}
