import { toUtcText } from '../../../shared/platform/time/wall-time.ts';
import { SqlError, type Value } from '../../services/tds/server.ts';
import { type Arguments, type Database, wallTime } from './database.ts';

/** `TASK_FIND_RUN` */
export function findRun(database: Database, task: Value | undefined): { event_pkid: number; run_id: string } {
  const run = database.one(
    "SELECT pkid, run_id FROM work WHERE lane = 'autopilot' AND pkid = :pkid AND state = 'running' AND token = :token",
    JSON.parse(String(task)) as Arguments,
  );
  if (!run) throw new SqlError(51409, 'The task was taken over by another worker, so its work is refused.');
  return { event_pkid: Number(run.pkid), run_id: String(run.run_id) };
}

/** `TWORK_SKD_MAILQUEUE_ENQUEUE`. Returns the mail's pkid. */
export function enqueue(database: Database, given: Arguments): number {
  const task = JSON.parse(String(given.task ?? '{}')) as Arguments;
  const now = task.now ?? toUtcText(Date.now());
  const mail: Arguments = { ...given, ...task, subject: given.subject ?? '', now };
  mail.recipients ||=
    database.one('SELECT 通知帳號 FROM sample_calendar WHERE pkid = :pkid', task)?.通知帳號 ?? '';

  if (given.task) {
    mail.run_id = findRun(database, given.task).run_id;
    const earlier = database.one(
      `UPDATE twork_skd_mailqueue SET task_call = :call
       WHERE pkid = (SELECT min(pkid) FROM twork_skd_mailqueue WHERE task_run_id = :run_id AND task_call <> :call
                     AND recipients = :recipients AND subject = :subject AND copy_for IS :copy_for)
       RETURNING pkid`,
      mail,
    );
    if (earlier) return Number(earlier.pkid);
  }
  const queued = database.one(
    `INSERT INTO twork_skd_mailqueue (queued_at, status, recipients, subject, html_body, text_body, attachments,
                                      event_pkid, task_run_id, task_call, publication, publication_status, due_at, missed, copy_for, reply_to, topic)
     VALUES (${wallTime(':now')}, '', :recipients, :subject, :html_body, :text_body, :attachments,
             :pkid, :run_id, :call, :publication, iif(:publication IS NULL, NULL, ''), :due_at, :missed, :copy_for, :reply_to, :topic)
     RETURNING pkid`,
    mail,
  );
  return Number(queued?.pkid);
}
