import { parseLayout, type SectionLayout } from '../../shared/documents/layout.ts';
import { Fault } from '../../shared/faults.ts';
import { type Message, say } from '../../shared/messages/message.ts';
import type { TypedResult } from '../services/tds/values.ts';
import type { JsonTree } from './json-tree.ts';
import { asText, inferType, type JsonCell } from './sql-types.ts';

const LONGEST_NAME = 128;
const MOST_COLUMNS = 1000;

/** A report's `data` as the result sets that a site's query would return. `place` names the report in an error. */
export function sectionTables(place: Message, data: JsonTree[], layout: string | null): TypedResult[] {
  const sections = sectionsOf(layout);
  return data.map((rows, index) => {
    const section = say('demo.section', { place, number: index + 1 });
    if (!Array.isArray(rows)) throw new Fault('item', say('demo.section-not-array', { section }));
    return rows.length > 0 ? tableOf(section, rows, sections[index]) : emptyTable(sections[index]);
  });
}

/** A layout that is not valid is left for the app to refuse, as it would on a site. */
function sectionsOf(layout: string | null): SectionLayout[] {
  try {
    return parseLayout(layout ?? '').sections;
  } catch {
    return [];
  }
}

function tableOf(place: Message, rows: JsonTree[], layout: SectionLayout | undefined): TypedResult {
  const cellsByName = new Map<string, JsonCell[]>();
  for (const [index, row] of rows.entries()) {
    const refuse = (problem: Message) =>
      new Fault('item', say('demo.in-row', { place, number: index + 1, problem }));
    if (!(row instanceof Map)) throw refuse(say('demo.row-not-object'));
    for (const [name, cell] of row) {
      if (cell instanceof Map || Array.isArray(cell)) throw refuse(say('demo.bad-cell', { name }));
      if (!name || name.length > LONGEST_NAME)
        throw refuse(say('demo.bad-column-name', { longest: LONGEST_NAME, name }));
      const cells = cellsByName.get(name) ?? rows.map(() => null);
      cells[index] = cell;
      cellsByName.set(name, cells);
      if (cellsByName.size > MOST_COLUMNS) throw refuse(say('demo.too-many-columns', { most: MOST_COLUMNS }));
    }
  }
  if (cellsByName.size === 0) throw new Fault('item', say('demo.no-columns', { place }));

  const columns = Array.from(cellsByName, ([name, cells]) => {
    const declared = layout?.columns?.find(
      (column) => column.name.toLowerCase() === name.trim().toLowerCase(),
    );
    // As decimals, the codes "1.1" and "1.10" would be the same.
    const isText =
      ['text', 'code'].includes(declared?.type ?? '') && cells.some((cell) => typeof cell === 'string');
    return { name, ...(isText ? asText(cells) : inferType(cells)) };
  });
  return {
    columns: columns.map(({ name, type }) => ({ name, type })),
    rows: rows.map((_, index) => columns.map(({ values }) => values[index] ?? null)),
  };
}

/** A query has columns even when it finds no rows. Here only the layout can say what they are. */
function emptyTable(layout: SectionLayout | undefined): TypedResult {
  const shown = layout?.columns ?? [{ name: '項目' }, { name: '數值' }];
  const types = new Map<string, string>();
  for (const [index, { name, type, total, compare }] of shown.entries()) {
    const isLabel = index === 0 && layout?.type !== 'kpi' && !total;
    const isNumber = type ? type === 'number' || type === 'percent' : !isLabel;
    types.set(name, isNumber ? 'decimal(18,0)' : 'nvarchar(max)');
    if (compare) types.set(compare, 'decimal(18,0)');
  }
  if (layout?.subtotal && !types.has(layout.subtotal)) types.set(layout.subtotal, 'bit');
  if (layout?.currency) types.set(layout.currency, 'nvarchar(max)');
  return { columns: Array.from(types, ([name, type]) => ({ name, type })), rows: [] };
}
