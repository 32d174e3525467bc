import { randomUUID } from 'node:crypto';
import { say } from '../../../shared/messages/message.ts';
import { reasonParameters } from '../../../shared/platform/sql/reasons.ts';
import { type Row, SqlError } from '../../services/tds/server.ts';
import { type Arguments, type Database, jsonRows, plusSeconds, wallTime } from './database.ts';
import { guard } from './progress.ts';
import { addToRecord, addUnknownToRecord } from './record.ts';
import { ADD_HISTORY } from './schema.ts';
import { refuse } from './unusable.ts';

const HELD = "lane = :lane AND state = 'running' AND token = :token";
const CLAIMED_MAIL = `pkid, subject, recipients, reply_to, attachments, publication, due_at, missed,
  iif(bytes > :largest_body, NULL, html_body) AS html_body, iif(bytes > :largest_body, NULL, text_body) AS text_body,
  iif(bytes > :largest_body, bytes, NULL) AS unread_bytes
  FROM (SELECT *, 2 * length(concat(html_body, text_body)) AS bytes FROM twork_skd_mailqueue)`;
export const EXPIRY = plusSeconds('heartbeat_at', '(SELECT zombie_seconds FROM control)');

export function configure(database: Database, { settings }: Arguments): void {
  database.all(
    'UPDATE control SET utc_offset_minutes = :utc_offset_minutes, zombie_seconds = :zombie_seconds, foreign_methods = :foreign_methods',
    JSON.parse(String(settings)) as Arguments,
  );
}

/** `WORK_EXCHANGE` and its parts. */
export function exchange(database: Database, given: Arguments): Row[][] {
  configure(database, given);
  if (given.claiming) guard(database, given, true);
  const paused = Boolean(database.one('SELECT paused FROM control')?.paused);
  const drain =
    database.one('SELECT state, batch FROM drain WHERE token = :token', given) ?? open(database, given);

  if (drain.state === 'claiming' || drain.state === 'finishing') {
    if (Number(given.batch) > Number(drain.batch)) {
      const claiming = !paused && given.claiming;
      for (const row of jsonRows(given.notes ?? '[]')) note(database, { ...given, ...row });
      if (given.mails) addToRecord(database, given);
      for (const outcome of jsonRows(given.outcomes)) settle(database, { ...given, ...outcome });
      recover(database, given);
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
  const items =
    given.lane === 'mail' || given.lane === 'publish'
      ? CLAIMED_MAIL
      : 'pkid, 主旨 AS subject, 內容, 通知帳號, 是否自動執行, 預定時間, 單據別, 執行方法, 參數 FROM sample_calendar';
  return [
    database.all(
      'SELECT :state AS state, :paused AS paused, count(*) AS unmirrored FROM work WHERE lane = :lane AND mirror_at <= :now',
      { ...given, state: drain.state, paused },
    ),
    database.all(
      `SELECT pkid, run_id, scheduled_at, started_at, attempts, suspect, uncertain_at, reason, reason_json, memo, lead_minutes ${claimed} ORDER BY scheduled_at, pkid`,
      given,
    ),
    database.all(`SELECT ${items} WHERE pkid IN (SELECT pkid ${claimed})`, given),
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

function note(database: Database, given: Arguments): void {
  if (!database.one(`SELECT 1 FROM work WHERE ${HELD} AND pkid = :pkid`, given)) return;
  const told = database.one(
    'SELECT 1 FROM series_told WHERE lane = :lane AND pkid = :pkid AND state = :state AND once_for = :once_for',
    given,
  );
  if (told && given.state !== 'missed') return;
  database.all(
    `${ADD_HISTORY} VALUES (:lane, :pkid, '', :scheduled_at, :now, :state, 0, :subject, :reason, :reason_json, :unreported)`,
    { ...given, unreported: told ? 0 : given.unreported },
  );
  if (given.once_for)
    database.all('REPLACE INTO series_told VALUES (:lane, :pkid, :state, :once_for)', given);
}

function settle(database: Database, outcome: Arguments): void {
  database.all(
    `${ADD_HISTORY} SELECT lane, pkid, run_id, coalesce(:occurrence_at, scheduled_at), :ended_at, :state, :attempt, :subject, :reason, :reason_json, :unreported
     FROM work WHERE ${HELD} AND pkid = :pkid AND :recorded`,
    outcome,
  );
  database.all(
    `UPDATE work SET state = :state, attempts = :attempts, updated_at = :ended_at, retry_at = :retry_at,
       uncertain_at = :uncertain_at, rearm_at = :rearm_at, reason = :reason, reason_json = :reason_json, memo = :memo,
       occurrence_at = :occurrence_at, lead_minutes = coalesce(:lead_minutes, lead_minutes), date_only = :date_only,
       mirror_at = iif(:state IN ('waiting', 'blocked'), mirror_at, :now)
     WHERE ${HELD} AND pkid = :pkid`,
    outcome,
  );
}

function recover(database: Database, given: Arguments): void {
  const record = (row: Arguments) =>
    database.all(
      `${ADD_HISTORY} VALUES (:lane, :pkid, :run_id, coalesce(:occurrence_at, :scheduled_at), :updated_at, :state, :attempt, NULL, :reason, :reason_json, 0)`,
      row,
    );
  const silent = database.all(
    `UPDATE drain SET state = 'expired'
     WHERE lane = :lane AND state IN ('claiming', 'finishing') AND token <> :token AND ${EXPIRY} <= :now
     RETURNING token, ${EXPIRY} AS uncertain_at`,
    given,
  );
  for (const drain of silent) {
    const ofDrain = { ...given, ...drain };
    addUnknownToRecord(database, ofDrain);
    const held = database.all(`SELECT pkid, attempts FROM work WHERE ${HELD}`, ofDrain);
    const attempts = new Map(held.map((row) => [row.pkid, Number(row.attempts)]));
    const freed = database.all(
      `UPDATE work SET state = 'waiting', reason = :reason, reason_json = :reason_json,
         updated_at = :now, retry_at = :expired_retry_at, uncertain_at = :uncertain_at,
         attempts = attempts + (:singly OR suspect), suspect = NOT :singly
       WHERE ${HELD} RETURNING *`,
      { ...ofDrain, ...reasonParameters(say('work.worker-silent')) },
    );
    for (const row of freed) record({ ...row, state: 'expired', attempt: (attempts.get(row.pkid) ?? 0) + 1 });
  }
  if (!given.claiming) return;
  const unwanted = database.all(
    `UPDATE work SET state = 'released', reason = :reason, reason_json = :reason_json,
       updated_at = :now, mirror_at = :now
     WHERE lane = :lane AND state IN ('waiting', 'blocked') AND retry_at <= :now
       AND (pkid, scheduled_at) NOT IN (SELECT pkid, scheduled_at FROM open_items WHERE lane = :lane)
     RETURNING *, attempts + 1 AS attempt`,
    { ...given, ...reasonParameters(say('work.not-retried')) },
  );
  for (const row of unwanted) record(row);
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
  if (refuse(database, given, items)) return claim(database, given);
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
