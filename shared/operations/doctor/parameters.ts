import type { App } from '../../app.ts';
import type { Declaration } from '../../calendar/declaration.ts';
import { Parameters } from '../../calendar/parameters.ts';
import { Recurrence } from '../../calendar/recurrence.ts';
import { reasonOf } from '../../faults.ts';
import { inEnglish, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { UnknownMethod } from '../../tasks/registry.ts';
import { nameEvents, readCalendar, type TaskEvents, tooManyTasks } from './calendar.ts';
import { check, error, type Finding, together, warning } from './finding.ts';

export const PARAMETERS_FIX = say('doctor.correct-parameters');

/** Whether a run would refuse the event for its method or its 參數. If not, `lookFurther` goes on from there. */
export function examineParameters(
  app: Pick<App, 'tasks'>,
  company: Company,
  task: TaskEvents,
  lookFurther?: (parameters: Parameters, declaration?: Declaration) => Promise<Finding[]> | Finding[],
): Promise<Finding[]> {
  return check('parameters', PARAMETERS_FIX, () => {
    const parameters = new Parameters(task.參數);
    Recurrence.of(task.參數, company.timeZone);
    try {
      return together([
        app.tasks.check(task, parameters).map((text) => warning('parameters', text, PARAMETERS_FIX)),
        lookFurther?.(parameters, app.tasks.declarationOf(task, parameters)) ?? [],
      ]);
    } catch (cause) {
      if (!(cause instanceof UnknownMethod)) throw cause;
      return [error('unknown-method', reasonOf(cause), say('doctor.correct-method'))];
    }
  });
}

/** One finding for each problem, which names the events that have it. */
export async function examineEach(
  tasks: TaskEvents[],
  examine: (task: TaskEvents) => Promise<Finding[]>,
): Promise<Finding[]> {
  const ofEvents = await Promise.all(
    tasks.map(async (task) => (await examine(task)).map((finding) => ({ finding, task }))),
  );
  const byProblem = Map.groupBy(ofEvents.flat(), ({ finding }) => inEnglish(finding.problem));
  return [...byProblem.values()].flatMap((alike) => {
    const events = alike.map(({ task }) => task);
    return alike.slice(0, 1).map(({ finding }) => ({
      ...finding,
      problem: say('doctor.about', { subject: nameEvents(events), problem: finding.problem }),
      pkids: events.map(({ pkid }) => pkid),
    }));
  });
}

/** The pending events that this release would refuse, in a company whose SQL is of another release. */
export async function examineBeforeUpgrade(
  app: Pick<App, 'sql' | 'clock' | 'settings' | 'tasks'>,
  company: Company,
): Promise<Finding[]> {
  const { tasks, complete } = await readCalendar(app, company);
  const findings = await examineEach(tasks, (task) => examineParameters(app, company, task));
  return complete ? findings : [...findings, tooManyTasks];
}
