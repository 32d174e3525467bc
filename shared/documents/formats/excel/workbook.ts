import type { Words } from '../../../messages/message.ts';
import { isDrawn } from '../../display.ts';
import type { Snapshot } from '../../snapshot.ts';
import { writeDocument } from '../office/package.ts';
import { Book } from './book.ts';
import { plotSheet, sectionSheet } from './sheet.ts';
import { summarySheet } from './summary.ts';

const MAX_NAME_LENGTH = 31;

/** A summary of KPIs and charts, a sheet with every row of each table and chart, and the charts' own cells. */
export async function write({ heading, sections }: Snapshot, path: string, password?: string): Promise<void> {
  const book = new Book(heading.language);
  const charts = sections.filter(isDrawn);
  const plots = plotSheet(book, charts);
  const summarised = sections.filter((section) => section.kind !== 'table');
  const sheets = summarised.length > 0 ? [summarySheet(book, heading, summarised, plots.placeOf)] : [];
  for (const section of sections) {
    if (section.kind === 'kpi' && !section.shortened) continue;
    // Excel keeps the name History for itself.
    const taken = [plots.sheet.name, 'History', ...sheets.map(({ name }) => name)];
    // Only the first sheet has the logo.
    const sheetHeading = sheets.length === 0 ? heading : { ...heading, logo: undefined };
    sheets.push(sectionSheet(book, sheetName(section.title, taken, book.words), section, sheetHeading));
  }
  if (charts.length > 0) sheets.push(plots.sheet);
  await writeDocument(path, book.toPart(sheets), heading, password);
}

/** Excel refuses names that are long, repeat in any case, hold `\ / ? * [ ] :` or begin or end with a quote. */
function sheetName(title: string, taken: string[], words: Words, copy = 1): string {
  const suffix = copy > 1 ? ` (${copy})` : '';
  const stem = title
    .replace(/[\\/?*[\]:＼／？＊［］：]+|_(?=x[\da-f]{4}_)/gi, ' ')
    .slice(0, MAX_NAME_LENGTH - suffix.length)
    .replace(/^[\s']+|[\s'\p{Cs}]+$/gu, '');
  const name = (stem || words('document.sheet')) + suffix;
  const folded = (text: string) => text.normalize('NFKC').toLowerCase();
  return taken.some((other) => folded(other) === folded(name))
    ? sheetName(title, taken, words, copy + 1)
    : name;
}
