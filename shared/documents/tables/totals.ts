import { Fault } from '../../faults.ts';
import { type Language, say, sentences, wordsIn } from '../../messages/message.ts';
import type { Cell } from '../../platform/sql/value.ts';
import { clip, displayName } from '../../platform/text.ts';
import { asSentence } from '../display.ts';
import { sourceIndex, type SpooledSection } from '../render/spool.ts';
import type { DataRow, Table, TotalsProblem } from '../snapshot.ts';
import { ExactSum } from '../values/exact-sum.ts';
import { isNumeric } from '../values/format.ts';
import { MixtureDetector, mixtureNames } from '../values/mixtures.ts';
import { SubtotalDetector } from '../values/subtotals.ts';
import type { SourceColumn } from './columns.ts';

const MAX_TOTALS = 30;

/** Adds up the columns that ask for a total, with a total for each currency and unit if the layout names them. */
export function totaller(section: SpooledSection, columns: SourceColumn[], language: Language) {
  const { layout } = section;
  const words = wordsIn(language);
  const totalled = columns.flatMap(({ total }, position) => (total ? position : []));
  const groupedBy = (['currency', 'measure'] as const).flatMap((key) =>
    layout[key] ? { key, at: sourceIndex(section, layout[key]) } : [],
  );
  const groups = new Map<string, { names: string[]; sums: Map<number, ExactSum> }>();
  const watcher = doubtWatcher(section, columns, totalled);

  function begin(names: string[]) {
    if (groups.size === MAX_TOTALS) {
      const keys = groupedBy.map(({ key }) => `"${key}"`);
      throw new Fault('item', say('layout.too-many-totals', { title: layout.title, most: MAX_TOTALS, keys }));
    }
    const group = { names, sums: new Map(totalled.map((position) => [position, new ExactSum()])) };
    groups.set(names.join('\n'), group);
    return group;
  }

  /** `source` is the row as the query gave it, with any columns that are not shown. */
  function add({ cells, subtotal }: DataRow, source: readonly Cell[]): void {
    if (subtotal) return;
    watcher?.add(cells, source);
    const names = groupedBy.map(({ at }) => displayName(source[at]).toUpperCase());
    const { sums } = groups.get(names.join('\n')) ?? begin(names);
    for (const [position, sum] of sums) sum.add(cells[position] ?? null);
  }

  function declaredMixture(): TotalsProblem | undefined {
    const kinds = groupedBy.flatMap(({ key }, at) =>
      new Set(groups.values().map(({ names }) => names[at])).size > 1 ? mixtureNames[key] : [],
    );
    return kinds.length > 0 ? { cause: say('document.mixed', { kinds }), kinds } : undefined;
  }

  function result(): Pick<Table, 'totals' | 'withheld' | 'totalsProblem'> {
    const totalsProblem = watcher?.doubt() ?? declaredMixture();
    if (totalled.length === 0) return { totals: [], withheld: undefined, totalsProblem };
    if (totalsProblem?.advice) {
      const withheld = asSentence(say('document.no-total', { cause: totalsProblem.cause }), language);
      return { totals: [], withheld, totalsProblem };
    }
    const totals = Array.from(groups.values(), ({ names, sums }) => {
      const shown = groupedBy.map(({ key }, at) => clip(names[at] ?? '', 12) || words(`document.no-${key}`));
      const cells = columns.map((_, position) => sums.get(position)?.value ?? null);
      return { label: [words('document.total'), ...shown].join(' '), cells };
    });
    return { totals, withheld: undefined, totalsProblem };
  }

  return { add, result };
}

/** Watches for rows that must not be added together, where the layout does not say. Undefined if nothing is added. */
function doubtWatcher(section: SpooledSection, columns: SourceColumn[], totalled: number[]) {
  const { type, title, subtotal, currency, measure } = section.layout;
  const numeric = columns.flatMap(({ styler }, at) => (at > 0 && isNumeric(styler) ? at : []));
  // A pie's shares are parts of a total too.
  const amounts = [...new Set([...(type === 'pie' ? numeric.slice(0, 1) : []), ...totalled])];
  if (amounts.length === 0) return undefined;
  const added = columns.filter((_, at) => amounts.includes(at));
  const labels = [...columns.keys()].filter((at) => !amounts.includes(at) && !numeric.includes(at));
  const subtotals = subtotal === undefined ? new SubtotalDetector(amounts, labels) : undefined;
  const addedIndexes = added.map(({ index }) => index);
  const mixtures = new MixtureDetector(section.columns, addedIndexes);

  function add(cells: readonly Cell[], source: readonly Cell[]): void {
    subtotals?.add(cells);
    mixtures.add(source);
  }

  function doubt(): TotalsProblem | undefined {
    const row = subtotals?.suspect();
    const currencies = currency === undefined && mixtures.currencies();
    const units = measure === undefined && mixtures.units(added.flatMap(({ name, label }) => [name, label]));
    const cause = sentences(
      row !== undefined && say('document.may-be-subtotal', { row }),
      currencies && say('document.may-be-mixed', { kinds: currencies.kinds }),
      units && say('document.may-be-mixed', { kinds: units.kinds }),
    );
    const advice = sentences(
      row !== undefined && say('layout.declare-subtotal', { title, row }),
      currencies && say('layout.declare-currency', { title, column: currencies.column }),
      units && say('layout.declare-measure', { title, column: units.column }),
    );
    return cause && { cause, advice };
  }

  return { add, doubt };
}
