import { randomUUID } from 'node:crypto';
import { Fault, messageOf, reasonOf } from '../../faults.ts';
import { inEnglish, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { DAY, SECOND } from '../../platform/time/clock.ts';
import { secretsInUse } from '../../settings/settings.ts';
import { logFor } from '../log.ts';
import type { CompanyStatus } from '../store.ts';
import { companyProblems, EXPIRY_WARNING, type CompanyCheck, takeNews } from './news.ts';
import { prune } from './prune.ts';
import type { WatchServices } from './services.ts';
import { signalStalls, stallProblems } from './stall-problems.ts';
import type { Problems } from './state.ts';
import { readUnfinished } from './unfinished.ts';

const NOTICES_PER_TICK = 5000;

/** The timer's work: wake every lane that has work coming, then tell the administrators what has changed. */
export async function tick(services: WatchServices): Promise<void> {
  const { settings, clock, telemetry, stateBlob, store, adminMail } = services;
  const secretProblems = expiringSecrets(services);
  const checks = await Promise.all(settings.companies.map((company) => checkCompany(services, company)));
  const reachable = checks.flatMap((check) => ('status' in check ? check.company : []));
  telemetry.event('Tick', { companies: checks.length, unreachable: checks.length - reachable.length });

  const state = await stateBlob.load().catch((error: unknown) => {
    // With storage down no lane is woken and no digest goes, so Azure Monitor is all that is left.
    for (const check of checks) signalStalls(services, check, undefined, clock.now());
    throw error;
  });
  const now = (state.lastTickAt = clock.now());
  const problems = await secretProblems;
  for (const check of checks) {
    const items = signalStalls(services, check, state.looks[check.company.id] ?? { at: now, items: [] }, now);
    const others = companyProblems(check, state.problems, now);
    Object.assign(problems, others, stallProblems(state, check, items, others, now));
  }
  const content = adminMail.composeDigest(takeNews(state, problems, checks), now);
  if (settings.Scheduler.AlertRecipients.length === 0) state.outbox = [];
  else if (content) state.outbox.push({ runId: randomUUID(), startedAt: now, retryAt: now, content });
  // Saved before SQL marks its notices as reported, so that a crash cannot lose the digest.
  if (content) await stateBlob.save(state);

  const orNextTick = (name: string, work: Promise<unknown>) =>
    work.catch((error: unknown) =>
      telemetry.log('WARN', `${name} is left to the next tick: ${messageOf(error)}`),
    );
  await orNextTick('Sending the digest', adminMail.sendOutbox(state));
  await Promise.all([
    orNextTick('Looking for bounces', adminMail.collectBounces(state, reachable)),
    ...reachable.flatMap((company) => {
      const told = state.told[company.id];
      const pruning = orNextTick(`Pruning ${company.id}`, prune(services, state, company));
      return told
        ? [pruning, orNextTick(`Noting the digest in ${company.id}`, store.markReported(company, told))]
        : pruning;
    }),
  ]);
  await stateBlob.save(state);
}

async function checkCompany(services: WatchServices, company: Company): Promise<CompanyCheck> {
  const { store, clock, telemetry, wakeUps } = services;
  try {
    const status = await withOneRetry(() =>
      store.peek(company, clock.now(), NOTICES_PER_TICK, { configure: true }),
    );
    await services.lookout?.watch(company, status);
    const wakeError = await wakeUps.plan(company, status).then(() => undefined, reasonOf);
    if (wakeError) logFor(telemetry, company, 'ERROR', inEnglish(wakeError));
    if (!status.paused) measure(services, company, status);
    const unfinished = await withOneRetry(() => readUnfinished(services, company, status));
    return { company, status, unfinished, wakeError };
  } catch (error) {
    const reason = messageOf(error);
    logFor(telemetry, company, 'ERROR', `Unreachable: ${reason}`);
    telemetry.event('CompanyUnreachable', { company: company.id, reason });
    return { company, error: reasonOf(error) };
  }
}

/** A pooled connection may have died while idle, which is no outage. */
function withOneRetry<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  return ask().catch((error: unknown) => {
    if (error instanceof Fault && error.kind === 'passing') return ask();
    throw error;
  });
}

function measure({ clock, telemetry }: WatchServices, company: Company, { lanes }: CompanyStatus): void {
  const now = clock.now();
  for (const [lane, { due, running, waiting, overdueSince = now, blockedReason }] of lanes) {
    const where = { company: company.id, lane };
    telemetry.metric('Backlog', due + running + waiting, where);
    telemetry.metric('BacklogAgeSeconds', (now - overdueSince) / SECOND, where);
    if (blockedReason) telemetry.event('LaneBlocked', { ...where, reason: inEnglish(blockedReason) });
  }
}

/** Reading every secret also keeps a good value of each at hand for a Key Vault outage. */
async function expiringSecrets({ settings, secrets, clock, telemetry }: WatchServices): Promise<Problems> {
  await Promise.allSettled(secretsInUse(settings).map((name) => secrets.get({ name })));
  const now = clock.now();
  const problems: Problems = {};
  for (const { name, expiresAt } of secrets.expiries()) {
    if (expiresAt - now > EXPIRY_WARNING) continue;
    telemetry.event('SecretExpiring', { secret: name, daysLeft: Math.floor((expiresAt - now) / DAY) });
    const reason = say('problem.secret-expires', { date: new Date(expiresAt).toISOString().slice(0, 10) });
    problems[`secret ${name}`] = { title: say('problem.secret', { secret: name }), reason, since: now };
  }
  return problems;
}
