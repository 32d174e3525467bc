import { type Arguments, type Database, jsonRows, type StandInPart } from './database.ts';

const STORED_AT = "stored_at DEFAULT (strftime('%Y-%m-%dT%H:%M:%f'))";
/** What a record takes from `mail_runs` as it is. */
const COPIED = 'run_id, lane, pkid, event_pkid, task_run_id, report_pkid, period, conditions, copy_for';
const ADD = `INSERT INTO mail_record (ended_at, state, name, code, scheduled_at, ${COPIED})`;
const topic = (field: string) =>
  `replace(replace(replace(m.topic ->> '${field}', '%22', '"'), '%5C', '\\'), '%25', '%') AS ${field}`;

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

/** `RECORD_ADD` */
export function addToRecord(database: Database, given: Arguments): void {
  const added = new Map(
    jsonRows(given.mails).map((mail) => [
      mail.pkid,
      database.one(
        `${ADD} SELECT :ended_at, :state, coalesce(name, :name), :code, coalesce(:occurrence_at, scheduled_at), ${COPIED}
         FROM mail_runs WHERE lane = :lane AND pkid = :pkid AND work_state = 'running' AND token = :token RETURNING id AS record_id, ended_at`,
        { lane: given.lane, token: given.token, occurrence_at: null, ...mail },
      ),
    ]),
  );
  for (const { pkid, ...recipient } of jsonRows(given.recipients))
    if (added.get(pkid)) database.insert('mail_record_recipient', { ...recipient, ...added.get(pkid) });
  for (const { pkid, ...file } of jsonRows(given.files))
    if (added.get(pkid))
      database.insert('mail_record_file', { ...file, record_id: added.get(pkid)?.record_id });
}

/** For the work of a drain that has fallen silent. */
export function addUnknownToRecord(database: Database, given: Arguments): void {
  database.all(
    `${ADD} SELECT :now, 'unknown', name, 'work.worker-silent', scheduled_at, ${COPIED}
     FROM mail_runs WHERE lane = :lane AND work_state = 'running' AND token = :token`,
    given,
  );
}

export function addBounceToRecord(database: Database, bounce: Arguments): void {
  database.all(
    `INSERT INTO mail_record_bounce (heard_at, run_id, address, detail) SELECT :now, :run_id, :address, :detail
     WHERE :address NOT NULL AND NOT EXISTS (SELECT 1 FROM mail_record_bounce WHERE run_id = :run_id AND address = :address)`,
    bounce,
  );
}

const EXPIRED =
  "stored_at < (SELECT strftime('%Y-%m-%dT%H:%M:%f', 'now', -years || ' years') FROM record_retention)";

/** What `RECORD_PRUNE` deletes. */
export const RECORD_PRUNING = [
  `mail_record_recipient WHERE record_id IN (SELECT id FROM mail_record WHERE ${EXPIRED})`,
  `mail_record_file WHERE record_id IN (SELECT id FROM mail_record WHERE ${EXPIRED})`,
  `mail_record WHERE ${EXPIRED}`,
  `mail_record_bounce WHERE ${EXPIRED} AND run_id NOT IN (SELECT run_id FROM mail_record)`,
];

export const recordPart: StandInPart = {
  schema: `
CREATE TABLE record_retention (id INTEGER PRIMARY KEY, years INTEGER CHECK (years BETWEEN 1 AND 100));
INSERT INTO record_retention VALUES (1, 7);
CREATE TABLE mail_record (
  id INTEGER PRIMARY KEY AUTOINCREMENT, ${STORED_AT}, ended_at, state, run_id, lane, pkid INTEGER, scheduled_at,
  event_pkid INTEGER, task_run_id, report_pkid INTEGER, name COLLATE NOCASE, period, conditions, copy_for, code);
CREATE INDEX ix_mail_record_run ON mail_record (run_id);
CREATE TABLE mail_record_recipient (
  record_id INTEGER, place INTEGER, ended_at, address, header, state, PRIMARY KEY (record_id, place));
CREATE TABLE mail_record_file (record_id INTEGER, place INTEGER, name, bytes INTEGER, sha256, PRIMARY KEY (record_id, place));
CREATE TABLE mail_record_bounce (id INTEGER PRIMARY KEY AUTOINCREMENT, ${STORED_AT}, heard_at, run_id, address, detail);
CREATE VIEW mail_runs AS
SELECT w.lane, w.pkid, w.run_id, w.token, w.state AS work_state,
       coalesce(m.due_at, w.occurrence_at, w.scheduled_at) AS scheduled_at, iif(w.lane = 'notify', w.pkid, m.event_pkid) AS event_pkid,
       m.task_run_id, m.topic ->> 'report' AS report_pkid, ${['name', 'period', 'conditions'].map(topic).join()}, m.copy_for
FROM work AS w LEFT JOIN twork_skd_mailqueue AS m ON w.lane = 'mail' AND m.pkid = w.pkid
WHERE w.lane IN ('notify', 'mail');`,
  procedures: {
    RECORD_SEARCH(database, given) {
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
    },
  },
};
