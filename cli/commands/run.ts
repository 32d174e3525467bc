import { logOnly } from '../../shared/platform/telemetry/telemetry.ts';
import { toJson } from '../json.ts';
import { type CommonOptions, companyCommand } from '../options.ts';
import { exitCodes, type Session } from '../session.ts';

export function runCommand(session: Session) {
  return companyCommand(session, 'run').action((options: CommonOptions) => {
    const settled: object[] = [];
    return session.withApp(
      options,
      async (app, companies) => {
        // The first Ctrl+C hands back what has not started; the second ends the process.
        const stop = () => void app.close();
        process.once('SIGINT', stop);
        const outcomes = await session.each(companies, async (company) => ({
          ok: await app.runOnce([company]),
        }));
        process.off('SIGINT', stop);
        if (!outcomes.every((outcome) => 'result' in outcome && outcome.result.ok))
          session.exitCode = exitCodes.partial;
        session.log(options, `[Scheduler] Done. exitCode=${session.exitCode}`);
        if (options.json) session.printJson({ companies: outcomes.map(toJson), settled });
      },
      {
        ...logOnly((level, message) => session.log(options, `[${level}] ${message}`)),
        event(name, properties) {
          if (options.json && name === 'WorkSettled') settled.push(properties);
        },
      },
    );
  });
}
