import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import { Command } from 'commander';
import type { Explained } from '../../sandbox/demo/left-alone.ts';
import type { DemoResult } from '../../sandbox/demo/results.ts';
import { say } from '../../shared/messages/message.ts';
import { showWallTime, type WallTime } from '../../shared/platform/time/wall-time.ts';
import { wallTimeOption } from '../options.ts';
import { exitCodes, type Session } from '../session.ts';
import { andMore, clip, indent, LISTED } from '../text.ts';

interface Options {
  data?: string;
  at?: WallTime;
  until?: WallTime;
  out: string;
  serve?: boolean;
  json?: boolean;
}

export function demoCommand(session: Session) {
  const { words, sentence } = session;
  return new Command('demo')
    .description(words('cli.command.demo'))
    .option('--data <file>', words('cli.option.data'))
    .option('--at <time>', words('cli.option.demo-at'), wallTimeOption)
    .option('--until <time>', words('cli.option.until'), wallTimeOption)
    .option('--out <folder>', words('cli.option.demo-out'), 'out/demo')
    .option('--serve', words('cli.option.serve'))
    .option('--json', words('cli.option.json'))
    .action(async (options: Options) => {
      const { startDemo } = await import('../../sandbox/demo/demo.ts');
      await using demo = await startDemo({
        ...options,
        out: resolve(options.out),
        onLog: (line) => session.log(options, session.show(line)),
      });
      const { result, explained, urls } = demo;
      if (options.json) session.printJson({ ...result, explained, ...urls });
      else {
        const { logFile, eventsFile } = result;
        session.print(...leftAloneLines(session, result, explained));
        session.print(...failureLines(session, result));
        if (logFile) session.print(...seriesLines(session, result), words('cli.demo.log', { logFile }));
        else session.print(...mailLines(session, result));
        session.print(words('cli.demo.calendar', { eventsFile }));
      }
      if (!urls) {
        session.exitCode = result.clean ? exitCodes.ok : exitCodes.partial;
        return;
      }
      const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
      session.log(options, '');
      session.log(options, words('cli.demo.console', { console: urls.console }));
      session.log(options, words('cli.demo.inbox', { inbox: urls.inbox }));
      session.log(options, sentence('cli.demo.stop'));
      await stopped;
    });
}

function leftAloneLines(session: Session, { leftAlone }: DemoResult, explained: Explained[]): string[] {
  const { show, words } = session;
  if (leftAlone.length === 0) return [];
  return [
    '',
    words('cli.demo.left-alone', { count: leftAlone.length }),
    ...explained.flatMap(({ pkid, subject, reasons }) =>
      indent([`${pkid} ${clip(subject, 60)}`.trimEnd(), ...indent(reasons.map(show))]),
    ),
    ...indent(andMore(session, leftAlone.length - explained.length)),
  ];
}

function mailLines({ words }: Session, { mails }: DemoResult): string[] {
  return [
    '',
    words('cli.demo.sent', { count: mails.length }),
    ...mails.flatMap(({ subject, to, eml, folder }) => [
      `  ${subject}  →  ${to.join(', ')}`,
      `    ${eml}`,
      `    ${folder}`,
    ]),
  ];
}

/** A heading, and the first of its entries. `--json` has them all. */
function listed(session: Session, heading: string, entries: string[][]): string[] {
  const more = andMore(session, entries.length - LISTED);
  return ['', heading, ...indent([...entries.slice(0, LISTED).flat(), ...more])];
}

function howOften({ words }: Session, times: WallTime[]): string {
  const first = showWallTime(times[0]);
  return times.length === 1
    ? words('cli.demo.once', { first })
    : words('cli.demo.times', { count: times.length, first, last: showWallTime(times.at(-1)) });
}

function failureLines(session: Session, { failed }: DemoResult): string[] {
  const { words } = session;
  if (failed.length === 0) return [];
  const series = Map.groupBy(failed, ({ lane, event }) =>
    words('cli.demo.series', { lane: say(`lane.${lane}`), event }),
  );
  const entries = Array.from(series, ([label, runs]) => {
    const times = runs.map(({ scheduledAt }) => scheduledAt);
    return [
      words('cli.labelled', { label, text: howOften(session, times) }),
      `  ${session.show(runs[0]?.reason ?? '')}`,
    ];
  });
  return listed(session, words('cli.demo.failed', { count: failed.length }), entries);
}

/** One entry for the mails of one kind to the same people. */
function seriesLines(session: Session, { mails }: DemoResult): string[] {
  const { words } = session;
  const [first] = mails;
  if (!first) return ['', words('cli.demo.sent', { count: 0 })];
  const series = Map.groupBy(mails, ({ subject, to }) => `${/^【.*?】/.exec(subject)?.[0]} ${to.join()}`);
  const entries = Array.from(series.values(), (all) => {
    const [{ subject, to } = first] = all;
    const times = all.map(({ sentAt }) => sentAt);
    return [`${clip(subject, 70)}  →  ${clip(to.join(', '), 70)}`, `  ${howOften(session, times)}`];
  });
  return [
    ...listed(session, words('cli.demo.sent-kinds', { count: mails.length }), entries),
    '',
    words('cli.demo.mails', { folder: dirname(first.eml) }),
    words('cli.demo.pages', { folder: dirname(first.folder) }),
  ];
}
