import type { Row } from '../../services/tds/server.ts';
import type { Arguments, Database } from './database.ts';

const FILTERS = {
  after_id: '(ended_at, id) < (SELECT ended_at, id FROM mail_record WHERE id = :after_id)',
  since: 'ended_at >= :since',
  until: 'ended_at < :until',
  address: 'id IN (SELECT record_id FROM mail_record_recipient WHERE address = :address)',
  event_pkid: 'event_pkid = :event_pkid',
  report_pkid: 'report_pkid = :report_pkid',
  name: 'name = :name',
  run_id: '(run_id = :run_id OR task_run_id = :run_id)',
  sha256:
    'id IN (SELECT record_id FROM mail_record_file WHERE sha256 = :sha256 OR (sha256 IS NULL AND name = :file_name))',
};

/** `RECORD_SEARCH` */
export function searchRecord(database: Database, given: Arguments): Row[][] {
  const filters = Object.entries(FILTERS).filter(([name]) => (given[name] ?? null) !== null);
  const mails = database.all(
    `SELECT * FROM mail_record AS r
     WHERE (state <> 'unknown' OR id = (SELECT max(id) FROM mail_record WHERE run_id = r.run_id)
       OR EXISTS (SELECT 1 FROM mail_record_recipient AS a WHERE a.record_id = r.id AND a.state = 'unknown'
         AND NOT EXISTS (SELECT 1 FROM mail_record AS l JOIN mail_record_recipient AS b ON b.record_id = l.id
                         WHERE l.run_id = r.run_id AND l.id > r.id AND b.address = a.address)))
     ${filters.map(([, filter]) => `AND ${filter}`).join(' ')} ORDER BY ended_at DESC, id DESC LIMIT :max`,
    given,
  );
  const ofPage = (rows: string, order: string) =>
    database.all(
      `SELECT * FROM ${rows} WHERE record_id IN (SELECT value FROM json_each(:ids)) ORDER BY ${order}`,
      { ids: JSON.stringify(mails.map(({ id }) => id)) },
    );
  return [
    mails,
    ofPage('mail_record_recipient', 'record_id, place'),
    ofPage('mail_record_file', 'record_id, place'),
    ofPage(
      "(SELECT r.id AS record_id, b.* FROM mail_record AS r JOIN mail_record_bounce AS b USING (run_id) WHERE state <> 'failed')",
      'id',
    ),
  ];
}
