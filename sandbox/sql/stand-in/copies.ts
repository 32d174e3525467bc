import { select, type StandInPart, wallTime } from './database.ts';
import { ADD_HISTORY } from './schema.ts';

/** As the usual collations compare: without regard to case, width or trailing spaces. */
const collated = (name: unknown) => String(name).normalize('NFKC').replace(/ +$/, '').toLowerCase();

export const copiesPart: StandInPart = {
  schema: 'CREATE TABLE sample_recipient (name TEXT, address TEXT);',
  procedures: {
    RECIPIENTS_MATCH(database, given) {
      const names = String(given.names).split(',').slice(0, -1).map(decodeURIComponent).map(collated);
      const listed = Map.groupBy(
        database.all('SELECT * FROM sample_recipient WHERE name NOT NULL'),
        ({ name }) => collated(name),
      );
      return [
        names.map((name, place) => ({ place, first_place: names.indexOf(name) })),
        names.flatMap((name, place) => (listed.get(name) ?? []).map((row) => ({ place, ...row }))),
        [{ mapped: 1 }],
      ];
    },

    TASK_COPIES: select(
      `SELECT copy_for, recipients FROM twork_skd_mailqueue
       WHERE event_pkid = :event_pkid AND copy_for NOT NULL AND (task_run_id = :run_id OR (due_at = :due_at AND pkid > (
         SELECT coalesce(max(pkid), 0) FROM twork_skd_mailqueue
         WHERE event_pkid = :event_pkid AND task_run_id NOT NULL AND copy_for IS NULL)))
       ORDER BY pkid`,
    ),

    ALERT_COPIES: select(
      `SELECT copy_for FROM twork_auto_alertlog WHERE rule_name = :rule_name AND split_by = :split_by
       GROUP BY audience ORDER BY min(pkid)`,
    ),

    OPS_SEND_TEST(database, given) {
      const queued = database.all(
        `INSERT INTO twork_skd_mailqueue
           (queued_at, status, recipients, subject, html_body, text_body, attachments, event_pkid, copy_for, topic)
         VALUES (${wallTime(':now')}, '', :recipients, :subject, :html_body, :text_body, :attachments, :event_pkid, :copy_for, :topic)
         RETURNING pkid AS mail_pkid`,
        given,
      );
      database.all(
        `${ADD_HISTORY}
         VALUES ('mail', :mail_pkid, '', ${wallTime(':now')}, :now, 'test', 0, substr(:subject, 1, 200), :reason, :reason_json, 0)`,
        { ...given, ...queued[0] },
      );
      return [queued];
    },
  },
};
