import type { RenderedFile, RenderedReport } from '../../documents/render/job.ts';
import { renderEach, takeRenderTurn } from '../../documents/render/renderer.ts';
import { sourceBatches, Spool } from '../../documents/render/spool.ts';
import type { Heading } from '../../documents/snapshot.ts';
import { Fault } from '../../faults.ts';
import type { QueuedMail } from '../../mail/queue/queued-mail.ts';
import { type Message, render, say, sentences } from '../../messages/message.ts';
import { chunks, clip } from '../../platform/text.ts';
import type { PauseDeadline } from '../../platform/time/deadline.ts';
import { showWallTime, toWallTime } from '../../platform/time/wall-time.ts';
import { inEnvelope } from '../envelope.ts';
import { copyEnding, copyTitle, Distribution, type MailPart, shownName } from '../split/distribution.ts';
import type { Person } from '../split/people.ts';
import type { TaskInput, TaskServices } from '../task.ts';
import type { Configuration } from './customdash.ts';
import { listOnlyMail, reportMail } from './mail.ts';
import { fileName, type ReportPlace } from './names.ts';
import { showPeriod } from './period.ts';
import { pageAddress } from './publish/access.ts';
import { runQuery } from './query.ts';
import type { ReportRequest } from './request.ts';
import { SplitRows } from './split-rows.ts';

/** A report's mail, with files that are still local. */
export interface ReportDraft {
  mail: QueuedMail;
  place: ReportPlace;
  files: (RenderedFile & { name: string })[];
  publish: boolean;
}

interface ReportOrder {
  input: TaskInput & { runId?: string };
  request: ReportRequest;
  configuration: Configuration;
  password: string | undefined;
  pauseDeadline: PauseDeadline;
  /** Takes each copy, and then the whole. The files last until it resolves. */
  deliver(draft: ReportDraft): Promise<void>;
}

/** The whole, or one person's copy. */
interface Edition {
  spool: Spool;
  person?: Person;
  ending?: MailPart | undefined;
}

/** Enough to make up for starting a process, and few enough that other reports get their turns in between. */
const COPIES_PER_PROCESS = 25;
/** In em. A copy's file name has room for both. */
const NAME_IN_FILE = { report: 20, person: 14 };

/** One attempt at a report: a single query, and the mails that come of it. */
export class ReportMaker {
  readonly #services: TaskServices;
  readonly #order: ReportOrder;
  readonly #heading: Heading;
  /** What the administrators should add to the layout. */
  #advice: Message[] = [];

  constructor(services: TaskServices, order: ReportOrder) {
    const { company } = order.input;
    this.#services = services;
    this.#order = order;
    this.#heading = {
      title: order.configuration.name,
      company: company.displayName,
      logo: company.logo,
      period: render(showPeriod(order.request.period), company.language),
      conditions: render(order.configuration.query.conditions, company.language),
      language: company.language,
      generatedAt: showWallTime(toWallTime(services.clock.now(), company.timeZone)),
    };
  }

  /** `note` is for the run's history, and `problems` for the administrators too. */
  async make(): Promise<{ note?: Message | undefined; problems?: Message | undefined }> {
    const { input, request, configuration } = this.#order;
    await using spool = await Spool.create(configuration.layout);
    // Outside the turn, so that one company's slow query holds up no other's report.
    await runQuery(this.#services.sql, input, configuration.query, {
      columns: (columns) => spool.beginSection(columns),
      row: (cells) => spool.append([cells]),
    });
    if (request.skipsEmpty && (await hasNoRows(spool))) return { note: say('report.skipped-empty') };

    const rows = request.splitBy ? new SplitRows(spool, request.splitBy) : undefined;
    const distribution = rows && (await this.#sendCopies(rows));
    if (input.test?.copy && distribution) return { problems: distribution.problems() };

    let failure: Message | undefined;
    const ending = distribution?.ending(input.company.language, this.#order.password === undefined);
    await this.#send([{ spool, ending }], async (_, fault) => {
      // Once copies have gone, an F would invite a retry that sends them again.
      if (!ending || !distribution?.has('sent') || fault.kind !== 'item') throw fault;
      failure = say('split.whole-failed', { reason: fault.reason });
      const mail = this.#inEnvelope({
        recipients: request.recipients,
        ...listOnlyMail(this.#heading, ending),
      });
      await this.#order.deliver({ mail, place: this.#place(), files: [], publish: false });
    });
    return {
      note: sentences(distribution?.summary(), rows?.leftOut),
      problems: sentences(failure, distribution?.problems(), ...this.#advice),
    };
  }

  async #sendCopies(rows: SplitRows): Promise<Distribution> {
    const { input, pauseDeadline } = this.#order;
    const distribution = await Distribution.plan(this.#services, input, await rows.count());
    const sendTo = async (people: Person[]) => {
      await using held = new AsyncDisposableStack();
      const copies = (await rows.spoolsOf(people, held)).map((copy) => ({
        ...copy,
        ending: copyEnding(distribution.column, copy.person, input.company.language),
      }));
      const sent = await this.#send(copies, ({ person }, fault) => distribution.fail(person, fault));
      for (const { person } of sent) distribution.record(person, 'sent');
    };
    if (input.test && !input.test.copy) {
      // A test of the whole lists the copies without making them.
      for (const person of distribution.waiting) distribution.record(person, 'sent');
      return distribution;
    }
    for (const people of chunks(distribution.waiting, COPIES_PER_PROCESS)) {
      // The task's time limit would end it as F with some copies sent. Each process has a limit of its own.
      await pauseDeadline(sendTo(people));
    }
    return distribution;
  }

  /** The whole and every copy go this one way. Resolves to those that were delivered. */
  async #send<Each extends Edition>(
    editions: Each[],
    onFault: (edition: Each, fault: Fault) => void | Promise<void>,
  ): Promise<Each[]> {
    const results = await this.#render(editions);
    const sent: Each[] = [];
    for (const [index, edition] of editions.entries()) {
      const rendered = results[index];
      if (rendered instanceof Fault) await onFault(edition, rendered);
      else if (rendered) {
        await this.#order.deliver(this.#draft(edition, rendered));
        if (rendered.advice.length > 0) this.#advice = rendered.advice;
        sent.push(edition);
      }
    }
    return sent;
  }

  async #render(editions: Edition[]): Promise<(RenderedReport | Fault)[]> {
    const { input, request, password, pauseDeadline } = this.#order;
    const { company, signal } = input;
    const requests = editions.map(({ spool, person }) => ({
      heading: this.#headingOf(person),
      spool,
      formats: request.formats,
      password,
    }));
    using _turn = await pauseDeadline(
      takeRenderTurn(company.id, AbortSignal.any([this.#services.stopping, signal])),
    );
    return await renderEach(requests, { signal });
  }

  #draft({ person, ending }: Edition, rendered: RenderedReport): ReportDraft {
    const { input, request, configuration, password } = this.#order;
    const place = this.#place(person);
    const files = rendered.files.map((file) => ({
      ...file,
      name: fileName(place, request.period, input.scheduledAt, file.format),
    }));
    const publish = request.publish && !person;
    const { Url, AccessConfirmed } = this.#services.settings.Publish;
    const address =
      publish && AccessConfirmed && Url ? pageAddress(Url, input.company, configuration.pkid) : undefined;
    const encrypted = password !== undefined;
    const mail = {
      // A copy goes to its person alone, never to the whole's cc or bcc.
      recipients: person ? person.recipients : request.recipients,
      copyFor: person?.name,
      ...reportMail({ heading: this.#headingOf(person), ...rendered, files, address, ending, encrypted }),
    };
    return { mail: this.#inEnvelope(mail, person), place, files, publish };
  }

  #inEnvelope(mail: QueuedMail, person?: Person): QueuedMail {
    const { title: name, period, conditions } = this.#heading;
    const { request, input, configuration } = this.#order;
    return inEnvelope(mail, request.envelope, input, {
      name,
      report: configuration.pkid,
      conditions,
      period,
      person: person && shownName(person),
    });
  }

  #headingOf(person: Person | undefined): Heading {
    const { title, language } = this.#heading;
    return person ? { ...this.#heading, title: copyTitle(title, person, language) } : this.#heading;
  }

  #place(person?: Person): ReportPlace {
    const { request, configuration } = this.#order;
    const name = person
      ? `${clip(configuration.name, NAME_IN_FILE.report)}_${clip(shownName(person), NAME_IN_FILE.person)}`
      : configuration.name;
    return { folder: request.folder, configuration: configuration.pkid, name };
  }
}

/** A query of sums returns a row even over nothing, so KPIs that are all NULL or 0 count as no rows. */
async function hasNoRows(spool: Spool): Promise<boolean> {
  for (const section of spool.sections()) {
    for await (const batch of sourceBatches(section)) {
      if (section.layout.type !== 'kpi' || batch.flat().some((cell) => Number(cell) !== 0)) return false;
    }
  }
  return true;
}
