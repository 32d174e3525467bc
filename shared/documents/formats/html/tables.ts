import { type Html, html } from '../../../html.ts';
import { wordsIn } from '../../../messages/message.ts';
import { sum, textWidth } from '../../../platform/text.ts';
import { unitCaption } from '../../display.ts';
import type { Column, Section } from '../../snapshot.ts';
import { nameColumnCount, type Panel, panelTitle, splitIntoPanels, textWidths } from '../../tables/panels.ts';
import { isNegative, type TableView, viewLimits, type ViewRow, viewTable } from '../../tables/table-view.ts';
import { isNumeric } from '../../values/format.ts';

/** How much of the screen a section has: all of a desktop's, half of it, or a phone's. */
export type Room = 'full' | 'half' | 'mobile';

/** In em of a table's text. */
export const PRINT_WIDTH = 63;
const PRINT_PADDING = 1.1;
const SCREEN_WIDTHS = { full: 66, half: 30 };
const WRAPPED_WIDTH = 10;
const UNWRAPPED_WIDTH = 32;
const HALF_CARD_WIDTH = 10.5;
const ROWS_KEPT_TOGETHER = 25;

/** A section's rows: cards on a phone, a table on a desktop, and panels on paper that is too narrow for it. */
export function dataHtml(section: Section, room: Room): Html {
  const { kind, unit, table } = section;
  // A month of zeros is one of a chart's points, so the chart's figures keep it.
  const limits =
    room === 'mobile' ? { ...viewLimits.mobile, hideZeros: kind === 'table' } : viewLimits.desktop;
  const view = viewTable(table, limits);
  const looks = columnLooks(view);
  const notes = notesHtml(view.notes);
  if (room === 'mobile') return html`${view.rows.length > 0 && screenTable(view, looks, true)}${notes}`;

  const width = sum(
    looks.map(({ natural, wrapping }) => (wrapping ? WRAPPED_WIDTH : natural) + PRINT_PADDING),
  );
  const panels = width > PRINT_WIDTH ? splitIntoPanels(view, PRINT_WIDTH, PRINT_PADDING) : [];
  const printed = panels.map((panel, index) => {
    const title = panelTitle(section, index, panels.length) + unitCaption(unit, table.language);
    return printTable(panel, panels.length > 1 ? title : '');
  });
  // A card names each of its figures, which would double the size of a large table.
  const cards = view.rows.length * view.columns.length <= viewLimits.mobile.cells;
  const whole = view.rows.length <= ROWS_KEPT_TOGETHER && panels.length === 0;
  const scrolls = width > SCREEN_WIDTHS[room];
  const hint = scrolls && html`<p class="note hint">${wordsIn(table.language)('document.scroll')}</p>`;
  return html`<div${classes(panels.length > 0 && 'screen', whole && 'whole')}>${hint}<div${classes('scroll', scrolls && 'long')} tabindex="0">${screenTable(view, looks, cards)}</div></div>${printed}${notes}`;
}

export function notesHtml(notes: string[]): Html[] {
  return notes.map((note) => html`<p class="note">${note}</p>`);
}

function classes(...names: (string | false)[]): Html | false {
  const used = names.filter(Boolean);
  return used.length > 0 && html` class="${used.join(' ')}"`;
}

function columnLooks(view: TableView) {
  const widths = textWidths(view);
  return view.columns.map((column, index) => {
    const [label, widest] = [textWidth(column.label), widths[index] ?? 0];
    const natural = Math.max(label, widest);
    const wrapping =
      !isNumeric(column) && natural > (column.type === 'text' ? WRAPPED_WIDTH : UNWRAPPED_WIDTH);
    return { natural, wrapping, full: label + widest > HALF_CARD_WIDTH };
  });
}

/** Classes are short, since every cell has them: `n` a number, `w` text that wraps, `k` a name, `f` a card's full line. */
function screenTable(view: TableView, looks: ReturnType<typeof columnLooks>, cards: boolean): Html {
  const { columns } = view;
  const names = nameColumnCount(view);
  const head = columns.map(
    (column, index) =>
      html`<th scope="col"${classes(isNumeric(column) && 'n', !!looks[index]?.wrapping && 'w', index < names && 'k')}>${column.label}</th>`,
  );
  const body = rowsHtml(view, (column, text, index, kind) => {
    const isName = index < names || (kind === 'total' && !isNumeric(column));
    const { wrapping = false, full = false } = looks[index] ?? {};
    const look = classes(
      numberClass(column, text),
      (wrapping || text.includes('\n')) && 'w',
      cards && (isName ? 'k' : full && 'f'),
    );
    return html`<td${look}${cards && !isName && text && html` data-label="${column.label}"`}>${text}</td>`;
  });
  const look = classes(
    (looks[0]?.natural ?? 0) <= WRAPPED_WIDTH && 'keyed',
    cards && 'cards',
    names > 0 && columns.length === names + 1 && columns.slice(names).every(isNumeric) && 'single',
  );
  return html`<table${look}><thead><tr>${head}</tr></thead>${body}</table>`;
}

/** The title is a header row, so that it tops each page. */
function printTable(panel: Panel, title: string): Html {
  const { columns, widths } = panel;
  const shares = widths.map(
    (width) => html`<col style="width:${((100 * width) / PRINT_WIDTH).toFixed(1)}%">`,
  );
  const caption = title && html`<tr><td colspan="${columns.length}" class="note">${title}</td></tr>`;
  const head = columns.map(
    (column) => html`<th scope="col"${classes(isNumeric(column) && 'n')}>${column.label}</th>`,
  );
  const body = rowsHtml(panel, (column, text) => html`<td${classes(numberClass(column, text))}>${text}</td>`);
  return html`<div class="print"><table>${shares}<thead>${caption}<tr>${head}</tr></thead>${body}</table></div>`;
}

function numberClass(column: Column, text: string): string | false {
  return isNumeric(column) && (isNegative(text, column) ? 'n bad' : 'n');
}

function rowsHtml(
  { columns, rows }: TableView,
  cell: (column: Column, text: string, index: number, kind: ViewRow['kind']) => Html,
): Html {
  const lines = rows.map(({ kind, texts }) => {
    const cells =
      kind === 'remark'
        ? html`<td colspan="${columns.length}">${texts[0]}</td>`
        : columns.map((column, index) => cell(column, texts[index] ?? '', index, kind));
    return html`<tr${classes(kind !== 'detail' && kind)}>${cells}</tr>\n`;
  });
  return html`<tbody>\n${lines}</tbody>`;
}
