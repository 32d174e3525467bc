import password from '@inquirer/password';
import type { HostServices } from '../shared/app.ts';
import { Fault } from '../shared/faults.ts';
import { say } from '../shared/messages/message.ts';
import type { Login } from '../shared/platform/secrets/account.ts';
import { databaseName, readConnectionString } from '../shared/settings/companies.ts';
import { readTextFile } from '../shared/settings/json-file.ts';
import { NO_AZURE, type Settings, type SettingValues } from '../shared/settings/settings.ts';
import { type CommonOptions, type Source, sourceOf } from './options.ts';
import type { Session } from './session.ts';

const LOGIN_SECRET = 'typed-login';
/** Settings that say where something is. The others, such as `Scheduler__Language`, still come from the environment. */
const PLACES = /^(?:Catalogue|KeyVault|MailGun|Publish|AzureWebJobs|Scheduler(?:__|:)Databases)/i;

function readConnection({ value, name: setting }: Source) {
  const { database = '', user, password: given, ...rest } = readConnectionString(value, setting);
  if (given) throw new Fault('item', say('sql-only.password-given', { setting }));
  if (!user || !databaseName.safeParse(database).success)
    throw new Fault('item', say('sql-only.incomplete', { setting }));
  return { database, user, ...rest };
}

/** The settings of an app that has one company, and nothing of Azure or Mailgun. */
export async function sqlOnlySettings(source: Source, env: SettingValues): Promise<SettingValues> {
  const { host, port, trustAnyCertificate = false, database, keywords } = readConnection(source);
  const certificateFile = keywords.get('servercertificate');
  const company = {
    Name: database,
    AutoDatabase: keywords.get('autodatabase'),
    LogDatabase: keywords.get('logdatabase'),
  };
  const server = {
    Host: host,
    LoginSecret: LOGIN_SECRET,
    Certificate: certificateFile && (await readTextFile(certificateFile)),
    CertificateName: keywords.get('hostnameincertificate'),
    TimeZone: keywords.get('timezone'),
    Companies: [company],
  };
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !PLACES.test(name))),
    Catalogue: JSON.stringify([server]),
    Scheduler__Databases__0__Name: database,
    Scheduler__Databases__0__ConnectionString: `Server=${host},${port};TrustServerCertificate=${trustAnyCertificate}`,
    KeyVault__Url: NO_AZURE,
    AzureWebJobsStorage__blobServiceUri: NO_AZURE,
    AzureWebJobsStorage__queueServiceUri: NO_AZURE,
    MailGun__Url: NO_AZURE,
    MailGun__Domain: 'example.com',
    MailGun__Sender: 'scheduler@example.com',
  };
}

/** The password is read from the environment's `variable`, or else asked for. */
async function askLogin({ terminal, words }: Session, user: string, variable: string): Promise<Login> {
  const given = terminal.env[variable];
  if (given) return { user, password: given };
  if (!terminal.ask) throw new Fault('item', say('sql-only.give-password', { variable, user }));
  const message = words('cli.sql.password', { user });
  return { user, password: await password({ message }, { output: process.stderr }) };
}

function connectionLogin(session: Session, source: Source): Promise<Login> {
  return askLogin(session, readConnection(source).user, 'TSERP_SQL_PASSWORD');
}

/** `--admin`, or else the user of `--sql`. */
export function adminLogin(session: Session, options: CommonOptions): Promise<Login> {
  if (options.admin) return askLogin(session, options.admin, 'TSERP_SQL_ADMIN_PASSWORD');
  const source = sourceOf(options, session.terminal.env);
  if (source?.kind !== 'sql') throw new Fault('item', say('sql-only.give-admin'));
  return connectionLogin(session, source);
}

/** Every call to Azure or Mailgun needs a token or a secret first. These give none, so no call leaves. */
export async function sqlOnlyServices(
  session: Session,
  source: Source,
  { ScheduledDeck }: Settings,
): Promise<Pick<HostServices, 'credential' | 'readSecret'>> {
  const logins = new Map([[LOGIN_SECRET, await connectionLogin(session, source)]]);
  const user = session.terminal.env.TSERP_REPORT_USER;
  // A preview never signs in to the ERP.
  if (user) logins.set(ScheduledDeck.LoginSecret, { user, password: 'unused' });
  return {
    credential: { getToken: () => Promise.reject(new Fault('channel', say('sql-only.absent'))) },
    async readSecret(name) {
      if (logins.has(name)) return { value: JSON.stringify(logins.get(name)), expiresAt: undefined };
      const code = name === ScheduledDeck.LoginSecret ? 'sql-only.no-report-user' : 'sql-only.absent';
      throw new Fault('channel', say(code));
    },
  };
}
