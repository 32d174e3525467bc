import { existsSync } from 'node:fs';
import { z } from 'zod';
import { Fault } from '../shared/faults.ts';
import { say } from '../shared/messages/message.ts';
import type { Company } from '../shared/platform/company.ts';
import { findCompany } from '../shared/settings/companies.ts';
import { SettingsError } from '../shared/settings/fields.ts';
import { readJsonFile } from '../shared/settings/json-file.ts';
import { placeholdersIn, readCompanies, type SettingValues } from '../shared/settings/settings.ts';
import { azureSettings } from './azure-settings.ts';
import { type CommonOptions, DEFAULT_SETTINGS_FILE, sourceOf } from './options.ts';
import type { Terminal } from './session.ts';
import { sqlOnlySettings } from './sql-only.ts';
import { clip } from './text.ts';

const name = z.string().trim();
const value = z
  .unknown()
  .transform((given) => given ?? '')
  .transform((given) => (typeof given === 'string' ? given : JSON.stringify(given)));

const settingsFile = z.union([
  z.object({ Values: z.record(name, value) }).transform(({ Values }) => Values),
  z
    .array(z.object({ name, value }))
    .transform((entries) => Object.fromEntries(entries.map((entry) => [entry.name, entry.value]))),
]);

/** Azure CLI writes in Windows's code page, and drops what that lacks. `to_string` escapes all but ASCII. */
const SAVE_COMMAND =
  'az functionapp config appsettings list --resource-group GROUP --name APP ' +
  `--query "[] | to_string(@)" --output tsv > ${DEFAULT_SETTINGS_FILE}`;

const isCatalogue = (key: string) => /^catalogue(?:__|:|$)/i.test(key);

export const hasCatalogue = (values: SettingValues) => Object.keys(values).some(isCatalogue);

/** From where `sourceOf` says, or else the default file. Undefined if there is none, and the environment has no Catalogue. */
export async function findSettings(
  options: CommonOptions,
  terminal: Terminal,
): Promise<SettingValues | undefined> {
  const { env } = terminal;
  const source = sourceOf(options, env);
  if (source?.kind === 'sql') return sqlOnlySettings(source, env);
  if (source?.kind === 'app') return azureSettings(source.value.trim(), terminal);
  const path = source?.value ?? (existsSync(DEFAULT_SETTINGS_FILE) && DEFAULT_SETTINGS_FILE);
  if (path === false) return hasCatalogue(env) ? env : undefined;
  const cure = say('cli.save-as-utf8', { command: SAVE_COMMAND });
  const parsed = settingsFile.safeParse(await readJsonFile(path, cure));
  if (!parsed.success) throw new Fault('item', say('cli.not-settings', { path }));
  return { ...env, ...parsed.data };
}

export async function requireSettings(options: CommonOptions, terminal: Terminal): Promise<SettingValues> {
  const values = await findSettings(options, terminal);
  if (values) return values;
  throw new Fault('item', say('cli.no-settings', { file: DEFAULT_SETTINGS_FILE }));
}

/** Whoever owns a placeholder's address would be sent the operator's token or password. */
export function filledIn(values: SettingValues): SettingValues {
  const problems = placeholdersIn(values);
  if (problems.length > 0) throw new SettingsError(...problems);
  return values;
}

/** For installing, which can come before the rest is deployed, so only the Catalogue must be filled in. */
export function companiesToInstall(values: SettingValues, options: CommonOptions): Company[] {
  filledIn(Object.fromEntries(Object.entries(values).filter(([key]) => isCatalogue(key))));
  return chooseCompanies(readCompanies(values), options);
}

export function chooseCompanies(companies: Company[], { company: name, all }: CommonOptions): Company[] {
  const known = clip(companies.map(({ id }) => id).join(', '), 300);
  if (name === undefined) {
    if (all || companies.length === 1) return companies;
    throw new Fault('item', say('cli.which-company', { known }));
  }
  const company = findCompany(companies, name);
  if (!company) throw new Fault('item', say('cli.unknown-company', { name, known }));
  return [company];
}
