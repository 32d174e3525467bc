import { randomUUID } from 'node:crypto';
import { jsonRows, select, type StandInPart } from './database.ts';
import { HISTORY, items } from './operations-items.ts';
import { audit, retry } from './operations-retry.ts';
import { acceptRestore, setPaused } from './progress.ts';

export const operationsPart: StandInPart = {
  schema: '',
  procedures: {
    OPS_ITEMS: items,
    OPS_RETRY: retry,

    OPS_ACTIONS: select(
      `SELECT ${HISTORY} FROM work_history WHERE id > :after_id AND recorded_at >= :since
       AND state IN ('retried', 'skipped', 'test', 'paused', 'resumed') ORDER BY id LIMIT 20000`,
      'SELECT coalesce(max(id), 0) AS last_id FROM work_history',
    ),

    OPS_SET_PAUSED: setPaused,
    OPS_ACCEPT_RESTORE: acceptRestore,

    OPS_DONE_BEFORE: select(
      `SELECT lane, pkid, max(h.scheduled_at) AS scheduled_at FROM open_items JOIN work_history AS h USING (lane, pkid)
       WHERE lane IN ('notify', 'autopilot') AND state = 'done' GROUP BY 1, 2`,
    ),

    OPS_SKIP(database, given) {
      const skipped = jsonRows(given.items).filter((item) =>
        database.one(
          `REPLACE INTO work (lane, pkid, run_id, scheduled_at, started_at, updated_at, state, token, batch, attempts,
                              suspect, rearm_at, reason, reason_json, memo, mirror_at, occurrence_at, lead_minutes, date_only)
           SELECT lane, pkid, :run_id, scheduled_at, :now, :now, 'failed', '', 0, 0, 0, :rearm_at, :reason, :reason_json, 'skipped', :now,
                  :occurrence_at, :lead_minutes, :date_only
           FROM pending_work WHERE lane = :lane AND pkid = :pkid AND scheduled_at = :scheduled_at AND step <> 'restore'
           RETURNING 1`,
          { ...given, ...item, run_id: randomUUID() },
        ),
      );
      for (const item of skipped) {
        const scheduled_at = item.occurrence_at ?? item.scheduled_at;
        audit(database, 'skipped', { ...given, ...item, scheduled_at });
      }
      return [[{ skipped: skipped.length }]];
    },
  },
};
