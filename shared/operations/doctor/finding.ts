import { reasonOf } from '../../faults.ts';
import { inEnglish, type Message, type MessageValue, say } from '../../messages/message.ts';

export interface Finding {
  /** An error keeps work from being done, or lets it be done twice. A warning may be what the site wants. */
  severity: 'error' | 'warning';
  code: string;
  problem: Message;
  fix: Message;
  /** What the fix has a DBA paste. */
  sql?: string;
  /** The events that it is about. Of events that ask for exactly the same, only one is here. */
  pkids?: number[];
}

export function error(code: string, problem: Message, fix: Message): Finding {
  return { severity: 'error', code, problem, fix };
}

export function warning(code: string, problem: Message, fix: Message): Finding {
  return { severity: 'warning', code, problem, fix };
}

export function notChecked(problem: Message): Finding {
  return warning('not-checked', problem, say('sql-only.give-app'));
}

/** Undefined unless the cause is a secret that could not be had, which any call may run into. */
export function secretFinding(cause: unknown): Finding | undefined {
  const problem = reasonOf(cause);
  if (problem.code === 'sql-only.absent' || problem.code === 'sql-only.no-report-user')
    return notChecked(problem);
  if (problem.code === 'secret.missing') return error('secret-missing', problem, say('doctor.set-secret'));
  if (problem.code === 'secret.not-a-login')
    return error('secret-malformed', problem, say('doctor.set-secret-again'));
  if (problem.code !== 'secret.unreadable') return undefined;
  return error('key-vault', problem, say('doctor.check-key-vault'));
}

/** Runs one check. If it throws, that is its finding, and the other checks go on. */
export async function check(
  code: string,
  fix: Message,
  look: () => Promise<Finding[] | void> | Finding[] | void,
): Promise<Finding[]> {
  try {
    return (await look()) ?? [];
  } catch (cause) {
    return [secretFinding(cause) ?? error(code, reasonOf(cause), fix)];
  }
}

/** The findings of several checks. A problem that more than one of them found is listed once. */
export async function together(checks: (Promise<Finding[]> | Finding[])[]): Promise<Finding[]> {
  const findings = (await Promise.all(checks.map(async (pending) => pending))).flat();
  return [...new Map(findings.map((finding) => [inEnglish(finding.problem), finding])).values()];
}

/** Many events may need the same check. The first call for a key makes it, and later ones share its result. */
export function oncePerKey<Key, Rest extends unknown[], Result>(look: (key: Key, ...rest: Rest) => Result) {
  const results = new Map<Key, Result>();
  return (key: Key, ...rest: Rest): Result => {
    const result = results.get(key) ?? look(key, ...rest);
    results.set(key, result);
    return result;
  };
}

export const NAMED_AT_MOST = 5;

/** `a, b, c and 7 more` */
export function someOf(items: (string | number)[], total = items.length): MessageValue {
  const shown = items.slice(0, NAMED_AT_MOST);
  return total > shown.length ? say('doctor.and-more', { shown, more: total - shown.length }) : shown;
}
