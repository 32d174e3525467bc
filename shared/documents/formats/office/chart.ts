import type { Cell } from '../../../platform/sql/value.ts';
import { sum } from '../../../platform/text.ts';
import { type FittedPlot, valueRange, widestCategory, widestLabel } from '../../charts/chart-fit.ts';
import { displayPlotted, isPercentPlot, seriesColour, slices } from '../../charts/plot-display.ts';
import { colours, numberFormat } from '../../display.ts';
import type { Series } from '../../snapshot.ts';
import { emu, namespaces, solidFill, TYPEFACES, type Xml, xml } from './package.ts';

interface ChartOptions {
  /** The plot's cells: series names on this row, categories in column A below it. */
  sheet: string;
  headerRow: number;
  /** In points. */
  fontSize: number;
  width: number;
  height: number;
  /** In a deck, the cells are in a workbook linked as `rId1`. */
  inDeck: boolean;
}

const SMALLEST_LABELLED_SLICE = 0.03;
/** In em: how far apart slanted names must start. */
const SLANTED_PITCH = 2.2;
/** Office divides an axis into no more steps than this. */
const MOST_TICKS = 12;

/** A native chart, the same for Excel and PowerPoint. A pie has no legend: a table of its slices goes with it. */
export function chartXml(plot: FittedPlot, options: ChartOptions): Xml {
  return xml`<c:chartSpace xmlns:c="${namespaces.chart}" xmlns:a="${namespaces.drawing}" xmlns:r="${namespaces.relationships}">
    <c:roundedCorners val="0"/>
    <c:chart>
      <c:autoTitleDeleted val="1"/>
      <c:plotArea><c:layout>${plot.shape === 'bar' && lyingLayout(plot, options)}</c:layout>${plotXml(plot, options)}${plot.shape !== 'pie' && axesXml(plot, options)}</c:plotArea>
      ${plot.shape !== 'pie' && xml`<c:legend><c:legendPos val="t"/><c:overlay val="0"/></c:legend>`}
      <c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/>
    </c:chart>
    <c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
    ${textStyle(options)}
    ${options.inDeck && xml`<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData>`}
  </c:chartSpace>`;
}

/** The frame's content that shows the chart linked as `rId<link>`. */
export function chartGraphic(link: number): Xml {
  return xml`<a:graphic><a:graphicData uri="${namespaces.chart}"><c:chart xmlns:c="${namespaces.chart}" r:id="rId${link}"/></a:graphicData></a:graphic>`;
}

function textStyle({ fontSize }: ChartOptions, body = xml`<a:bodyPr/>`): Xml {
  return xml`<c:txPr>${body}<a:lstStyle/><a:p><a:pPr>
    <a:defRPr sz="${fontSize * 100}">${solidFill(colours.ink)}${TYPEFACES}</a:defRPr>
  </a:pPr><a:endParaRPr lang="zh-TW"/></a:p></c:txPr>`;
}

function line(colour: string, points: number): Xml {
  return xml`<a:ln w="${emu(points)}">${solidFill(colour)}</a:ln>`;
}

/** Left alone, Office gives names a fixed share of the width and cuts their ends, which may be all that differs. */
function lyingLayout(plot: FittedPlot, { fontSize, width, height }: ChartOptions): Xml {
  const left = Math.min(0.5, ((widestCategory(plot) * 1.05 + 1.5) * fontSize) / width);
  const right = ((widestLabel(plot) * (plot.labelled ? 1 : 0.5) + 1) * fontSize) / width;
  const top = (3 * fontSize) / height;
  const bottom = ((plot.labelled ? 0.5 : 2.5) * fontSize) / height;
  return xml`<c:manualLayout><c:layoutTarget val="inner"/><c:xMode val="edge"/><c:yMode val="edge"/>
    <c:x val="${left}"/><c:y val="${top}"/><c:w val="${Math.max(0.2, 1 - left - right)}"/><c:h val="${1 - top - bottom}"/></c:manualLayout>`;
}

function plotXml(plot: FittedPlot, options: ChartOptions): Xml {
  const series = plot.series.map((each, index) => seriesXml(plot, each, index, options));
  const axes = xml`<c:axId val="1"/><c:axId val="2"/>`;
  if (plot.shape === 'pie') {
    return xml`<c:pieChart><c:varyColors val="1"/>${series}<c:firstSliceAng val="0"/></c:pieChart>`;
  }
  if (plot.shape === 'line') {
    return xml`<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>${series}<c:marker val="1"/>${axes}</c:lineChart>`;
  }
  return xml`<c:barChart><c:barDir val="${plot.shape === 'bar' ? 'bar' : 'col'}"/><c:grouping val="clustered"/>
    <c:varyColors val="0"/>${series}<c:gapWidth val="${plot.shape === 'bar' ? 45 : 70}"/><c:overlap val="-8"/>${axes}</c:barChart>`;
}

function seriesXml(plot: FittedPlot, series: Series, index: number, options: ChartOptions) {
  const { column, values } = series;
  const { sheet, headerRow } = options;
  const letter = String.fromCharCode(66 + index);
  const range = (of: string) => `'${sheet}'!$${of}$${headerRow + 1}:$${of}$${headerRow + values.length}`;
  const points = (cells: (string | null)[]) =>
    xml`<c:ptCount val="${cells.length}"/>${cells.map(
      (cell, at) => cell !== null && xml`<c:pt idx="${at}"><c:v>${cell}</c:v></c:pt>`,
    )}`;
  return xml`<c:ser><c:idx val="${index}"/><c:order val="${index}"/>
    <c:tx><c:strRef><c:f>'${sheet}'!$${letter}$${headerRow}</c:f><c:strCache>${points([column.label])}</c:strCache></c:strRef></c:tx>
    ${plot.shape === 'pie' ? slicesLook(plot, values, options) : seriesLook(plot, seriesColour(index))}
    ${plot.shape !== 'pie' && plot.labelled && valueLabels(plot, series, options)}
    <c:cat><c:strRef><c:f>${range('A')}</c:f><c:strCache>${points(plot.categories)}</c:strCache></c:strRef></c:cat>
    <c:val><c:numRef><c:f>${range(letter)}</c:f><c:numCache><c:formatCode>${numberFormat(column)}</c:formatCode>${points(values)}</c:numCache></c:numRef></c:val>
    ${plot.shape === 'line' && xml`<c:smooth val="0"/>`}
  </c:ser>`;
}

function seriesLook(plot: FittedPlot, colour: string): Xml {
  if (plot.shape === 'line') {
    return xml`<c:spPr>${line(colour, 2)}</c:spPr>
      <c:marker><c:symbol val="circle"/><c:size val="${plot.categories.length > 40 ? 2 : 6}"/><c:spPr>${solidFill(colour)}${line(colour, 1)}</c:spPr></c:marker>`;
  }
  return xml`<c:spPr>${solidFill(colour)}</c:spPr><c:invertIfNegative val="0"/>`;
}

/** The Office format that gives a figure the places that it has in `text`. */
function formatLike(text: string): string {
  if (/\de/i.test(text)) return `0.0#E+00${text.endsWith('%') ? '%' : ''}`;
  const decimals = /\.(\d+)/.exec(text)?.[1]?.length ?? 0;
  return numberFormat({ type: text.endsWith('%') ? 'percent' : 'number', decimals });
}

/** A value that the column's places would round to zero has a format of its own. */
function valueLabels(plot: FittedPlot, { column, values }: Series, options: ChartOptions): Xml {
  const place = plot.shape === 'line' ? 't' : 'outEnd';
  const usual = formatLike(displayPlotted('1', column));
  const own = values.map((value, index) => {
    const format = value === null ? usual : formatLike(displayPlotted(value, column));
    return (
      format !== usual &&
      xml`<c:dLbl><c:idx val="${index}"/>${labels(format, 'value', place, options)}</c:dLbl>`
    );
  });
  return xml`<c:dLbls>${own}${labels(usual, 'value', place, options)}</c:dLbls>`;
}

/** Office would round the share of a thin slice to nothing, and that of the rest to everything. */
function slicesLook(plot: FittedPlot, values: Cell[], options: ChartOptions): Xml {
  const whole = sum(values.map(Number));
  const fills = values.map(
    (_, index) =>
      xml`<c:dPt><c:idx val="${index}"/><c:bubble3D val="0"/><c:spPr>${solidFill(seriesColour(index))}${line(colours.white, 1)}</c:spPr></c:dPt>`,
  );
  const unlabelled = slices(plot).map(
    ({ share }, index) =>
      (Number(values[index]) < whole * SMALLEST_LABELLED_SLICE || share.startsWith('>')) &&
      xml`<c:dLbl><c:idx val="${index}"/><c:delete val="1"/></c:dLbl>`,
  );
  return xml`${fills}<c:dLbls>${unlabelled}${labels('0.0%', 'share', 'outEnd', options)}</c:dLbls>`;
}

function labels(format: string, shown: 'value' | 'share', place: 't' | 'outEnd', options: ChartOptions): Xml {
  return xml`<c:numFmt formatCode="${format}" sourceLinked="0"/>${place === 't' && xml`<c:spPr>${solidFill(colours.white)}</c:spPr>`}
    ${textStyle(options, xml`<a:bodyPr wrap="none"/>`)}<c:dLblPos val="${place}"/>
    <c:showLegendKey val="0"/><c:showVal val="${Number(shown === 'value')}"/><c:showCatName val="0"/><c:showSerName val="0"/>
    <c:showPercent val="${Number(shown === 'share')}"/><c:showBubbleSize val="0"/>`;
}

/** Office chooses the marks, so they get the places of the finest that it may choose: 0.5 must not read as 1. */
function tickFormat(plot: FittedPlot): string {
  const percent = isPercentPlot(plot);
  const finest = (valueRange(plot).span * (percent ? 100 : 1)) / MOST_TICKS || 0.1;
  const decimals = Math.max(0, Math.ceil(-Math.log10(finest * 2)));
  return formatLike(`${(0).toFixed(Math.min(decimals, 30))}${percent ? '%' : ''}`);
}

/** Left alone, Office starts the axis away from zero when values are close, which exaggerates their differences. */
function axisEnds(plot: FittedPlot, { fontSize, width }: ChartOptions): Xml {
  const { least, most, span } = valueRange(plot);
  if (least === 0) return xml`<c:min val="0"/>`;
  // A negative bar's label lies beyond its end, and needs room before the names begin.
  const label = widestLabel(plot) + 1;
  const across = width / fontSize - widestCategory(plot) * 1.05 - 2 * label - 2;
  const margin = plot.shape === 'bar' ? label / Math.max(label, across) : 0.15;
  return xml`${most === 0 && xml`<c:max val="0"/>`}${plot.labelled && xml`<c:min val="${least - span * margin}"/>`}`;
}

function axesXml(plot: FittedPlot, options: ChartOptions): Xml {
  const { labelled } = plot;
  const lying = plot.shape === 'bar';
  const noTicks = xml`<c:majorTickMark val="none"/><c:minorTickMark val="none"/>`;
  const slanted = plot.step > 1;
  const across = options.width / options.fontSize - widestLabel(plot) - widestCategory(plot);
  const step = slanted ? Math.ceil((plot.categories.length * SLANTED_PITCH) / Math.max(1, across)) : 1;
  return xml`<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="${lying ? 'maxMin' : 'minMax'}"/></c:scaling>
      <c:delete val="0"/><c:axPos val="${lying ? 'l' : 'b'}"/>${noTicks}<c:tickLblPos val="low"/>
      <c:spPr>${line(colours.muted, 0.75)}</c:spPr>${slanted && textStyle(options, xml`<a:bodyPr rot="-2700000" vert="horz"/>`)}<c:crossAx val="2"/><c:crosses val="autoZero"/>
      <c:auto val="0"/><c:tickLblSkip val="${step}"/>
    </c:catAx>
    <c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/>${axisEnds(plot, options)}</c:scaling>
      <c:delete val="${Number(labelled)}"/><c:axPos val="${lying ? 'b' : 'l'}"/>
      ${!labelled && xml`<c:majorGridlines><c:spPr>${line(colours.rule, 0.5)}</c:spPr></c:majorGridlines>`}
      <c:numFmt formatCode="${tickFormat(plot)}" sourceLinked="0"/>${noTicks}<c:tickLblPos val="nextTo"/>
      <c:spPr><a:ln><a:noFill/></a:ln></c:spPr><c:crossAx val="1"/><c:crosses val="${lying ? 'max' : 'autoZero'}"/><c:crossBetween val="between"/>
    </c:valAx>`;
}
