import { type CommonOptions, companyCommand, wholeNumber } from '../options.ts';
import type { Session } from '../session.ts';
import { clip } from '../text.ts';

export function sendCommand(session: Session) {
  const { words } = session;
  return companyCommand(session, 'send', 'one')
    .argument('<pkid>', words('cli.option.pkid'), wholeNumber)
    .requiredOption('--to <address>', words('cli.option.send-to'))
    .option('--copy <name>', words('cli.option.send-copy'))
    .action(async (pkid: number, options: CommonOptions & { to: string; copy?: string }) => {
      const { sendTest } = await import('../../shared/operations/actions/send.ts');
      const request = { pkid, to: options.to, copy: options.copy };
      await session.reportEach(options, {
        work: (app, company) => sendTest(app, company, request, session.operator(company)),
        lines: ({ mail, address, subject, delay }) => [
          words('cli.send.queued', { mail, address, subject: clip(subject, 200) }),
          ...(delay ? [session.show(delay.message)] : []),
        ],
        ok: ({ delay }) => !delay?.trouble,
      });
    });
}
