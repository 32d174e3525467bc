import { parseArgs } from 'node:util';
import { Command, CommanderError } from 'commander';
import width from 'fast-string-width';
import manifest from '../package.json' with { type: 'json' };
import { Fault, reasonOf } from '../shared/faults.ts';
import { type Code, type Language, languageOf, type Message, say } from '../shared/messages/message.ts';
import { auditCommand } from './commands/audit.ts';
import { demoCommand } from './commands/demo.ts';
import { doctorCommand } from './commands/doctor.ts';
import { filesCommand } from './commands/files.ts';
import { holidaysCommand } from './commands/holidays.ts';
import { importCommand } from './commands/import.ts';
import { moveCommand } from './commands/move.ts';
import { pauseCommand } from './commands/pause.ts';
import { previewCommand } from './commands/preview.ts';
import { reportCommand } from './commands/report.ts';
import { resumeCommand } from './commands/resume.ts';
import { retryCommand } from './commands/retry.ts';
import { runCommand } from './commands/run.ts';
import { scheduleCommand } from './commands/schedule.ts';
import { sendCommand } from './commands/send.ts';
import { skipCommand } from './commands/skip.ts';
import { sqlCommand } from './commands/sql.ts';
import { statusCommand } from './commands/status.ts';
import { whyCommand } from './commands/why.ts';
import { Declined, exitCodes, Session, type Terminal } from './session.ts';

const commands = [
  doctorCommand,
  statusCommand,
  whyCommand,
  retryCommand,
  skipCommand,
  scheduleCommand,
  holidaysCommand,
  previewCommand,
  sendCommand,
  reportCommand,
  filesCommand,
  auditCommand,
  pauseCommand,
  resumeCommand,
  moveCommand,
  runCommand,
  sqlCommand,
  importCommand,
  demoCommand,
];

/** Commander words its errors in English only, so its text is quoted after ours. */
const usageErrors: Record<string, Extract<Code, `cli.usage.${string}`>> = {
  'commander.unknownCommand': 'cli.usage.unknown',
  'commander.unknownOption': 'cli.usage.unknown',
  'commander.missingArgument': 'cli.usage.missing',
  'commander.optionMissingArgument': 'cli.usage.missing',
  'commander.missingMandatoryOptionValue': 'cli.usage.missing',
  'commander.conflictingOption': 'cli.usage.conflict',
};

/** `--lang` is read ahead of the other options, since their help and their errors are in that language. */
function chooseLanguage(args: string[], { env, locale: systemLocale = '' }: Terminal): Language {
  const { lang } = parseArgs({ args, options: { lang: { type: 'string' } }, strict: false }).values;
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || systemLocale;
  return languageOf(String(lang)) ?? languageOf(locale) ?? 'en';
}

function checkLanguage(typed: string): string {
  if (!languageOf(typed)) throw new Fault('item', say('cli.unknown-language', { typed }));
  return typed;
}

function fatalReason(error: unknown): Message {
  const isFileError = error instanceof Error && 'syscall' in error && 'path' in error;
  return isFileError ? say('cli.file-unusable', { text: error.message }) : reasonOf(error);
}

/** Resolves to the exit code. */
export async function runCli(args: string[], terminal: Terminal): Promise<number> {
  const session = new Session(terminal, chooseLanguage(args, terminal));
  const { words } = session;
  const titles = new Map([
    ['Usage:', words('cli.help.usage')],
    ['Arguments:', words('cli.help.arguments')],
    ['Options:', words('cli.help.options')],
    ['Global Options:', words('cli.help.global-options')],
    ['Commands:', words('cli.help.commands')],
  ]);
  let usageError = '';
  const program = new Command('tserp-scheduler')
    .description(session.sentence('cli.about'))
    .version(manifest.version, '-V, --version', words('cli.option.version'))
    .option('--lang <language>', words('cli.option.lang'), checkLanguage)
    .helpOption('-h, --help', words('cli.option.help'))
    .configureHelp({
      // With its arguments, the longest command leaves no room for the descriptions.
      subcommandTerm: (command) => command.name(),
      // Commander would add each default in English.
      optionDescription: ({ description }) => description,
      styleTitle: (title) => titles.get(title) ?? title,
      displayWidth: width,
      showGlobalOptions: true,
    })
    .hook('preSubcommand', (_, command) => void (session.command = command.name()))
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.out(text),
      writeErr: (text) => terminal.err(text),
      outputError: (text) => (usageError = text.trim()),
    });
  const inherit = (command: Command): Command => {
    command.commands.forEach(inherit);
    command.copyInheritedSettings(program);
    return command.commands.length > 0
      ? command.helpCommand('help [command]', words('cli.option.help'))
      : command;
  };
  for (const create of commands) program.addCommand(create(session));
  inherit(program);
  try {
    await program.parseAsync(args, { from: 'user' });
    return session.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) {
      if (usageError)
        session.note(
          ...words(usageErrors[error.code] ?? 'cli.usage.other', { text: usageError }).split('\n'),
        );
      return error.exitCode === 0 ? exitCodes.ok : exitCodes.fatal;
    }
    const text =
      error instanceof Declined ? error.message : words('cli.fatal', { reason: fatalReason(error) });
    session.note(...text.split('\n'));
    return exitCodes.fatal;
  }
}
