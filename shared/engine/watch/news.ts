import { type Message, say, sentences } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { DAY } from '../../platform/time/clock.ts';
import { laneLabel } from '../model.ts';
import { describeRestore } from '../progress.ts';
import type { CompanyStatus, Notice } from '../store.ts';
import type { Problem, Problems, WatchState } from './state.ts';
import type { UnfinishedItem } from './unfinished.ts';

/** What a tick saw of one company. */
export type CompanyCheck = { company: Company } & (
  | { status: CompanyStatus; unfinished: UnfinishedItem[]; wakeError: Message | undefined }
  | { error: Message }
);

export interface News {
  began: Problem[];
  ended: Problem[];
  notices: { company: Company; notices: Notice[] }[];
}

export function companyProblems(check: CompanyCheck, known: Problems, now: number): Problems {
  const { id, displayName: company } = check.company;
  const problem = (title: Message, reason: Message) => ({ company: id, title, reason, since: now });
  if ('error' in check) {
    // Its lanes cannot be seen, so their known problems stay.
    const unchanged = Object.entries(known).filter(([, other]) => other.company === id);
    return {
      ...Object.fromEntries(unchanged),
      [`${id} unreachable`]: problem(say('problem.unreachable', { company }), check.error),
    };
  }
  const { lanes, restore, unusable, sharing } = check.status;
  const problems: Problems = {};
  if (restore) {
    const reason = describeRestore(check.company, restore);
    problems[`${id} restored`] = problem(say('problem.restored', { company }), reason);
  }
  if (sharing === 'overwritten') {
    const reason = sentences(say('share.overwritten'), say('share.share-again'));
    problems[`${id} overwritten`] = problem(say('problem.overwritten', { company }), reason);
  }
  for (const event of unusable) {
    const title = say('problem.unusable', { company, pkid: event.pkid, subject: event.subject });
    problems[`${id} event ${event.pkid} ${event.flaw}`] = problem(title, sentences(event.problem, event.fix));
  }
  for (const [lane, { blockedReason, running }] of lanes) {
    const key = `${id} ${lane}`;
    if (blockedReason)
      problems[key] = problem(say('problem.blocked', { company, lane: laneLabel(lane) }), blockedReason);
    // Blocked work shows as running during each new attempt, which is not yet a recovery.
    else if (known[key] && running > 0) problems[key] = known[key];
  }
  return problems;
}

export const EXPIRY_WARNING = 30 * DAY;

/** Finds what the administrators have not been told, and notes in `state` that they have. */
export function takeNews(state: WatchState, problems: Problems, checks: CompanyCheck[]): News {
  // A company that was taken out of the settings has not recovered.
  const watched = new Set([undefined, ...checks.map(({ company }) => company.id)]);
  const news: News = {
    began: Object.entries(problems).flatMap(([key, problem]) => (state.problems[key] ? [] : problem)),
    ended: Object.entries(state.problems).flatMap(([key, problem]) =>
      problems[key] || !watched.has(problem.company) ? [] : problem,
    ),
    notices: [],
  };
  state.problems = Object.fromEntries(
    Object.entries(problems).map(([key, problem]) => [
      key,
      { ...problem, since: state.problems[key]?.since ?? problem.since },
    ]),
  );
  for (const check of checks) {
    if ('error' in check) continue;
    const { company, status } = check;
    const told = new Set(state.told[company.id]);
    const notices = status.notices.filter(({ id }) => !told.has(id));
    if (notices.length > 0) news.notices.push({ company, notices });
    if (status.notices.length > 0) state.told[company.id] = status.notices.map(({ id }) => id);
    else delete state.told[company.id];
  }
  return news;
}
