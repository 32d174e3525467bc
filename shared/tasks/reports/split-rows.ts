import { setImmediate } from 'node:timers/promises';
import { sourceBatches, sourceIndex, Spool, type SpooledSection } from '../../documents/render/spool.ts';
import { marksSubtotal } from '../../documents/tables/columns.ts';
import { Fault } from '../../faults.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Cell } from '../../platform/sql/value.ts';
import { columnIndex, type Person, RowCounts } from '../split/people.ts';

/** A report's rows, by the column that says whose each is. */
export class SplitRows {
  /** Says which sections no copy has, if there are any. */
  readonly leftOut: Message | undefined;
  readonly #column: string;
  /** Those that a copy has. `at` is -1 in one that everyone may see. */
  readonly #sections: { section: SpooledSection; at: number }[];

  constructor(whole: Spool, column: string) {
    const namesOf = ({ columns }: SpooledSection) => columns.map(({ name }) => name);
    const all = whole.sections().map((section) => ({ section, at: columnIndex(namesOf(section), column) }));
    if (all.every(({ at }) => at < 0)) {
      const names = [...new Set(whole.sections().flatMap(namesOf))];
      throw new Fault('item', say('split.no-column', { column, names }));
    }
    this.#column = column;
    this.#sections = all.filter(({ section, at }) => at >= 0 || section.layout.everyone);
    const titles = all.flatMap((each) => (this.#sections.includes(each) ? [] : each.section.layout.title));
    this.leftOut = titles.length > 0 ? say('split.left-out', { titles }) : undefined;
  }

  /** Subtotal rows are not counted, so a grand total is not taken for somebody with no address. */
  async count(): Promise<RowCounts> {
    const counts = new RowCounts(this.#column);
    for (const { section, at } of this.#sections) {
      if (at < 0) continue;
      const flag = sourceIndex(section, section.layout.subtotal);
      for await (const rows of batchesOf(section)) {
        for (const row of rows) if (!marksSubtotal(row[flag])) counts.add(row[at] ?? '');
      }
    }
    return counts;
  }

  /** A spool for each person, which lasts as long as `held`. Nothing else of the whole reaches a copy's files. */
  async spoolsOf(people: Person[], held: AsyncDisposableStack): Promise<{ person: Person; spool: Spool }[]> {
    const layout = { sections: this.#sections.map(({ section }) => section.layout) };
    const copies = [];
    for (const person of people) copies.push({ person, spool: held.use(await Spool.create(layout)) });
    const owners = new Map(
      copies.flatMap(({ person, spool }) => person.spellings.map((name) => [name, spool])),
    );

    for (const { section, at } of this.#sections) {
      for (const { spool } of copies) spool.beginSection(section.columns);
      for await (const rows of batchesOf(section)) {
        if (at < 0) for (const { spool } of copies) spool.append(rows);
        else for (const row of rows) owners.get(row[at] ?? '')?.append([row]);
      }
    }
    return copies;
  }
}

async function* batchesOf(section: SpooledSection): AsyncGenerator<Cell[][]> {
  for await (const rows of sourceBatches(section)) {
    yield rows;
    // Other mail goes meanwhile.
    await setImmediate();
  }
}
