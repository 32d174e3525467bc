import { hostname, userInfo } from 'node:os';
import type { App, HostServices } from '../shared/app.ts';
import { Fault } from '../shared/faults.ts';
import {
  isCode,
  type Language,
  type MessageValue,
  render,
  say,
  type Words,
} from '../shared/messages/message.ts';
import type { Operator } from '../shared/operations/actions/applying.ts';
import { eachCompany, type PerCompany, resultOf } from '../shared/operations/each-company.ts';
import type { Company } from '../shared/platform/company.ts';
import { logOnly, type Telemetry } from '../shared/platform/telemetry/telemetry.ts';
import { SECOND } from '../shared/platform/time/clock.ts';
import { readSettings, type Settings, type SettingValues } from '../shared/settings/settings.ts';
import { toJson } from './json.ts';
import { type ChangeOptions, type CommonOptions, sourceOf } from './options.ts';
import { chooseCompanies, filledIn, requireSettings } from './settings-file.ts';
import { adminLogin, sqlOnlyServices } from './sql-only.ts';
import { harmless, harmlessJson, indent } from './text.ts';

/** What the process gives the command. */
export interface Terminal {
  env: SettingValues;
  /** The operating system's, for when `env` names no locale, as on Windows. */
  locale?: string;
  out(text: string): unknown;
  err(text: string): unknown;
  /** Absent when nobody is there to answer. */
  ask?: ((question: string) => Promise<string>) | undefined;
  hostServices(): Promise<HostServices>;
  /** Azure Resource Manager. */
  managementUrl: string;
}

/** As the Windows worker's: 1 is a company or an item that failed, and 2 is not having started. */
export const exitCodes = { ok: 0, partial: 1, fatal: 2 } as const;

/** How one company's result is shown and judged. */
export interface View<Result> {
  lines(result: Result, company: Company): string[];
  /** Without it, any result is well. */
  ok?(result: Result): boolean;
}

type Job<Result> = View<Result> & { work: (app: App, company: Company) => Promise<Result> };

/** A change that is planned for each company, shown, and made once the operator agrees. */
interface Change<Plan, Result> {
  plan(app: App, company: Company): Promise<Plan>;
  planView: View<Plan>;
  /** Whether the plan changes nothing. If none does, they are only shown. */
  isEmpty?(plan: Plan): boolean;
  /** False to go ahead without asking. */
  question(plans: Plan[]): string | false;
  apply(app: App, company: Company, plan: Plan): Promise<Result>;
  view: View<Result>;
}

type AppAction<Result> = (app: App, companies: Company[], hostServices: HostServices) => Promise<Result>;

/** The commands that need nothing but SQL Server. Any other may do a dry run with it. */
const SQL_IS_ENOUGH = [
  'sql',
  'doctor',
  'status',
  'why',
  'audit',
  'report',
  'preview',
  'schedule',
  'holidays',
];

const PROGRESS_EVERY = 2 * SECOND;
/** A job of this many items reports its progress. */
const LONG_JOB = 1000;

/** One use of the command line. Whatever it prints is made harmless first, since much of it is ERP users' text. */
export class Session {
  readonly terminal: Terminal;
  readonly language: Language;
  /** The name of the command that was typed, without its subcommand. */
  command = '';
  exitCode: number = exitCodes.ok;

  constructor(terminal: Terminal, language: Language) {
    this.terminal = terminal;
    this.language = language;
  }

  // These four give text in the user's language, and can be taken out of the session.
  readonly show = (value: MessageValue): string => render(value, this.language);
  readonly words: Words = (code, ...values) => this.show(say(code, ...values));
  /** As `words`, with a full stop. */
  readonly sentence: Words = (code, ...values) => this.words('cli.sentence', { text: say(code, ...values) });

  /** The state of an item, a company or a delivery: the console's word in Chinese, and that of `--json` in English. */
  readonly showState = (state: string): string => {
    const code = `console.state.${state}`;
    return this.language !== 'en' && isCode(code) ? this.show({ code }) : state;
  };

  print(...lines: string[]): void {
    for (const line of lines) this.terminal.out(`${harmless(line)}\n`);
  }

  /** For progress and warnings, which stay out of `--json` output. */
  note(...lines: string[]): void {
    for (const line of lines) this.terminal.err(`${harmless(line)}\n`);
  }

  /** Prints, unless the output is kept for JSON. */
  log({ json }: { json?: boolean }, line: string): void {
    if (json) this.note(line);
    else this.print(line);
  }

  printJson(value: unknown): void {
    this.terminal.out(`${harmlessJson(value)}\n`);
  }

  /** Notes `describe()` every so often until `work` ends, so a quick command says nothing. */
  async showingProgress<T>(work: Promise<T>, describe: () => string): Promise<T> {
    const began = Date.now();
    let due = PROGRESS_EVERY;
    const timer = setInterval(() => {
      const elapsed = Date.now() - began;
      if (elapsed < due) return;
      due = elapsed + Math.min(elapsed / 2, 30 * SECOND);
      this.note(this.words('cli.elapsed', { text: describe(), seconds: Math.round(elapsed / SECOND) }));
    }, SECOND);
    return work.finally(() => clearInterval(timer));
  }

  /** The person at this terminal, acting on `company`. */
  operator({ id }: Company): Operator {
    return {
      name: `${userInfo().username}@${hostname()}`,
      progress: (done, total) =>
        total >= LONG_JOB && this.note(this.words('cli.progress', { id, done, total })),
    };
  }

  /** Prints each company's result, and sets the exit code. */
  report<Result extends object>(
    options: CommonOptions,
    outcomes: PerCompany<Result>[],
    view: View<Result>,
  ): void {
    if (options.json) this.printJson({ companies: outcomes.map(toJson) });
    else this.print(...this.#lines(outcomes, view));
    if (!outcomes.every((outcome) => 'result' in outcome && view.ok?.(outcome.result) !== false))
      this.exitCode = exitCodes.partial;
  }

  /** Shows a plan and asks whether to go ahead. Throws unless the answer is yes. */
  async confirm<Plan>(options: ChangeOptions, plans: PerCompany<Plan>[], view: View<Plan>, question: string) {
    if (options.yes) return;
    this.note(...this.#lines(plans, view));
    const { ask } = this.terminal;
    if (!ask) throw new Declined(this.sentence('cli.no-terminal'));
    const answer = await ask(`${question} [y/N] `);
    if (!/^(y|yes|是)$/i.test(answer.normalize('NFKC').trim()))
      throw new Declined(this.sentence('cli.declined'));
  }

  /** Does `work` for each company that the options choose, and reports the results. */
  reportEach<Result extends object>(options: CommonOptions, { work, ...view }: Job<Result>): Promise<void> {
    return this.withApp(options, async (app, companies) => {
      const outcomes = await this.each(companies, (company) => work(app, company));
      this.report(options, outcomes, view);
    });
  }

  /** A company whose plan fails keeps that error, and the others go on. */
  change<Plan extends object, Result extends object>(options: ChangeOptions, change: Change<Plan, Result>) {
    return this.withApp(options, async (app, companies) => {
      const planned = await this.each(companies, (company) => change.plan(app, company));
      const plans = planned.flatMap((outcome) => ('result' in outcome ? [outcome.result] : []));
      if (options.dryRun || plans.every((plan) => change.isEmpty?.(plan)))
        return this.report(options, planned, change.planView);
      const question = change.question(plans);
      if (question) await this.confirm(options, planned, change.planView, question);
      const apply = async (company: Company) => change.apply(app, company, resultOf(planned, company));
      this.report(options, await this.each(companies, apply), change.view);
    });
  }

  /** Runs `action` on the app and the companies that the options choose, signed in as `--admin` if that is given. */
  async withApp(options: CommonOptions, action: AppAction<void>, telemetry?: Telemetry): Promise<void> {
    const settings = readSettings(filledIn(await requireSettings(options, this.terminal)));
    await this.withAppOf(settings, options, action, telemetry);
  }

  async withAppOf<Result>(
    settings: Settings,
    options: CommonOptions,
    action: AppAction<Result>,
    telemetry: Telemetry = logOnly((level, message) => this.note(`[${level}] ${message}`)),
  ): Promise<Result> {
    const companies = chooseCompanies(settings.companies, options);
    const { createApp } = await import('../shared/app.ts');
    const hostServices = await this.#hostServices(settings, options);
    const app = createApp(settings, telemetry, hostServices);
    try {
      if (!options.admin) return await action(app, companies, hostServices);
      const login = { value: JSON.stringify(await adminLogin(this, options)), setting: '--admin' };
      const asAdmin = companies.map((company) => ({ ...company, login }));
      return await action(app, asAdmin, hostServices);
    } finally {
      await app.close();
    }
  }

  async #hostServices(settings: Settings, options: ChangeOptions): Promise<HostServices> {
    const { command, terminal } = this;
    const source = sourceOf(options, terminal.env);
    if (source?.kind !== 'sql') return terminal.hostServices();
    if (!SQL_IS_ENOUGH.includes(command) && !options.dryRun)
      throw new Fault('item', say('sql-only.needs-azure', { command }));
    const services = await sqlOnlyServices(this, source, settings);
    // Doctor has it among its findings.
    if (command !== 'doctor') this.note(this.sentence('sql-only.not-checked'));
    return { ...(await terminal.hostServices()), ...services };
  }

  #lines<Result>(outcomes: PerCompany<Result>[], view: View<Result>): string[] {
    return outcomes.flatMap((outcome) => {
      const lines =
        'result' in outcome
          ? view.lines(outcome.result, outcome.company)
          : [this.words('cli.error', { reason: outcome.error })];
      const title = titleOf(outcome.company);
      return lines.length === 1
        ? this.words('cli.labelled', { label: title, text: lines })
        : [title, ...indent(lines)];
    });
  }

  /** Runs `action` on every company at once, and says which have yet to answer if that takes long. */
  each<Result>(companies: Company[], action: (company: Company) => Promise<Result>) {
    const waiting = new Set(companies.map(({ id }) => id));
    const outcomes = eachCompany(companies, (company) =>
      action(company).finally(() => waiting.delete(company.id)),
    );
    return this.showingProgress(outcomes, () =>
      waiting.size > 3
        ? this.words('cli.working-on-many', { size: waiting.size })
        : this.words('cli.working-on', { companies: [...waiting] }),
    );
  }
}

/** The operator did not agree to a change. */
export class Declined extends Error {
  override readonly name = 'Declined';
}

export function titleOf({ id, displayName }: Company): string {
  return displayName === id ? id : `${id} ${displayName}`;
}
