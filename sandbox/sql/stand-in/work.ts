import { laneNames } from '../../../shared/engine/model.ts';
import { change, jsonRows, plusSeconds, prune, select, type StandInPart, wallTime } from './database.ts';
import { configure, exchange, EXPIRY } from './exchange.ts';
import { enqueue } from './mail-queue.ts';
import { mirror } from './mirror.ts';
import { guard } from './progress.ts';
import { addBounceToRecord, RECORD_PRUNING } from './record.ts';
import { ADD_HISTORY, workSchema } from './schema.ts';
import { unusable } from './unusable.ts';

const LANE_STATUS = `
SELECT (SELECT paused FROM control) AS paused, :any_locked AS any_locked, :lane AS lane, p.*, w.*,
       (SELECT min(mirror_at) FROM work WHERE lane = :lane) AS mirror_at,
       (SELECT min(${EXPIRY}) FROM drain WHERE lane = :lane AND state IN ('claiming', 'finishing')) AS expires_at
FROM (SELECT min(due_at) AS due_at, total(due_at <= ${plusSeconds(':now', "(:settings ->> 'utc_offset_minutes') * 60")}) AS due
      FROM pending_work WHERE lane = :lane) AS p,
     (SELECT total(state = 'running') AS running, total(state <> 'running') AS waiting,
             min(retry_at) FILTER (WHERE state <> 'running') AS retry_at,
             min(scheduled_at) FILTER (WHERE state <> 'running') AS oldest_waiting_at,
             max(reason) FILTER (WHERE state = 'blocked') AS reason,
             max(reason_json) FILTER (WHERE state = 'blocked') AS reason_json
      FROM work WHERE lane = :lane AND state IN ('running', 'waiting', 'blocked')) AS w`;

const NEW_WORK = `
SELECT lane, min(due_at) AS due_at, min(pkid) AS pkid FROM pending_work
WHERE step = 'start' AND due_at <= ${plusSeconds(wallTime(':now'), ':ahead')} AND NOT (SELECT paused FROM control)
  AND lane NOT IN (SELECT lane FROM drain WHERE state = 'claiming' AND heartbeat_at > ${plusSeconds(':now', '-15')})
GROUP BY lane`;

const UNFINISHED = `
SELECT r.lane, CAST(r.pkid AS TEXT) AS pkid, phase, r.scheduled_at, due_at, attempts, updated_at, heartbeat_at,
       reason, reason_json, mirror_error
FROM (
  SELECT *, row_number() OVER (PARTITION BY lane, phase ORDER BY due_at, pkid) AS place FROM (
    SELECT lane, pkid, 'pending' AS phase, scheduled_at, iif(step = 'start', due_at, scheduled_at) AS due_at
    FROM pending_work WHERE pending_work.due_at <= :wall
      AND (lane, pkid, scheduled_at) NOT IN (SELECT lane, pkid, scheduled_at FROM work WHERE state IN ('waiting', 'blocked'))
    UNION ALL
    SELECT lane, pkid, 'locked', scheduled_at, scheduled_at FROM locked_events WHERE scheduled_at <= :wall
    UNION ALL
    SELECT lane, pkid, iif(state IN ('running', 'waiting', 'blocked'), state, 'unwritten'), scheduled_at, scheduled_at
    FROM work WHERE state IN ('running', 'waiting', 'blocked') OR mirror_at IS NOT NULL)) AS r
LEFT JOIN work AS w ON w.lane = r.lane AND w.pkid = r.pkid AND phase NOT IN ('pending', 'locked')
LEFT JOIN drain AS d ON d.token = w.token AND phase = 'running'
WHERE place <= :max ORDER BY due_at, r.pkid`;

const PRUNING = [
  ...RECORD_PRUNING,
  'work_history WHERE recorded_at < :before',
  "drain WHERE state IN ('closed', 'expired') AND heartbeat_at < :before",
  `work WHERE state IN ('done', 'failed', 'released') AND mirror_at IS NULL AND updated_at < :before
     AND (rearm_at IS NULL OR rearm_at < ${wallTime(':before')}) AND (state <> 'released' OR uncertain_at IS NULL)
     AND (lane IN ('mail', 'publish') OR rearm_at IS NOT NULL OR memo IS NOT 'skipped')`,
  `twork_skd_mailqueue WHERE queued_at < ${wallTime(':before')} AND pkid NOT IN (SELECT pkid FROM work WHERE lane = 'mail')
     AND (status = 'F' OR (status = 'Y' AND coalesce(publication_status, 'Y') IN ('Y', 'F')))`,
];

export const workPart: StandInPart = {
  schema: workSchema,
  procedures: {
    WORK_EXCHANGE: exchange,
    WORK_MIRROR: mirror,
    WORK_UNFINISHED: select(UNFINISHED),
    WORK_GUARD: (database, given) => void guard(database, given, given.pause),
    TWORK_SKD_MAILQUEUE_BODY: select(
      'SELECT html_body, text_body FROM twork_skd_mailqueue WHERE pkid = :pkid',
    ),
    TWORK_SKD_MAILQUEUE_ENQUEUE: (database, given) => void enqueue(database, given),

    WORK_LOOK(database, given) {
      const lanes = database.all(NEW_WORK, given);
      return lanes.length > 0 ? [lanes] : [];
    },

    WORK_PEEK(database, given) {
      if (given.configure ?? true) configure(database, given);
      const verdict = guard(database, given, given.configure ?? true);
      const wall = database.one(`SELECT ${wallTime(':now')} AS wall`, given)?.wall;
      const any_locked = Boolean(
        given.max_notices &&
        database.one('SELECT 1 FROM locked_events WHERE scheduled_at <= :wall', { wall }),
      );
      return [
        laneNames.flatMap((lane) => database.all(LANE_STATUS, { ...given, lane, any_locked })),
        database.all(
          'SELECT id, lane, pkid, state, scheduled_at, subject, reason, reason_json FROM work_history WHERE unreported = 1 ORDER BY id LIMIT :max_notices',
          given,
        ),
        [{ ...database.one('SELECT writes, written_at FROM progress'), ...verdict }],
        ...(given.max_notices ? [unusable(database, wall)] : []),
      ];
    },

    WORK_REPORTED: change(
      'UPDATE work_history SET unreported = 0, told = 1 WHERE id IN (SELECT value FROM json_each(:ids))',
    ),

    WORK_BOUNCED(database, given) {
      for (const bounce of jsonRows(given.bounces)) {
        addBounceToRecord(database, { ...given, ...bounce });
        database.all(
          `${ADD_HISTORY}
           SELECT lane, pkid, run_id, max(scheduled_at), :now, 'bounced', max(attempt), max(subject), :reason, :reason_json, 1
           FROM work_history WHERE run_id = :run_id
           GROUP BY run_id HAVING NOT total(state = 'bounced' AND reason IS :reason)`,
          { ...given, ...bounce },
        );
      }
    },

    WORK_PRUNE: prune(...PRUNING),
  },
};
