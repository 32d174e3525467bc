import { wordsIn } from '../../../messages/message.ts';
import { logoSize } from '../../../platform/logo.ts';
import { chunks, textWidth } from '../../../platform/text.ts';
import { fitPlot, type FittedPlot, showsEveryValue } from '../../charts/chart-fit.ts';
import { sectionCaption } from '../../charts/plot-display.ts';
import { figureSections } from '../../charts/plot-figures.ts';
import { byline, colours, emptyMessage, footerText, isDrawn, isEmpty, stamp } from '../../display.ts';
import type { DrawnSection, Heading, Kpi, KpiSection, Section, Snapshot } from '../../snapshot.ts';
import { fittingSize } from '../../text-fit.ts';
import { Book } from '../excel/book.ts';
import { plotSheet } from '../excel/sheet.ts';
import { chartGraphic, chartXml } from '../office/chart.ts';
import { type Part, writeDocument, zipParts } from '../office/package.ts';
import { logoPart, pictureXml } from '../office/picture.ts';
import { type Box, FONT_SLACK, frame, paragraph, rectangle, type Shape } from './shapes.ts';
import { pagedTable, pieLegend } from './tables.ts';
import { BODY, type Page, placeholder, presentation, type Slide, slideNumber } from './template.ts';

const CAPTION = { x: 750, y: 34, width: 166, height: 32 };
const NOTES = { ...BODY, y: 482, height: 28 };
/** In em. */
const FOOTER_WIDTH = 76;
const KPIS_PER_SLIDE = 9;
const CARD_GAP = 18;
/** What a slide holds of a chart's figures: rows, and em across. */
const FIGURES = { rows: 20, width: 62 };
/** In em: what a chart's legend and margins take of its height. */
const CHART_MARGINS = 3.5;

export async function write({ heading, sections }: Snapshot, path: string, password?: string): Promise<void> {
  const cover = [
    placeholder('ctrTitle', heading.title),
    placeholder('subTitle', byline(heading), stamp(heading)),
  ];
  const footer = placeholder('ftr', footerText(heading, FOOTER_WIDTH));
  const slides: Slide[] = [withLogo(cover, heading)];
  for (const [index, section] of sections.entries()) {
    for (const { title, shapes, link, notes = [] } of pagesOf(section, index + 1)) {
      const small = [
        ...smallPrint(sectionCaption(section), CAPTION, 'r'),
        ...smallPrint([...section.notes, ...notes].join(' '), NOTES, 'l'),
      ];
      const number = slideNumber(slides.length + 1);
      slides.push({ shapes: [placeholder('title', title), ...shapes, ...small, footer, number], link });
    }
  }
  await writeDocument(path, presentation(slides, wordsIn(heading.language)), heading, password);
}

/** On white, so that a dark logo shows on the dark cover. */
function withLogo(shapes: Shape[], { logo, company }: Heading): Slide {
  if (!logo) return { shapes };
  const { width, height } = logoSize(logo, 200, 48);
  const plate = rectangle({ x: 80, y: 44, width: width + 20, height: height + 20 }, { fill: colours.white });
  const picture: Shape = (id) =>
    pictureXml('p', { id, link: 2, name: company }, { x: 90, y: 54, width, height });
  return { shapes: [...shapes, plate, picture], link: logoPart('ppt', logo) };
}

function smallPrint(text: string, box: Box, align: 'l' | 'r'): Shape[] {
  const run = { text, size: fittingSize(text, 11, box), colour: colours.muted };
  return text ? [rectangle(box, { text: [paragraph([run], align)] })] : [];
}

function pagesOf(section: Section, number: number): Page[] {
  if (isDrawn(section)) return chartPages(section, number);
  if (section.kind === 'chart' || isEmpty(section)) {
    const text = [paragraph([{ text: emptyMessage(section), size: 18, colour: colours.muted }])];
    const shape = rectangle({ ...BODY, height: 90 }, { fill: colours.wash, text, inset: 24 });
    return [{ title: section.title, shapes: [shape] }];
  }
  return section.kind === 'kpi' ? kpiPages(section) : pagedTable(section);
}

function kpiPages({ title, kpis }: KpiSection): Page[] {
  const across = kpis.length === 4 ? 2 : Math.min(3, kpis.length);
  const down = Math.max(2, Math.min(3, Math.ceil(kpis.length / across)));
  const width = (BODY.width - CARD_GAP * (across - 1)) / across;
  const height = (BODY.height - CARD_GAP * (down - 1)) / down;
  return chunks(kpis, KPIS_PER_SLIDE).map((group) => ({
    title,
    shapes: group.flatMap((kpi, index) => {
      const x = BODY.x + (index % across) * (width + CARD_GAP);
      const y = BODY.y + Math.floor(index / across) * (height + CARD_GAP);
      return kpiCard(kpi, { x, y, width, height });
    }),
  }));
}

function kpiCard({ label, text, unit, change }: Kpi, box: Box): Shape[] {
  const inset = 24;
  const width = box.width - 2 * inset;
  const small = box.height > 150 ? 16 : 13;
  const large = Math.min(
    small * 2.5,
    (width - textWidth(` ${unit}`) * small) / (textWidth(text) * FONT_SLACK),
  );
  const lines = [
    paragraph([
      { text: label, size: fittingSize(label, small, { width, height: 36 }), colour: colours.muted },
    ]),
    paragraph([
      { text, size: Math.max(8, Math.floor(large)), bold: true, colour: colours.navy },
      { text: unit && ` ${unit}`, size: small, colour: colours.muted },
    ]),
    paragraph([
      { text: change?.text ?? '', size: small, bold: true, colour: colours[change?.tone ?? 'flat'] },
      { text: change ? `　${change.versus}` : '', size: small, colour: colours.muted },
    ]),
  ];
  return [
    rectangle(box, { fill: colours.wash, text: lines, inset }),
    rectangle({ ...box, width: 4 }, { fill: colours.navy }),
  ];
}

/** A chart that has no room for its values is followed by a table of them. */
function chartPages(section: DrawnSection, number: number): Page[] {
  const fit = (size: number) =>
    fitPlot(section.plot, { width: BODY.width / size, height: BODY.height / size - CHART_MARGINS });
  const fontSize =
    [12, 11, 10, 9].find((size) => showsEveryValue(fit(size))) ?? (fit(12).shape === 'bar' ? 9 : 12);
  const fitted = fit(fontSize);
  const figures = showsEveryValue(fitted) ? [] : figureSections(section, FIGURES.width, FIGURES.rows);
  return [chartPage(section, fitted, fontSize, number), ...figures.flatMap((each) => pagesOf(each, number))];
}

function chartPage(section: DrawnSection, plot: FittedPlot, fontSize: number, number: number): Page {
  const { title } = section;
  const box = plot.shape === 'pie' ? { ...BODY, width: 420 } : BODY;
  const book = new Book(section.table.language);
  const { sheet, placeOf } = plotSheet(book, [section]);
  const workbook: Part = {
    kind: 'embeddedWorkbook',
    path: `ppt/embeddings/chart${number}.xlsx`,
    content: () => zipParts([book.toPart([sheet])]),
  };
  const chart: Part = {
    kind: 'chart',
    path: `ppt/charts/chart${number}.xml`,
    content: chartXml(plot, { ...placeOf(section), ...box, fontSize, inDeck: true }),
    links: [workbook],
  };
  const shapes = [frame(title, box, chartGraphic(2))];
  if (plot.shape === 'pie') shapes.push(pieLegend(title, plot, { ...BODY, x: 486, width: 430 }, book.words));
  return { title, shapes, link: chart };
}
