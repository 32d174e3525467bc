import { Option } from 'commander';
import { Fault } from '../../shared/faults.ts';
import { say } from '../../shared/messages/message.ts';
import { describeOwners, move } from '../../shared/operations/sharing/owners.ts';
import { type CommonOptions, companyCommand, reportKey } from '../options.ts';
import type { Session } from '../session.ts';

const kinds = ['report', 'procedure', 'method', 'notifications'] as const;
type Kind = (typeof kinds)[number];
type MoveOptions = CommonOptions & { back?: boolean } & Partial<Record<Kind, string | number | true>>;

export function moveCommand(session: Session) {
  const { words } = session;
  const option = (kind: Kind, value = '') =>
    new Option(`--${kind}${value}`, words(`cli.option.move-${kind}`)).conflicts(
      kinds.filter((other) => other !== kind),
    );
  return companyCommand(session, 'move', 'chosen')
    .addOption(option('report', ' <report>').argParser(reportKey))
    .addOption(option('procedure', ' <name>'))
    .addOption(option('method', ' <name>'))
    .addOption(option('notifications'))
    .option('--back', words('cli.option.move-back'))
    .action((options: MoveOptions) => {
      const kind = kinds.find((each) => options[each] !== undefined);
      if (!kind) throw new Fault('item', say('share.move-what'));
      const name = kind === 'notifications' ? '' : String(options[kind]);
      const owner = options.back ? 'windows' : 'scheduler';
      return session.reportEach(options, {
        work: (app, company) => move(app, company, { kind, name, owner }),
        lines: (result) => [
          ...describeOwners(result).map(session.show),
          ...(result.stays ? [words('share.some-stay')] : []),
          ...(result.added ? [words('share.added-is-here', { name: result.added })] : []),
        ],
      });
    });
}
