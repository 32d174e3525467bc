import { asSentence, rowCount, withAside } from '../../documents/display.ts';
import { Fault } from '../../faults.ts';
import { html, type HtmlPart } from '../../html.ts';
import { colors } from '../../mail/page.ts';
import { type Language, type Message, render, say, sentences } from '../../messages/message.ts';
import { isAllowed } from '../../platform/addresses/domains.ts';
import { everyone, markedAddresses, parseRecipients } from '../../platform/addresses/recipients.ts';
import { clip, displayName } from '../../platform/text.ts';
import type { TaskInput, TaskServices } from '../task.ts';
import { findPeople, type Person, type RowCounts } from './people.ts';

/** A piece of a mail's body, in both of its forms. */
export interface MailPart {
  html: HtmlPart;
  text: string;
}

/** In the order in which the whole's mail lists them. */
const states = ['failed', 'unaddressed', 'refused', 'sent', 'silent'] as const;

interface CopyResult {
  person: Person;
  state: (typeof states)[number];
  reason?: Message;
}

/** In em. */
const NAME_WIDTH = 30;
/** How many people a run's reason names. The whole's mail names them all. */
const MOST_NAMED = 10;

export const shownName = ({ name }: Pick<Person, 'name'>) => clip(displayName(name), NAME_WIDTH);

/** `銷貨明細（業務一課）` */
export function copyTitle(title: string, person: Person, language: Language): string {
  return withAside(title, shownName(person), language);
}

/** Tells a copy's reader that it is only a part. */
export function copyEnding(column: string, person: Person, language: Language): MailPart {
  const text = asSentence(say('split.only-yours', { column, name: shownName(person) }), language);
  return { text, html: html`<p style="margin:18px 0 0;font-size:13px;color:${colors.muted}">${text}</p>` };
}

/** Who is to get a copy in one attempt of a run, and what became of each. */
export class Distribution {
  readonly column: string;
  /** Those whose copies are still to be made. */
  readonly waiting: Person[] = [];
  readonly #results: CopyResult[] = [];
  readonly #isAllowed: (address: string) => boolean;

  private constructor(column: string, allowedDomains: string[]) {
    this.column = column;
    this.#isAllowed = (address) => isAllowed(address, allowedDomains);
  }

  /** `earlier` are those who may be owed a copy although they have no rows. A preview has no `runId`. */
  static async plan(
    { sql, settings }: TaskServices,
    input: TaskInput & { runId?: string },
    counts: RowCounts,
    earlier: string[] = [],
  ): Promise<Distribution> {
    const { company, pkid, runId, test } = input;
    const [queued] = runId
      ? await sql.call(company, 'TASK_COPIES', {
          event_pkid: pkid,
          run_id: runId,
          due_at: input.dueAt ?? input.scheduledAt,
        })
      : [[]];
    const wanted = test?.copy;
    const known = [...earlier, ...queued.map(({ copy_for }) => copy_for)];
    // A name that was typed comes last, so that the copy has the spelling of the data.
    if (wanted) known.push(...counts.keys(), wanted);
    const people = await findPeople(sql, input, counts, known);
    const distribution = new Distribution(counts.column, settings.MailGun.AllowedDomains);

    if (wanted) {
      const named = people.filter(({ name, rows }) => name && rows > 0);
      const person = named.find(({ spellings }) => spellings.includes(wanted));
      const names = named.slice(0, MOST_NAMED).map(shownName);
      if (!person)
        throw new Fault('item', say('split.nobody-called', { wanted, column: counts.column, names }));
      distribution.waiting.push(person);
      return distribution;
    }
    for (const person of people) {
      const sent = queued.find(({ copy_for }) => person.spellings.includes(copy_for));
      if (sent) distribution.record({ ...person, recipients: sent.recipients }, 'sent');
      else if (person.recipients) distribution.waiting.push(person);
      else if (person.rows > 0) distribution.record(person, 'unaddressed');
    }
    return distribution;
  }

  /** A copy with no address in an allowed domain is queued like any other, and the mail lane refuses and records it. */
  record(person: Person, state: 'sent' | 'silent' | 'unaddressed'): void {
    const refused = state === 'sent' && !everyone(parseRecipients(person.recipients)).some(this.#isAllowed);
    this.#results.push({ person, state: refused ? 'refused' : state });
  }

  /** A fault of this copy stops no other. Any other fault would meet them all, so the run is tried again. */
  fail(person: Person, error: unknown): void {
    if (!(error instanceof Fault) || error.kind !== 'item') throw error;
    this.#results.push({ person, state: 'failed', reason: error.reason });
  }

  has(state: CopyResult['state']): boolean {
    return this.#with(state).length > 0;
  }

  /** For the run's history. */
  summary(): Message {
    const silent = this.#with('silent').length;
    return sentences(
      say('split.copies', { column: this.column, count: this.#with('sent').length }),
      silent > 0 && say('split.silent-count', { count: silent }),
    );
  }

  /** What the administrators should mend. */
  problems(): Message | undefined {
    const about = (results: CopyResult[]) => {
      const names = results.slice(0, MOST_NAMED).map(({ person }) => nameOf(person));
      return { count: results.length, names: results.length > MOST_NAMED ? [...names, '…'] : names };
    };
    const failed = this.#with('failed');
    const mistyped = this.#with('sent').filter(({ person }) => person.invalid.length > 0);
    return sentences(
      failed[0]?.reason && say('split.some-failed', { ...about(failed), reason: failed[0].reason }),
      this.has('unaddressed') && say('split.some-unaddressed', about(this.#with('unaddressed'))),
      this.has('refused') && say('split.some-refused', about(this.#with('refused'))),
      mistyped.length > 0 && say('split.some-mistyped', about(mistyped)),
    );
  }

  /** Who got what, for the mail of the whole. Its markup is spare, so that 500 lines leave a mail unclipped. */
  ending(language: Language, withCounts = true): MailPart {
    const parts = states.flatMap((state) => {
      const lines = this.#with(state).map(({ person }) => render(this.#lineOf(person, withCounts), language));
      const heading = render(say(`split.list-${state}`, { count: lines.length }), language);
      const color = state === 'sent' || state === 'silent' ? colors.ink : colors.alarm;
      return lines.length > 0 ? { heading, lines, color } : [];
    });
    if (parts.length === 0) return { html: '', text: '' };
    const title = render(say('split.list-title', { column: this.column }), language);
    return {
      text: [
        title,
        ...parts.flatMap(({ heading, lines }) => [`■ ${heading}`, ...lines.map((line) => `・${line}`)]),
      ].join('\n'),
      html: html`<h2 style="margin:20px 0 0;font-size:15px">${title}</h2>${parts.map(
        ({ heading, lines, color }) =>
          html`<p style="margin:6px 0 0;font-size:14px;word-break:break-word"><b style="color:${color}">${heading}</b>${lines.map((line) => html`<br>${line}`)}</p>`,
      )}`,
    };
  }

  #lineOf(person: Person, withCount: boolean): string | Message {
    // The readers of the whole are not told of blind copies either.
    const { to, cc } = parseRecipients(person.recipients);
    const addresses = markedAddresses({
      to: to.filter(this.#isAllowed),
      cc: cc.filter(this.#isAllowed),
      bcc: [],
    });
    const refused = [...to, ...cc].filter((address) => !this.#isAllowed(address));
    const invalid = clip(person.invalid.join(' '), NAME_WIDTH);

    let line = nameOf(person);
    if (withCount) line = say('document.aside', { text: line, aside: rowCount(person.rows) });
    if (addresses.length > 0) line = say('split.list-line', { size: line, addresses });
    if (refused.length > 0) line = say('split.list-outside', { line, refused });
    return invalid ? say('split.list-invalid', { line, invalid }) : line;
  }

  #with(wanted: CopyResult['state']): CopyResult[] {
    return this.#results.filter(({ state }) => state === wanted);
  }
}

const nameOf = (person: Person) => shownName(person) || say('document.blank');
