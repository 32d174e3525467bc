import { resolve } from 'node:path';
import { Option } from 'commander';
import { Fault } from '../../shared/faults.ts';
import { say } from '../../shared/messages/message.ts';
import { download, type Download, listFiles, type RunFile } from '../../shared/operations/files.ts';
import { showWallTime } from '../../shared/platform/time/wall-time.ts';
import { chosenTarget, companyCommand, type TargetOptions, withTarget } from '../options.ts';
import type { Session } from '../session.ts';
import { table } from '../text.ts';

interface FilesOptions extends TargetOptions {
  list?: boolean;
  run?: string;
  everyRun?: boolean;
  out?: string;
}

export function filesCommand(session: Session) {
  const { words } = session;
  return withTarget(session, companyCommand(session, 'files', 'one'))
    .option('--list', words('cli.option.list'))
    .addOption(new Option('--run <id>', words('cli.option.run')).conflicts('everyRun'))
    .option('--every-run', words('cli.option.every-run'))
    .option('--out <folder>', words('cli.option.files-out'))
    .action((pkid: number | undefined, options: FilesOptions) => {
      const target = chosenTarget(pkid, options);
      if (options.list)
        return session.reportEach(options, {
          work: async (app, company) => ({ files: await listFiles(app, company, target) }),
          lines: ({ files }) => listLines(session, files),
          ok: ({ files }) => files.length > 0,
        });
      return session.reportEach(options, {
        async work(app, company) {
          const wanted = choose(await listFiles(app, company, target), options);
          const files: Download[] = [];
          for (const file of wanted) {
            const progress = { path: file.path, number: files.length + 1, total: wanted.length };
            session.note(words('cli.files.downloading', progress));
            files.push(await download(app, company, file, resolve(options.out ?? `out/files/${company.id}`)));
          }
          return { files };
        },
        lines: ({ files }) => downloadLines(session, files),
        ok: ({ files }) => files.length > 0 && files.every((file) => 'savedAs' in file),
      });
    });
}

function choose(files: RunFile[], { run, everyRun }: FilesOptions): RunFile[] {
  if (everyRun) return files;
  // A test belongs to no run.
  const latest = files.find(({ runId }) => runId)?.runId;
  if (run === undefined) return files.filter(({ runId }) => runId === latest);
  const ofRun = files.filter(({ runId }) => runId?.startsWith(run.toLowerCase()));
  if (ofRun.length === 0) throw new Fault('item', say('cli.files.unknown-run', { run }));
  return ofRun;
}

function listLines({ words, sentence }: Session, files: RunFile[]): string[] {
  if (files.length === 0) return [sentence('cli.files.none')];
  const headings = (['run', 'queued', 'mail', 'file'] as const).map((name) => words(`cli.files.${name}`));
  const rows = files.map(({ runId = '', queuedAt, mailPkid, path }) => [
    runId.slice(0, 8),
    showWallTime(queuedAt),
    mailPkid,
    path,
  ]);
  return table([headings, ...rows]);
}

function downloadLines({ words, sentence }: Session, files: Download[]): string[] {
  if (files.length === 0) return [sentence('cli.files.none')];
  return files.flatMap((file) =>
    'savedAs' in file
      ? [file.savedAs, words('cli.files.saved', { bytes: file.bytes, sha256: file.sha256 })]
      : [file.path, words('cli.files.failed', { problem: file.problem })],
  );
}
