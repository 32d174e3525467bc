import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { Fault } from '../../shared/faults.ts';
import { type Message, say } from '../../shared/messages/message.ts';
import { bicepParameters } from '../../shared/operations/import/bicep.ts';
import { convert, type Imported } from '../../shared/operations/import/convert.ts';
import { readDatabaseList, readOldSettings } from '../../shared/operations/import/old-files.ts';
import { wholeNumber } from '../options.ts';
import { exitCodes, type Session } from '../session.ts';
import { harmlessJson, section } from '../text.ts';

interface Options {
  local?: string;
  host?: string;
  port?: number;
  company?: string;
  out?: string;
  json?: boolean;
}

export function importCommand(session: Session) {
  const { words, sentence } = session;
  return new Command('import')
    .description(words('cli.command.import'))
    .argument('<appsettings.json>', words('cli.option.appsettings'))
    .argument('[DatabaseList.xml]', words('cli.option.database-list'))
    .option('--local <file>', words('cli.option.local'))
    .option('--host <name>', words('cli.option.host'))
    .option('--port <number>', words('cli.option.port'), wholeNumber)
    .option('--company <name>', words('cli.option.company-or-every'))
    .option('--out <file>', words('cli.option.import-out'))
    .option('--json', words('cli.option.import-json'))
    .action(async (path: string, listPath: string | undefined, options: Options) => {
      const beside = join(dirname(path), 'appsettings.local.json');
      const local = options.local ?? (existsSync(beside) ? beside : undefined);
      const paths = local === undefined ? [path] : [path, local];
      const old = await readOldSettings(paths);
      const listed = listPath === undefined ? undefined : await readDatabaseList(listPath);
      const imported = convert(old, { ...options, listed });
      if (imported.problems.length > 0) session.exitCode = exitCodes.partial;

      const { out, json } = options;
      if (out !== undefined) {
        if (existsSync(out)) throw new Fault('item', say('cli.import.exists', { out }));
        await writeFile(out, `${harmlessJson(imported.settings)}\n`, { flag: 'wx' });
      }
      if (json) return session.printJson(imported);
      const read = sentence('cli.import.read', { paths: paths.concat(listPath ?? []) });
      if (out !== undefined)
        return session.print(read, sentence('cli.wrote', { out }), ...advice(session, imported));
      session.printJson(imported.settings);
      session.note(read, ...advice(session, imported));
    });
}

function advice({ show, words }: Session, { parameters, problems, todo, leftOut }: Imported): string[] {
  const bullets = (lines: Message[]) => lines.map((line) => `- ${show(line)}`);
  return [
    section(words('cli.import.parameters'), bicepParameters(parameters)),
    section(words('cli.import.left-out'), bullets(leftOut)),
    section(words('cli.import.todo'), bullets(todo)),
    section(words('cli.import.problems'), bullets(problems)),
  ].flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []));
}
