import { resolve } from 'node:path';
import { Option } from 'commander';
import { Fault } from '../../shared/faults.ts';
import { say } from '../../shared/messages/message.ts';
import { eachCompany } from '../../shared/operations/each-company.ts';
import type { LanePreview } from '../../shared/operations/preview/preview.ts';
import { showWallTime, type WallTime } from '../../shared/platform/time/wall-time.ts';
import { type CommonOptions, companyCommand, wallTimeOption, wholeNumber } from '../options.ts';
import type { Session } from '../session.ts';
import { clip, indent } from '../text.ts';

const MAX_DAYS = 62;

interface PreviewOptions extends CommonOptions {
  at?: WallTime;
  days?: number;
  out?: string;
}

export function previewCommand(session: Session) {
  const { words } = session;
  const daysOption = new Option('--days <number>', words('cli.option.preview-days', { most: MAX_DAYS }));
  return companyCommand(session, 'preview', 'one')
    .argument('[pkid]', words('cli.option.pkid'), wholeNumber)
    .addOption(daysOption.argParser(wholeNumber).conflicts('at'))
    .option('--at <time>', words('cli.option.preview-at'), wallTimeOption)
    .option('--out <folder>', words('cli.option.preview-out'))
    .action((pkid: number | undefined, options: PreviewOptions) => {
      const { days } = options;
      if (pkid !== undefined && days === undefined) return previewEvent(session, pkid, options);
      if (pkid === undefined && days && days <= MAX_DAYS) return previewComing(session, days, options);
      throw new Fault('item', say('preview.give-target', { most: MAX_DAYS }));
    });
}

async function previewEvent(session: Session, pkid: number, options: PreviewOptions): Promise<void> {
  const { preview } = await import('../../shared/operations/preview/preview.ts');
  await session.reportEach(options, {
    work: (app, company) =>
      preview(app, company, pkid, resolve(options.out ?? `out/preview/${company.id}-${pkid}`), options.at),
    lines: ({ subject, previews }) => [
      session.words('cli.event', { pkid, subject: clip(subject, 200) }),
      ...previews.flatMap((lane) => laneLines(session, lane)),
    ],
    ok: ({ previews }) => previews.every(({ problem }) => !problem),
  });
}

function previewComing(session: Session, days: number, options: PreviewOptions): Promise<void> {
  const { show, words } = session;
  return session.withApp(options, async (app, companies) => {
    const { previewDays, tally } = await import('../../shared/operations/preview/preview-days.ts');
    let progress = { done: 0, total: 0 };
    const working = eachCompany(companies, (company) =>
      previewDays(app, company, days, resolve(options.out ?? `out/preview/${company.id}`), (done, total) => {
        progress = { done, total };
      }),
    );
    const outcomes = await session.showingProgress(working, () => words('preview.progress', progress));
    session.report(options, outcomes, {
      lines(preview) {
        // A recurring event's failure is said once.
        const problems = preview.runs.flatMap(({ pkid, subject, problem }) =>
          problem
            ? `${words('cli.event', { pkid, subject: clip(subject, 60) })} ${words('cli.preview.problem', { problem })}`
            : [],
        );
        return [show(tally(preview)), ...new Set(problems), ...preview.notes.map(show), preview.index];
      },
      ok: ({ runs }) => runs.every(({ problem }) => !problem),
    });
  });
}

function laneLines({ show, words }: Session, preview: LanePreview): string[] {
  const { lane, scheduledAt, notes, mail, copies = [], problem } = preview;
  const linesOf = (each: NonNullable<typeof mail>) => [
    words('cli.subject', { subject: each.subject }),
    ...(['to', 'cc', 'bcc'] as const).flatMap((header) =>
      each[header].length > 0 ? words(`cli.${header}`, { addresses: each[header] }) : [],
    ),
    each.eml,
    each.html,
    ...each.attachments,
  ];
  const written = [
    ...(mail ? linesOf(mail) : problem ? [] : [words('cli.preview.no-mail')]),
    ...copies.flatMap((copy) => [
      words('cli.preview.copy', { name: clip(copy.name, 60) }),
      ...indent(linesOf(copy)),
    ]),
    ...(problem ? [words('cli.preview.problem', { problem })] : []),
  ];
  return [
    '',
    words('cli.preview.as-of', { lane: say(`lane.${lane}`), time: showWallTime(scheduledAt) }),
    ...indent([...notes.map((note) => `- ${show(note)}`), ...written]),
  ];
}
