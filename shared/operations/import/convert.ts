import { type Message, say } from '../../messages/message.ts';
import { markedAddresses, parseRecipients } from '../../platform/addresses/recipients.ts';
import { SettingsError } from '../../settings/fields.ts';
import { readSettings } from '../../settings/settings.ts';
import { importCompanies } from './companies.ts';
import type { OldSettings } from './old-files.ts';

interface ImportOptions {
  /** The names in DatabaseList.xml. */
  listed?: string[] | undefined;
  host?: string | undefined;
  port?: number | undefined;
  company?: string | undefined;
}

export type Imported = ReturnType<typeof convert>;

const NUMBERS = ['ZombieTimeoutMinutes', 'BatchSize', 'DefaultSrvdbid'];
const DATABASE_NAME = /^scheduler:databases(?::\d+)?(?::name)?$/;
const RECIPIENT = /^scheduler:alertrecipients(?::\d+)?$/;

/** Only the settings named here are copied, so no secret can be, wherever the files keep it. */
export function convert(old: OldSettings, { listed, host, port, company }: ImportOptions) {
  const unread = new Map([...old].filter(([, { value }]) => value !== ''));
  const takeAll = (pattern: RegExp) =>
    [...unread].flatMap(([key, { value }]) => (pattern.test(key) && unread.delete(key) ? value : []));
  const take = (name: string) => takeAll(new RegExp(`^${name}$`, 'i'))[0];

  const { companies, notRun, problems } = importCompanies(takeAll(DATABASE_NAME), listed, company);
  problems.push(...namelessEntries(old));
  const recipients = parseRecipients(takeAll(RECIPIENT).join(','));
  const alertRecipients = markedAddresses(recipients);
  if (recipients.invalid.length > 0)
    problems.push(say('import.bad-recipients', { invalid: recipients.invalid }));

  const parameters = {
    catalogue: [
      { Host: host ?? 'YOUR-SQL-HOST', ...(port !== undefined && { Port: port }), Companies: companies },
    ],
    mailDomain: take('MailGun:Domain') ?? '',
    mailSender: unwrap(take('MailGun:Sender') ?? ''),
    alertRecipients,
    settings: Object.fromEntries(
      NUMBERS.flatMap((name) => {
        const value = take(`Scheduler:${name}`);
        return value === undefined ? [] : [[`Scheduler__${name}`, value] as const];
      }),
    ),
  };
  const values = {
    FUNCTIONS_WORKER_RUNTIME: 'node',
    AzureWebJobsStorage__blobServiceUri: 'https://YOUR-STORAGE.blob.core.windows.net',
    AzureWebJobsStorage__queueServiceUri: 'https://YOUR-STORAGE.queue.core.windows.net',
    KeyVault__Url: 'https://YOUR-VAULT.vault.azure.net',
    Catalogue: JSON.stringify(parameters.catalogue),
    MailGun__Domain: parameters.mailDomain,
    MailGun__Sender: parameters.mailSender,
    Scheduler__AlertRecipients: alertRecipients.join(','),
    ...parameters.settings,
  };
  try {
    readSettings(values);
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    problems.push(...error.problems);
  }

  const hadKey = take('MailGun:ApiKey') !== undefined;
  const hadAccount = takeAll(/^scheduleddeck:(?:user|password)$/).length > 0;
  const hadConnections = takeAll(/^scheduler:databases:\d+:connectionstring$/).length > 0;
  const irregular = companies.flatMap(({ Name, AutoDatabase }) => (AutoDatabase ? Name : []));
  const others = new Set([...unread.values()].map(({ name }) => name.split(':').slice(0, 2).join('.')));
  const todo = [
    host === undefined && say('import.host'),
    irregular.length > 0 && say('import.databases', { irregular }),
    say('import.certificate'),
    say('import.addresses'),
    alertRecipients.length === 0 && say('import.recipients'),
    hadKey ? say('import.old-mailgun-key') : say('import.mailgun-key'),
    say('import.sql-login'),
    hadAccount ? say('import.old-headless-login') : say('import.headless-login'),
  ];
  const leftOut = [
    notRun.length > 0 && say('import.not-run', { notRun }),
    hadConnections && say('import.connection-string'),
    others.size > 0 && say('import.unknown-settings', { names: [...others] }),
  ];
  return {
    settings: { Values: values },
    parameters,
    problems,
    todo: todo.filter((line) => line !== false),
    leftOut: leftOut.filter((line) => line !== false),
  };
}

function namelessEntries(old: OldSettings): Message[] {
  const entries = new Set([...old.keys()].flatMap((key) => /^scheduler:databases:\d+/.exec(key)?.[0] ?? []));
  return [...entries]
    .filter((entry) => !old.get(entry)?.value && !old.get(`${entry}:name`)?.value)
    .map((entry) => say('import.nameless', { number: Number(entry.split(':')[2]) + 1 }));
}

/** The manual's sample is a C# verbatim string, in which a quote is written twice. */
function unwrap(sender: string): string {
  const inner = /^@"(.*)"$/s.exec(sender)?.[1] ?? /^"([^"]*@[^"]*)"$/.exec(sender)?.[1];
  return inner?.replaceAll('""', '"').trim() ?? sender;
}
