import { methodOf, readTrail, type Trail, type TrailStep } from '../../shared/operations/explain/trail.ts';
import { showWallTime } from '../../shared/platform/time/wall-time.ts';
import { chosenTarget, companyCommand, type TargetOptions, withTarget } from '../options.ts';
import type { Session } from '../session.ts';
import { clip, indent, section, table } from '../text.ts';

export function whyCommand(session: Session) {
  const command = withTarget(session, companyCommand(session, 'why', 'one'));
  return command.action((pkid: number | undefined, options: TargetOptions) => {
    const target = chosenTarget(pkid, options);
    return session.reportEach(options, {
      work: (app, company) => readTrail(app, company, target),
      lines: (trail) => trailLines(session, trail),
      ok: ({ trouble }) => !trouble,
    });
  });
}

function trailLines(session: Session, trail: Trail): string[] {
  const { show, words } = session;
  const { kind, pkid, subject, event, 參數顯示, keys, eventPkid, steps, olderMails } = trail;
  const facts = Object.entries({
    執行方法: methodOf(trail),
    參數: event?.參數,
    參數顯示,
    [words('console.origin')]:
      kind === 'mail' &&
      (eventPkid === undefined ? words('cli.why.no-event') : words('cli.why.event', { eventPkid })),
  }).flatMap(([label, value]) => (value ? [[label, clip(value, 400)]] : []));
  const keyRows = keys.map(({ key, value, isDefault, description }) => [
    key,
    isDefault ? words('cli.why.default', { value: clip(value, 60) }) : clip(value, 60),
    show(description),
  ]);
  return [
    words(kind === 'event' ? 'cli.event' : 'cli.mail', { pkid, subject: clip(subject, 200) }),
    ...indent(table(facts)),
    ...indent(indent(table(keyRows))),
    ...steps.flatMap((step) => ['', ...stepLines(session, step)]),
    ...(olderMails > 0 ? ['', words('cli.why.older', { count: olderMails })] : []),
  ];
}

function stepLines({ show, showState, words }: Session, step: TrailStep): string[] {
  const { lane, pkid, phase, scheduledAt, subject, recipients, attachments, findings, history, delivery } =
    step;
  const name =
    lane === 'mail' || lane === 'publish' ? `${words(`lane.${lane}`)} ${pkid}` : words(`lane.${lane}`);
  const otherTimes = history.some((entry) => entry.scheduledAt !== scheduledAt);
  const attempts = history.map(({ at, state, attempt, reason, scheduledAt: occurrence }) => [
    showWallTime(at),
    showState(state),
    ...(otherTimes ? [words('cli.why.occurrence', { time: showWallTime(occurrence) })] : []),
    attempt > 0 && state !== 'bounced' ? words('cli.why.attempt', { attempt }) : '',
    show(reason ?? ''),
  ]);
  const deliveries = delivery?.recipients.map(({ recipient, state, at, detail }) => [
    showWallTime(at),
    showState(state),
    recipient,
    detail,
  ]);
  return [
    words('cli.labelled', {
      label: scheduledAt ? words('cli.why.step', { name, time: showWallTime(scheduledAt) }) : name,
      text: showState(phase),
    }),
    ...indent([
      ...findings.map(({ trouble, message }) => `${trouble ? '!' : '-'} ${show(message)}`),
      ...(lane === 'mail' ? [words('cli.subject', { subject: clip(subject, 200) })] : []),
      ...(recipients ? [words('cli.to', { addresses: clip(recipients, 400) })] : []),
      ...(attachments.length > 0 ? [words('cli.why.files', { attachments })] : []),
      ...section(words('cli.why.history'), table(attempts)),
      ...section(words('cli.why.delivery', { id: delivery?.messageId ?? '' }), [
        ...table(deliveries ?? []),
        ...(delivery?.gap ? [show(delivery.gap.message)] : []),
      ]),
    ]),
  ];
}
