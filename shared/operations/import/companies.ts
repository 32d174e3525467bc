import { Fault } from '../../faults.ts';
import { type Message, say } from '../../messages/message.ts';
import { databaseName, databasesOf } from '../../settings/companies.ts';
import { unlessRefused } from '../unless-refused.ts';

interface CompanyEntry {
  Name: string;
  AutoDatabase?: string;
  LogDatabase?: string;
}

/** Undefined if the name does not give the other two databases. */
const companyDatabaseOf = (name: string) => unlessRefused(() => databasesOf(name).company);

const idOf = (name: string) => (companyDatabaseOf(name) ?? name).toLowerCase();

/**
 * The companies that the Windows worker runs: those `selected`, or else all that are `listed` in DatabaseList.xml.
 * `only` keeps one of them.
 */
export function importCompanies(selected: string[], listed: string[] | undefined, only: string | undefined) {
  const problems: Message[] = [];
  // What is no database name may be a connection string, so it is never quoted.
  const usable = (names: string[], source: string) =>
    names.filter((name, index) => {
      const { success } = databaseName.safeParse(name);
      if (!success) problems.push(say('import.not-a-database', { number: index + 1, source }));
      return success;
    });
  const byCompany = (names: string[]) =>
    new Map([...Map.groupBy(names, idOf)].map(([id, [first = id]]) => [id, first]));

  const known = byCompany(usable(listed ?? [], 'DatabaseList.xml'));
  const chosen = selected.length > 0 ? byCompany(usable(selected, 'Scheduler.Databases')) : known;
  if (chosen.size === 0) throw new Fault('item', problems[0] ?? say('import.needs-list'));
  const kept = [...chosen].filter(([id]) => only === undefined || id === idOf(only.trim()));
  if (kept.length === 0) throw new Fault('item', say('import.unknown-company', { name: only ?? '' }));

  const companies = kept.map(([id, typed]): CompanyEntry => {
    if (listed && !known.has(id)) problems.push(say('import.not-listed', { typed }));
    // The list's spelling is the one that has been connected with, which matters under a binary collation.
    const Name = known.get(id) ?? typed;
    const company = companyDatabaseOf(Name);
    return company
      ? { Name: company }
      : { Name, AutoDatabase: `YOUR-AUTO-OF-${Name}`, LogDatabase: `YOUR-LOG-OF-${Name}` };
  });
  const notRun = [...known].flatMap(([id, name]) => (chosen.has(id) ? [] : name));
  return { companies, notRun, problems };
}
