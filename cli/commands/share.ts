import { Fault, messageOf } from '../../shared/faults.ts';
import { say } from '../../shared/messages/message.ts';
import { outcomeOf, type PerCompany } from '../../shared/operations/each-company.ts';
import { planSharing, type SharePlan } from '../../shared/operations/sharing/script.ts';
import type { Company } from '../../shared/platform/company.ts';
import type { Login } from '../../shared/platform/secrets/account.ts';
import { numberOf } from '../../shared/platform/sql/errors.ts';
import { scriptOf } from '../../shared/platform/sql/install-script.ts';
import { sqlReason } from '../../shared/platform/sql/own-errors.ts';
import { MINUTE, SECOND } from '../../shared/platform/time/clock.ts';
import { type ChangeOptions, changeCommand } from '../options.ts';
import type { Session } from '../session.ts';
import { companiesToInstall, requireSettings } from '../settings-file.ts';
import { adminLogin } from '../sql-only.ts';
import { writeSqlFile } from '../text.ts';

interface ShareOptions extends ChangeOptions {
  windowsLogin?: string[];
  undo?: boolean;
  out?: string;
}

export function shareCommand(session: Session) {
  const { words } = session;
  return changeCommand(session, 'share')
    .option('--admin <user>', words('cli.option.admin'))
    .option('--windows-login <names...>', words('cli.option.windows-login'))
    .option('--undo', words('cli.option.share-undo'))
    .option('--out <file>', words('cli.option.share-out'))
    .action((options: ShareOptions) => share(session, options));
}

async function share(session: Session, options: ShareOptions): Promise<void> {
  const { words, sentence } = session;
  const { undo = false, windowsLogin: logins = [], out } = options;
  if (!undo && logins.length === 0) throw new Fault('item', say('share.give-login'));
  const companies = companiesToInstall(await requireSettings(options, session.terminal), options);
  const admin = await adminLogin(session, options);

  // The first failure ends the planning, so that a mistyped password cannot lock the account.
  const plans: { company: Company; result: SharePlan }[] = [];
  for (const company of companies) {
    const result = await asAdmin(company, admin, (run) =>
      planSharing(run, company.databases, { undo, logins }),
    );
    plans.push({ company, result });
  }
  const unchanged = sentence(undo ? 'share.nothing-to-undo' : 'share.already');
  const view = {
    lines: ({ changes }: SharePlan) => (changes.length > 0 ? changes.flatMap(showChange) : [unchanged]),
  };
  if (out) {
    const script = plans.map(({ result }) => scriptOf('sharing with the Windows worker', result.batches));
    await writeSqlFile(out, script.join(''));
    session.note(words('cli.wrote', { out }));
  }
  if (out || options.dryRun) return session.report(options, plans, view);
  if (plans.some(({ result }) => result.changes.length > 0))
    await session.confirm(options, plans, view, words('share.question'));

  const outcomes: PerCompany<{ changed: string[] }>[] = [];
  for (const { company, result } of plans) {
    const apply = () =>
      asAdmin(company, admin, async (run) => {
        for (const batch of result.batches) await run(batch);
        return { changed: result.changes.map(({ name }) => name) };
      });
    outcomes.push(await outcomeOf(company, apply));
  }
  session.report(options, outcomes, {
    lines: ({ changed }) => [changed.length > 0 ? sentence(undo ? 'share.undone' : 'share.done') : unchanged],
  });
}

/** The whole new text, with the lines that go and come marked. */
function showChange({ name, before, after }: SharePlan['changes'][number]): string[] {
  const [old = [], next = []] = [before, after].map((text) => text.split(/\r?\n/));
  return [
    `dbo.${name}`,
    ...old.filter((line) => !next.includes(line)).map((line) => `- ${line}`),
    ...next.map((line) => `${old.includes(line) ? ' ' : '+'} ${line}`),
  ];
}

/** Closing the session rolls back whatever `work` left open. */
async function asAdmin<Result>(
  { endpoint }: Company,
  admin: Login,
  work: (run: Parameters<typeof planSharing>[0]) => Promise<Result>,
): Promise<Result> {
  const { SqlConnection } = await import('../../shared/platform/sql/connection.ts');
  const connection = await SqlConnection.connect(endpoint, admin, 15 * SECOND);
  try {
    return await work((batch) => connection.run({ batch }, AbortSignal.timeout(MINUTE)));
  } catch (error) {
    throw error instanceof Fault ? error : new Fault('item', sqlReason(numberOf(error), messageOf(error)));
  } finally {
    connection.close();
  }
}
