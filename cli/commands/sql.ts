import { Command } from 'commander';
import { Fault } from '../../shared/faults.ts';
import { say } from '../../shared/messages/message.ts';
import { outcomeOf, type PerCompany } from '../../shared/operations/each-company.ts';
import type { Databases } from '../../shared/platform/company.ts';
import { installScript } from '../../shared/platform/sql/install-script.ts';
import { SECOND } from '../../shared/platform/time/clock.ts';
import { databaseName, databasesOf } from '../../shared/settings/companies.ts';
import { type CommonOptions, companyCommand } from '../options.ts';
import type { Session } from '../session.ts';
import { companiesToInstall, findSettings, hasCatalogue, requireSettings } from '../settings-file.ts';
import { adminLogin } from '../sql-only.ts';
import { writeSqlFile } from '../text.ts';
import { shareCommand } from './share.ts';

interface SqlOptions extends CommonOptions {
  login?: string[];
  sample?: boolean;
}

function installCommand(session: Session, name: 'install' | 'script'): Command {
  const { words } = session;
  return companyCommand(session, name)
    .option('--login <names...>', words('cli.option.login'))
    .option('--sample', words('cli.option.sample'));
}

export function sqlCommand(session: Session) {
  const { words } = session;
  const script = installCommand(session, 'script')
    .option('--out <file>', words('cli.option.script-out'))
    .action(async (options: SqlOptions & { out?: string }) => {
      const companies = (await databasesToScript(session, options)).map((databases) => ({
        company: databases.company.toLowerCase(),
        script: installScript(databases, { logins: options.login, sample: options.sample }),
      }));
      const text = companies.map(({ script }) => script).join('');
      if (options.out) await writeSqlFile(options.out, text);
      if (options.json) session.printJson({ companies });
      else session.terminal.out(options.out ? `${words('cli.wrote', { out: options.out })}\n` : text);
    });
  const install = installCommand(session, 'install')
    .option('--admin <user>', words('cli.option.admin'))
    .action((options: SqlOptions) => installCompanies(session, options));
  return new Command('sql')
    .description(words('cli.command.sql'))
    .addCommand(install)
    .addCommand(script)
    .addCommand(shareCommand(session));
}

/** A DBA may have no settings, and then the name alone gives the three databases. */
async function databasesToScript(session: Session, options: SqlOptions): Promise<Databases[]> {
  const values = await findSettings(options, session.terminal);
  if (values && hasCatalogue(values))
    return companiesToInstall(values, options).map(({ databases }) => databases);
  const name = databaseName.safeParse(options.company);
  if (!name.success) throw new Fault('item', say('cli.sql.give-company'));
  return [databasesOf(name.data)];
}

async function installCompanies(session: Session, options: SqlOptions): Promise<void> {
  const companies = companiesToInstall(await requireSettings(options, session.terminal), options);
  const admin = await adminLogin(session, options);
  const { SqlConnection } = await import('../../shared/platform/sql/connection.ts');
  const { install } = await import('../../shared/platform/sql/install.ts');
  const outcomes: PerCompany<{ installed: string[] }>[] = [];
  // One sign-in for each server, so that a mistyped password cannot lock the account.
  for (const [endpoint, onServer] of Map.groupBy(companies, (company) => company.endpoint)) {
    const connecting = SqlConnection.connect(endpoint, admin, 15 * SECOND);
    for (const company of onServer) {
      const { id, databases } = company;
      const progress = { id, number: outcomes.length + 1, total: companies.length };
      session.note(session.words('cli.sql.installing', progress));
      const installOne = async () => {
        await install(await connecting, databases, { logins: options.login, sample: options.sample });
        return { installed: Object.values(databases) };
      };
      outcomes.push(await outcomeOf(company, installOne));
    }
    await connecting.then((connection) => connection.close()).catch(() => undefined);
  }
  session.report(options, outcomes, {
    lines: ({ installed }) => [session.words('cli.sql.installed', { installed })],
  });
}
