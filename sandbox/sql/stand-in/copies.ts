import type { Row } from '../../services/tds/server.ts';
import type { Arguments, Database } from './database.ts';

/** As the usual collations compare: without regard to case, width or trailing spaces. */
const collated = (name: unknown) => String(name).normalize('NFKC').replace(/ +$/, '').toLowerCase();

/** `RECIPIENTS_MATCH` */
export function matchRecipients(database: Database, given: Arguments): Row[][] {
  const names = String(given.names).split(',').slice(0, -1).map(decodeURIComponent).map(collated);
  const listed = Map.groupBy(database.all('SELECT * FROM erp_recipients WHERE name NOT NULL'), ({ name }) =>
    collated(name),
  );
  return [
    names.map((name, place) => ({ place, first_place: names.indexOf(name) })),
    names.flatMap((name, place) => (listed.get(name) ?? []).map((row) => ({ place, ...row }))),
    [{ mapped: 1 }],
  ];
}
