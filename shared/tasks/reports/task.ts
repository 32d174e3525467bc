import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import type { Outcome } from '../../engine/model.ts';
import { toMessage } from '../../faults.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import { MINUTE } from '../../platform/time/clock.ts';
import { toWallTime } from '../../platform/time/wall-time.ts';
import { previewKeeper } from '../split/preview-folder.ts';
import type { Task, TaskInput, TaskRun, TaskServices } from '../task.ts';
import { openReport } from './customdash.ts';
import { newRunFolder } from './names.ts';
import { readPassword } from './password.ts';
import { type ReportDraft, ReportMaker } from './produce.ts';
import type { Publication } from './publish/lane.ts';
import { describeParameters, readRequest, type ReportRequest } from './request.ts';
import { deleteExpired } from './retention.ts';
import { headlessAccount, RefusedSignIn } from './sign-in.ts';

/** Long enough for `Account` to try an unchanged password a third time, should the ERP be the side that lags. */
const ROTATION_MINUTES = 35;

export function scheduledDeckTask(services: TaskServices): Task {
  const { sql, secrets, clock } = services;
  const account = headlessAccount(services);
  const passwordOf = async ({ passwordName }: ReportRequest) =>
    passwordName && readPassword(secrets, passwordName);
  return {
    async run(run) {
      const { company, pkid, runId, pauseDeadline } = run;
      const [[queued]] = await sql.call(company, 'REPORT_QUEUED', { event_pkid: pkid, run_id: runId });
      if (queued) return { type: 'done', reason: say('report.queued-earlier') };

      const request = readRequest(run.parameters, run.scheduledAt);
      try {
        const configuration = await openReport(sql, company, request, () => account.signIn(company));
        // While Storage is down, each retry should cost the ERP no query.
        await services.files.sizeOf(company, request.folder);
        const { note, problems } = await new ReportMaker(services, {
          input: run,
          request,
          configuration,
          password: await passwordOf(request),
          pauseDeadline,
          deliver: (draft) => enqueue(services, run, request, draft),
        }).make();
        await pauseDeadline(deleteExpired(services, company, request.folder));
        return { type: 'done', reason: summary(run, request, note, problems), tellAdmins: Boolean(problems) };
      } catch (error) {
        if (error instanceof RefusedSignIn) return waitOutRotation(error, run.memo, clock.now());
        throw error;
      }
    },

    async preview(input, directory) {
      const request = readRequest(input.parameters, input.scheduledAt);
      const configuration = await openReport(sql, input.company, request, () =>
        account.userOf(input.company),
      );
      // Anybody may preview, without the right to read the real password. A test mail is sent, so it has the real one.
      const throwaway = request.passwordName && !input.test ? randomBytes(6).toString('hex') : undefined;
      const { kept, keep } = previewKeeper(directory);
      await mkdir(directory, { recursive: true });
      const { note, problems } = await new ReportMaker(services, {
        input,
        request,
        configuration,
        password: throwaway ?? (await passwordOf(request)),
        pauseDeadline: (waiting) => waiting,
        deliver: ({ mail, files }) => keep(mail, files),
      }).make();
      const opensWith = throwaway ? say('password.in-preview', { password: throwaway }) : undefined;
      return { note: summary(input, request, note, problems, opensWith), ...kept };
    },
  };
}

async function enqueue(services: TaskServices, run: TaskRun, request: ReportRequest, draft: ReportDraft) {
  const { files: storage, clock } = services;
  const { company, scheduledAt } = run;
  const { mail, place, files, publish } = draft;
  const folder = newRunFolder(place, toWallTime(clock.now(), company.timeZone), request.keepDays);
  const stored = ({ name }: { name: string }) => `${folder}/${name}`;
  await Promise.all(files.map((file) => storage.save(company, stored(file), { localFile: file.path })));

  const page = publish && files.find(({ format }) => format === 'HTMLMOBILE');
  const publication: Publication | undefined = page
    ? { configuration: place.configuration, scheduledAt, path: stored(page) }
    : undefined;
  run.signal.throwIfAborted();
  await run.enqueue({ ...mail, attachments: files.map(stored), publication });
}

/** `memo` holds the time of the run's first refusal. */
function waitOutRotation({ reason }: RefusedSignIn, memo: string | undefined, now: number): Outcome {
  const since = Number(memo ?? now);
  if (now - since >= ROTATION_MINUTES * MINUTE) {
    return { type: 'failed', reason: say('report.still-refused', { reason, minutes: ROTATION_MINUTES }) };
  }
  return {
    type: 'wait',
    reason: say('report.awaits-rotation', { reason, minutes: ROTATION_MINUTES }),
    until: now + MINUTE,
    blocked: true,
    memo: String(since),
  };
}

function summary(
  { parameters, scheduledAt }: TaskInput,
  { warnings }: ReportRequest,
  ...notes: (Message | undefined)[]
): Message {
  return sentences(toMessage(describeParameters(parameters, scheduledAt)), ...warnings, ...notes);
}
