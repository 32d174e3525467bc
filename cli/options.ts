import { Command, Option } from 'commander';
import { Fault } from '../shared/faults.ts';
import { say, type Code } from '../shared/messages/message.ts';
import type { Target } from '../shared/operations/items.ts';
import { parseWallTime, type WallTime } from '../shared/platform/time/wall-time.ts';
import type { SettingValues } from '../shared/settings/settings.ts';
import type { Session } from './session.ts';

export const DEFAULT_SETTINGS_FILE = 'local.settings.json';

export interface CommonOptions {
  settings?: string;
  app?: string;
  sql?: string;
  company?: string;
  admin?: string;
  json?: boolean;
  /** Set by `--all`, or by a command that takes every company unless told otherwise. */
  all?: boolean;
}

export interface ChangeOptions extends CommonOptions {
  yes?: boolean;
  dryRun?: boolean;
}

const sourceKinds = ['settings', 'app', 'sql'] as const;

/** Where the settings come from. `name` is the option or the variable that says so. */
export interface Source {
  kind: (typeof sourceKinds)[number];
  name: string;
  value: string;
}

/** An option comes before a variable. Two of either are refused, since they may mean different sites. */
export function sourceOf(options: CommonOptions, env: SettingValues): Source | undefined {
  const typed = sourceKinds.flatMap((kind) => {
    const value = options[kind];
    return value === undefined ? [] : { kind, name: `--${kind}`, value };
  });
  const set = sourceKinds.flatMap((kind) => {
    const name = `TSERP_${kind.toUpperCase()}`;
    return env[name] ? { kind, name, value: env[name] } : [];
  });
  const given = typed.length > 0 ? typed : set;
  if (given.length > 1)
    throw new Fault('item', say('cli.several-sources', { names: given.map(({ name }) => name) }));
  return given[0];
}

export function wallTimeOption(typed: string): WallTime {
  const time = parseWallTime(typed);
  if (!time) throw new Fault('item', say('cli.not-a-time', { typed }));
  return time;
}

export function wholeNumber(typed: string): number {
  const digits = typed.normalize('NFKC').trim();
  if (!/^\d{1,15}$/.test(digits)) throw new Fault('item', say('cli.not-a-number', { typed }));
  return Number(digits);
}

/** `every`: all companies by default. `chosen`: all only with `--all`. `one`: never more than one. */
type CompanyScope = 'every' | 'chosen' | 'one';
type CommandName<Each = Code> = Each extends `cli.command.${infer Name}` ? Name : never;

/** A command that works on the configured companies. */
export function companyCommand(
  { words }: Session,
  name: CommandName,
  scope: CompanyScope = 'every',
): Command {
  const command = new Command(name)
    .description(words(`cli.command.${name}`))
    .option(
      '--company <name>',
      words(scope === 'every' ? 'cli.option.company-or-every' : 'cli.option.company'),
    );
  if (scope === 'chosen')
    command.addOption(new Option('--all', words('cli.option.all')).conflicts('company'));
  if (scope === 'every') command.setOptionValue('all', true);
  return command
    .option('--json', words('cli.option.json'))
    .option('--app <name>', words('cli.option.app'))
    .option('--sql <connection>', words('cli.option.sql'))
    .option('--settings <file>', words('cli.option.settings', { file: DEFAULT_SETTINGS_FILE }));
}

/** A command that shows what it will change, and asks. */
export function changeCommand(session: Session, name: CommandName, scope: CompanyScope = 'chosen'): Command {
  const { words } = session;
  return companyCommand(session, name, scope)
    .option('-y, --yes', words('cli.option.yes'))
    .option('--dry-run', words('cli.option.dry-run'));
}

/** A report's number, or else its name. */
export const reportKey = (typed: string) =>
  /^\d+$/.test(typed.normalize('NFKC')) ? wholeNumber(typed) : typed;

export interface TargetOptions extends CommonOptions {
  mail?: number;
}

/** Lets a command name an event, or a row of the mail queue. */
export function withTarget({ words }: Session, command: Command): Command {
  return command
    .argument('[pkid]', words('cli.option.pkid'), wholeNumber)
    .option('--mail <pkid>', words('cli.option.mail'), wholeNumber);
}

export function chosenTarget(pkid: number | undefined, { mail }: TargetOptions): Target {
  if (pkid !== undefined && mail === undefined) return { kind: 'event', pkid };
  if (mail !== undefined && pkid === undefined) return { kind: 'mail', pkid: mail };
  throw new Fault('item', say('cli.give-target'));
}
