import { Option } from 'commander';
import { pause, type WaitOptions } from '../../shared/operations/actions/pause.ts';
import type { Summary } from '../../shared/operations/items.ts';
import { MINUTE } from '../../shared/platform/time/clock.ts';
import { type CommonOptions, companyCommand, wholeNumber } from '../options.ts';
import type { Session } from '../session.ts';
import { itemList } from '../text.ts';

export function pauseCommand(session: Session) {
  const { words } = session;
  const wait = new Option('--wait [minutes]', words('cli.option.wait'));
  return companyCommand(session, 'pause', 'chosen')
    .addOption(wait.preset('30').argParser(wholeNumber))
    .action((options: CommonOptions & { wait?: number }) =>
      session.reportEach(options, {
        work(app, company) {
          const waiting = options.wait ? waitingFor(session, company.id, options.wait) : undefined;
          return pause(app, company, session.operator(company).name, waiting);
        },
        lines: ({ unfinished }) => lines(session, unfinished),
        ok: ({ unfinished }) => unfinished.length === 0,
      }),
    );
}

function waitingFor(session: Session, id: string, minutes: number): WaitOptions {
  let said = '';
  return {
    ms: minutes * MINUTE,
    onWait(left, paused) {
      const code = paused ? 'cli.pause.waiting' : 'cli.pause.waiting-first';
      const line = session.words(code, { id, count: left.length });
      if (line !== said) session.note((said = line));
    },
  };
}

function lines(session: Session, unfinished: Summary[]): string[] {
  const { words, sentence } = session;
  if (unfinished.length === 0) return [sentence('cli.pause.idle')];
  return [
    sentence('cli.pause.busy'),
    ...itemList(session, words('cli.pause.unfinished'), unfinished),
    sentence('cli.pause.not-yet'),
  ];
}
