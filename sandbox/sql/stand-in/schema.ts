import { releaseChecksum } from '../../../shared/platform/sql/install-script.ts';
import { readSql } from './dialect.ts';

/** Leaves out procedures, functions, and what carries rows over from an earlier release. */
const DEFINITION = /^(CREATE (TABLE|INDEX|VIEW)|ALTER TABLE|INSERT .* VALUES)[^;]*;/gm;

/** A new install with the sample ERP. */
export function schema(): string {
  const sources = [
    // Its key is an index here, which `loosenCalendar` can drop.
    readSql('sample/calendar').replace('NOT NULL PRIMARY KEY', ''),
    readSql('sample/!(calendar)'),
    readSql('{adapter/!(erp_old_mail*),*/migrations/*,auto/views/!(assignments)}'),
  ];
  return `${sources.join('\n').match(DEFINITION)?.join('\n')}
CREATE UNIQUE INDEX ix_calendar_key ON sample_calendar (pkid);

CREATE TABLE installed_script (name PRIMARY KEY, checksum);
INSERT INTO installed_script VALUES ('release', '${releaseChecksum()}');

-- Sharing changes procedures in dbo, so it runs on a real engine only, and this stays empty.
CREATE TABLE assignments (lane, pkid, owner, waits);

-- A test lists here the events that another session has locked. What reads with READPAST does not see them.
CREATE TABLE locked_rows (pkid INTEGER);
CREATE VIEW unlocked_calendar AS
SELECT * FROM erp_calendar AS e WHERE NOT EXISTS (SELECT 1 FROM locked_rows AS l WHERE l.pkid = e.pkid);`;
}
