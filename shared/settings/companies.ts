import { X509Certificate } from 'node:crypto';
import { MSSQL_SCHEMA, parse as parseConnectionString } from '@tediousjs/connection-string';
import { z } from 'zod';
import { type Language, say } from '../messages/message.ts';
import type { Company, Databases } from '../platform/company.ts';
import { isTimeZone } from '../platform/time/wall-time.ts';
import { flag, list, named, refusal, secretName, section, SettingsError, text, whole } from './fields.ts';

/** Narrow enough to go into T-SQL and blob paths unescaped. */
export const databaseName = text.regex(
  /^[\p{L}\p{N}_][\p{L}\p{N}_-]{0,99}$/u,
  refusal('setting.not-database'),
);

const timeZone = text.refine(isTimeZone, refusal('setting.not-time-zone'));

const certificate = text.transform((value, context) => {
  try {
    return new X509Certificate(Buffer.from(value.replace(/-----[A-Z ]+-----/g, ''), 'base64')).toString();
  } catch {
    context.addIssue(refusal('setting.not-certificate'));
    return z.NEVER;
  }
});

export const catalogue = list(
  section({
    Host: text.regex(/^[^\\,:/\s]+$/, { error: refusal('setting.not-host') }),
    Port: whole(1, 65535).default(1433),
    LoginSecret: secretName.default('sql-login'),
    Certificate: certificate.optional(),
    CertificateName: text.optional(),
    TimeZone: timeZone.default('Asia/Taipei'),
    Companies: list(
      named(
        section({
          Name: databaseName,
          DisplayName: text.optional(),
          TimeZone: timeZone.optional(),
          LoginSecret: secretName.optional(),
          CompanyDatabase: databaseName.optional(),
          AutoDatabase: databaseName.optional(),
          LogDatabase: databaseName.optional(),
        }),
      ),
    ),
  }),
);

/** `Name` is checked before any message quotes it: a connection string may stand there by mistake. */
export const selection = list(named(section({ Name: databaseName, ConnectionString: text.optional() })));

/** `darbXXcsa1`, `darbXXauto1` and `darbXXlog1` each give the other two. */
export function databasesOf(name: string, overrides: Partial<Databases> = {}): Databases {
  const [, prefix, kind = '', number] = /^(.+?)(csa|auto|log)(\d+)$/i.exec(name) ?? [];
  const sibling = (word: string) =>
    prefix && `${prefix}${kind === kind.toUpperCase() ? word.toUpperCase() : word}${number}`;
  const auto = overrides.auto ?? sibling('auto');
  const log = overrides.log ?? sibling('log');
  if (!auto || !log) throw new SettingsError(say('catalogue.unusual-name', { name }));
  return { company: overrides.company ?? sibling('csa') ?? name, auto, log };
}

/** The company that has a database called `name`, in any case. */
export function findCompany(companies: Company[], name: string): Company | undefined {
  const wanted = name.trim().toLowerCase();
  return companies.find(({ databases }) =>
    Object.values(databases).some((own) => own.toLowerCase() === wanted),
  );
}

export function selectCompanies(
  servers: z.output<typeof catalogue>,
  selected: z.output<typeof selection>,
  language: Language,
): Company[] {
  const all = listCompanies(servers, language);
  if (selected.length === 0) return all;
  const chosen = new Map<string, Company>();
  for (const [index, { Name, ConnectionString }] of selected.entries()) {
    const setting = `Scheduler__Databases__${index}`;
    const company = findCompany(all, Name);
    if (!company) {
      const known = all.map(({ id }) => id);
      throw new SettingsError(say('setting.unknown-company', { setting, name: Name, known }));
    }
    if (ConnectionString)
      chosen.set(company.id, withConnectionString(company, ConnectionString, `${setting}__ConnectionString`));
    else if (!chosen.has(company.id)) chosen.set(company.id, company);
  }
  return [...chosen.values()];
}

function listCompanies(servers: z.output<typeof catalogue>, language: Language): Company[] {
  const companies: Company[] = [];
  for (const server of servers) {
    const { Host: host, Port: port, Certificate, CertificateName } = server;
    const endpoint = { host, port, certificate: Certificate, certificateName: CertificateName };
    for (const entry of server.Companies) {
      const databases = databasesOf(entry.Name, {
        company: entry.CompanyDatabase,
        auto: entry.AutoDatabase,
        log: entry.LogDatabase,
      });
      const id = databases.company.toLowerCase();
      const twin = Object.values(databases)
        .map((name) => findCompany(companies, name))
        .find(Boolean);
      if (twin?.id === id && twin.endpoint === endpoint) continue;
      if (twin) {
        const names = { name: entry.Name, host, other: twin.id, otherHost: twin.endpoint.host };
        throw new SettingsError(say('catalogue.shared-database', names));
      }
      companies.push({
        id,
        displayName: entry.DisplayName ?? id,
        timeZone: entry.TimeZone ?? server.TimeZone,
        language,
        databases,
        endpoint,
        login: { name: entry.LoginSecret ?? server.LoginSecret },
      });
    }
  }
  if (companies.length === 0) throw new SettingsError(say('catalogue.empty'));
  return companies;
}

const connectionFields = z.object({
  'data source': z.string().optional(),
  'initial catalog': z.string().optional(),
  'user id': z.string().optional(),
  password: z.string().optional(),
  'integrated security': flag.catch(true).optional(),
  trustservercertificate: flag.optional(),
});

/** `keywords` has all that it gives, by name in lower case. */
export function readConnectionString(connectionString: string, setting: string) {
  let fields: z.output<typeof connectionFields>;
  let keywords: ReturnType<typeof parseConnectionString>;
  try {
    keywords = parseConnectionString(connectionString);
    fields = connectionFields.parse(keywords.toSchema(MSSQL_SCHEMA));
  } catch {
    throw new SettingsError(say('setting.not-connection-string', { setting }));
  }
  const { 'data source': source = '', 'initial catalog': database, 'user id': user, password } = fields;
  const [, host, instance, port] = /^(?:tcp:)?([^\\,]+?)(\\[^,]+)?(?:\s*,\s*(\d+))?$/i.exec(source) ?? [];
  if (!host) throw new SettingsError(say('setting.no-server', { setting }));
  if (instance && !port) throw new SettingsError(say('setting.named-instance', { setting }));
  if (fields['integrated security']) throw new SettingsError(say('setting.windows-sign-in', { setting }));
  const trustAnyCertificate = fields.trustservercertificate;
  return { host, port: Number(port ?? 1433), trustAnyCertificate, database, user, password, keywords };
}

/** What a connection string says replaces what the catalogue says. */
function withConnectionString(company: Company, given: string, setting: string): Company {
  const { host, port, trustAnyCertificate, database, user, password } = readConnectionString(given, setting);
  if (!user !== !password) throw new SettingsError(say('setting.half-a-login', { setting }));
  if (database && !findCompany([company], database)) {
    throw new SettingsError(say('setting.other-database', { setting, database, company: company.id }));
  }
  return {
    ...company,
    endpoint: { ...company.endpoint, host, port, trustAnyCertificate },
    login: user ? { value: JSON.stringify({ user, password }), setting } : company.login,
  };
}
