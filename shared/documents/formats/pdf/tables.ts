import type { Content, ContentStack, ContentText, CustomTableLayout, TableCell } from 'pdfmake/interfaces.js';
import { sum, textLength, textWidth } from '../../../platform/text.ts';
import { sectionCaption } from '../../charts/plot-display.ts';
import { colours } from '../../display.ts';
import type { Section, TableSection } from '../../snapshot.ts';
import { type Panel, panelTitle, rowLines, splitIntoPanels } from '../../tables/panels.ts';
import {
  endsTable,
  isNegative,
  sharedLimits,
  type ViewLimits,
  viewLimits,
  viewTable,
} from '../../tables/table-view.ts';
import { isNumeric } from '../../values/format.ts';
import { notes, PAGE_WIDTHS, sectionHeading } from './blocks.ts';

const SIZE = 8.5;
/** Around a cell's text, both sides together, in em. */
const PADDING = 1.2;
const LINES_KEPT_TOGETHER = 24;
/** What commas and decimal places add to a cell. */
const FORMAT_CHARACTERS = 3;

/** The tables of charts' figures count too. */
export function tableLimits(sections: Section[]): ViewLimits {
  const sizes = sections
    .filter(({ kind }) => kind === 'table')
    .map(({ table: { rowCount, columns, firstRows } }) => ({
      cells: rowCount * columns.length,
      characters: sum(firstRows.map(({ cells }) => textLength(cells) + cells.length * FORMAT_CHARACTERS)),
    }));
  return sharedLimits(viewLimits.pdf, sizes);
}

/** A table that is too wide for a portrait page turns the page, and then continues in further panels. */
export function tableBlocks(section: TableSection, limits: ViewLimits) {
  const view = viewTable(section.table, limits);
  const split = (width: number) => splitIntoPanels(view, width / SIZE, PADDING);
  const orientation = split(PAGE_WIDTHS.portrait).length > 1 ? 'landscape' : 'portrait';
  const content = split(PAGE_WIDTHS[orientation]).map((panel, index, panels): Content => {
    const heading = sectionHeading(panelTitle(section, index, panels.length), sectionCaption(section));
    return {
      stack: [panelTable(panel, heading), ...notes([...section.notes, ...view.notes])],
      unbreakable:
        panel.rows.length < LINES_KEPT_TOGETHER && sum(rowLines(panel, PADDING)) <= LINES_KEPT_TOGETHER,
    };
  });
  return { orientation, content } as const;
}

/** The heading is a header row, so that it is never left alone at the foot of a page and tops each further one. */
function panelTable({ columns, rows, widths }: Panel, heading: Content): Content {
  const alignments = columns.map((column) => (isNumeric(column) ? 'right' : 'left'));
  const spanning = (cell: ContentStack | ContentText) =>
    columns.map((_, index): TableCell => (index === 0 ? { ...cell, colSpan: columns.length } : {}));
  const title = spanning({ stack: [heading], marginLeft: -5, marginRight: -5 });
  const onNavy = { bold: true, color: colours.white, fillColor: colours.navy };
  const header = columns.map(({ label }, at): TableCell => ({
    text: label,
    alignment: alignments[at],
    ...onNavy,
  }));
  const body = rows.map(({ kind, texts }) =>
    kind === 'remark'
      ? spanning({ text: texts[0] ?? '', fillColor: colours.wash })
      : columns.map((column, index): TableCell => {
          const text = texts[index] ?? '';
          return {
            text: text || ' ',
            alignment: alignments[index],
            preserveLeadingSpaces: true,
            // Text that may wrap is measured and drawn piece by piece, and each Chinese character is a piece.
            noWrap:
              kind === 'detail' && !text.includes('\n') && textWidth(text) + PADDING <= (widths[index] ?? 0),
            ...(isNegative(text, column) && { color: colours.bad }),
            ...(kind !== 'detail' && { bold: true, fillColor: colours.wash }),
          };
        }),
  );
  // Strong rules go above and below the totals. Lines count from the top of the two header rows.
  const totalsAt = rows.findIndex(endsTable) + 2;
  const strong = (line: number) => totalsAt >= 2 && (line === totalsAt || line === rows.length + 2);
  const layout: CustomTableLayout = {
    hLineWidth: (line) => (line < 3 ? 0 : strong(line) ? 0.8 : 0.4),
    hLineColor: (line) => (strong(line) ? colours.navy : colours.rule),
    vLineWidth: () => 0,
    paddingLeft: () => (PADDING * SIZE) / 2,
    paddingRight: () => (PADDING * SIZE) / 2,
    paddingTop: (row) => (row === 0 ? 0 : 2),
    paddingBottom: (row) => (row === 0 ? 0 : 2.5),
  };
  return {
    fontSize: SIZE,
    layout,
    table: {
      headerRows: 2,
      keepWithHeaderRows: 1,
      dontBreakRows: true,
      widths: widths.map((width) => (width - PADDING) * SIZE),
      body: [title, header, ...body],
    },
  };
}
