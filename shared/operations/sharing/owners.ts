import type { App } from '../../app.ts';
import { foldName } from '../../calendar/methods.ts';
import { Fault } from '../../faults.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import type { RowOf } from '../../platform/sql/procedures/all.ts';
import { toUtcText } from '../../platform/time/wall-time.ts';
import { bareProcedure, readRegistrations } from '../../tasks/dispatcher/procedures.ts';
import { findAdded, requireAdded } from '../../tasks/reports/added.ts';
import { readNewParameters } from '../../tasks/sharing.ts';
import { error, type Finding, warning } from '../doctor/finding.ts';

type Services = Pick<App, 'sql' | 'clock' | 'tasks'>;

type ShareRule = RowOf<'SHARE_STATUS', 1>;
export type Sharing = NonNullable<Awaited<ReturnType<typeof readSharing>>>;

/** Undefined unless the company's calendar is shared. */
export async function readSharing({ sql }: Pick<App, 'sql'>, company: Company) {
  const [procedures, rules, pending] = await sql.call(company, 'SHARE_STATUS', {});
  if (procedures.length === 0) return undefined;
  const idle = rules
    .filter((rule) => !pending.some(({ kind, name }) => kind === rule.kind && name === rule.name))
    .map((rule) => ({ ...rule, events: 0 }));
  const overwritten = procedures.some(({ state }) => state === 'overwritten');
  return { procedures, overwritten, owners: [...pending, ...idle] };
}

/** A line for each kind of event and its owner. */
export function describeOwners({ owners, procedures }: Sharing): Message[] {
  return [
    ...owners.map(({ kind, name, owner, events }) =>
      say(`share.owner.${owner}`, { what: say(`share.kind.${kind}`, { name }), events }),
    ),
    say('share.old-queue'),
    ...(procedures.some(({ state }) => state === 'starting') ? [say('share.starting')] : []),
  ];
}

export function sharingFindings(sharing: Sharing): Finding[] {
  const owners = describeOwners(sharing);
  const shared = warning('shared', say('share.is-shared', { owners }), say('share.how-to-move'));
  if (!sharing.overwritten) return [shared];
  return [error('share-overwritten', say('share.overwritten'), say('share.share-again')), shared];
}

/** Gives a kind of event to one worker. What could only fail here is refused. */
export async function move(app: Services, company: Company, { kind, name: typed, owner }: ShareRule) {
  const name = kind === 'procedure' ? bareProcedure(typed) : foldName(typed);
  const before = await readSharing(app, company);
  if (!before) throw new Fault('item', say('share.not-shared'));
  if (kind === 'report') {
    const [reports] = await app.sql.call(company, 'REPORT_LIST', {});
    const added = /^\d+$/.test(name) ? findAdded(reports, Number(name)) : requireAdded(reports, typed);
    if (added && owner === 'windows') throw new Fault('item', say('share.added-stays', { name: added.name }));
    if (added) return { ...before, stays: false, added: added.name };
  }
  if (kind === 'method' || kind === 'procedure') {
    const known =
      kind === 'method'
        ? app.tasks.methods
        : (await readRegistrations(app.sql, company)).map(({ procedure_name }) => procedure_name);
    const wasMoved = before.owners.some((rule) => rule.kind === kind && rule.name === name);
    if (!known.map(foldName).includes(name) && !(owner === 'windows' && wasMoved))
      throw new Fault('item', say(`share.unknown-${kind}`, { name: typed, known }));
  }
  await readNewParameters(app.sql, company);
  await app.sql.call(company, 'SHARE_MOVE', { kind, name, owner, now: toUtcText(app.clock.now()) });
  const after = (await readSharing(app, company)) ?? before;
  const stays = after.owners.some((rule) => rule.kind === kind && rule.name === name && rule.owner !== owner);
  return { ...after, stays, added: undefined };
}

/** Giving a number to an added report moves its events here, so it is refused whenever that move would be. */
export async function checkReportMove(app: Pick<App, 'sql' | 'clock'>, company: Company, number: number) {
  if (!(await readSharing(app, company))) return;
  await readNewParameters(app.sql, company);
  const rule = { kind: 'report', name: String(number), owner: 'scheduler' };
  await app.sql.call(company, 'SHARE_MOVE', { ...rule, now: toUtcText(app.clock.now()), only_check: true });
}
