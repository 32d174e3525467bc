import { BarChart, LineChart, PieChart } from 'echarts/charts';
import { GridComponent } from 'echarts/components';
import { type EChartsCoreOption, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { colours, isDrawn } from '../display.ts';
import type { Plot, Section, TableSection } from '../snapshot.ts';
import {
  BAR_SPACING,
  BAR_THICKNESS,
  fitPlot,
  type FittedPlot,
  showsEveryValue,
  valueRange,
  widestCategory,
  widestLabel,
} from './chart-fit.ts';
import { displayPlotted, displayTick, seriesColour } from './plot-display.ts';
import { figureSections } from './plot-figures.ts';

use([BarChart, LineChart, PieChart, GridComponent, SVGRenderer]);

const FONT_SIZE = 12;
const LINE_HEIGHT = 15;
/** In em: what a printed page has room for. */
const TALLEST = 64;
const MOST_DOTS = 40;

function fit(plot: Plot, width: number): FittedPlot {
  return fitPlot(plot, { width: width / FONT_SIZE, height: TALLEST });
}

/** On paper, a chart `pixels` wide that has no room for its values is followed by tables of them, `ems` wide. */
export function figuresAfter(section: Section, pixels: number, ems: number): TableSection[] {
  return isDrawn(section) && !showsEveryValue(fit(section.plot, pixels)) ? figureSections(section, ems) : [];
}

/** A static chart `width` pixels wide. It has no legend: the page's own text wraps better. */
export function chartSvg(plot: Plot, width: number, leastHeight: number): string {
  const drawn = fit(plot, width);
  const height = Math.max(leastHeight, drawn.shape === 'bar' ? lyingHeight(drawn, width) : 0);
  const chart = init(null, null, { renderer: 'svg', ssr: true, width, height });
  chart.setOption({
    animation: false,
    textStyle: { fontFamily: 'sans-serif', fontSize: FONT_SIZE },
    ...(drawn.shape === 'pie' ? pieOption(drawn) : axisOption(drawn, width)),
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg.replace(/<style[^]*<\/style>/, '');
}

function nameWidth(plot: Plot, width: number): number {
  return Math.min((widestCategory(plot) + 0.5) * FONT_SIZE, width * 0.4);
}

function lyingHeight(plot: FittedPlot, width: number): number {
  const lines = Math.ceil((widestCategory(plot) * FONT_SIZE) / (nameWidth(plot, width) - FONT_SIZE / 3));
  const bars = plot.series.length * (plot.labelled ? BAR_THICKNESS * FONT_SIZE : 3.5);
  return 30 + plot.categories.length * (Math.max(lines * LINE_HEIGHT, bars) + BAR_SPACING * FONT_SIZE);
}

function pieOption({ series }: Plot): EChartsCoreOption {
  return {
    series: series.map(({ values }) => ({
      type: 'pie',
      silent: true,
      radius: ['56%', '96%'],
      label: { show: false },
      // A slice of very nearly the whole ring would have no outline, and not be drawn.
      minAngle: 1,
      itemStyle: { borderColor: colours.white, borderWidth: 1.5 },
      data: values.map((value, index) => ({
        value: Number(value) || null,
        itemStyle: { color: seriesColour(index) },
      })),
    })),
  };
}

/** A blank breaks a line. A long line hides its dots, which are costly, so it has them only where a point stands alone. */
function linePoints(values: (string | null)[], labelled: boolean) {
  const dotted = labelled || values.length <= MOST_DOTS;
  return values.map((value, at) => {
    if (value === null) return null;
    const joined = (values[at - 1] ?? values[at + 1] ?? null) !== null;
    return joined && !dotted ? { value: Number(value), symbol: 'none' } : Number(value);
  });
}

function axisOption(plot: FittedPlot, width: number): EChartsCoreOption {
  const lying = plot.shape === 'bar';
  const ems = width / FONT_SIZE;
  const { step, labelled } = plot;
  const { least, most } = valueRange(plot);
  const categoryAxis = {
    type: 'category',
    data: plot.categories,
    inverse: lying,
    axisLine: { lineStyle: { color: colours.muted } },
    axisTick: { show: step > 1, alignWithLabel: true },
    axisLabel: {
      color: colours.ink,
      // Counted from the end, so that the latest period is always named.
      interval: (index: number) => (plot.categories.length - 1 - index) % step === 0,
      ...(lying && { width: nameWidth(plot, width), overflow: 'break', lineHeight: LINE_HEIGHT }),
    },
  };
  const valueAxis = {
    type: 'value',
    splitNumber: lying ? Math.min(4, Math.ceil(ems / 4 / (widestLabel(plot) + 2))) : 4,
    ...(lying && labelled && { min: least, max: most || undefined }),
    splitLine: { show: !labelled, lineStyle: { color: colours.rule } },
    axisLabel: {
      show: !labelled,
      color: colours.muted,
      hideOverlap: true,
      formatter: (value: number) => displayTick(value, plot),
    },
  };
  return {
    grid: {
      top: lying ? 10 : 22,
      right: lying && labelled ? widestLabel(plot) * FONT_SIZE + 8 : 10,
      bottom: lying && labelled ? 4 : 24,
      left: 8,
      outerBounds: { top: 2, right: 8, bottom: 2, left: 8 },
    },
    xAxis: lying ? valueAxis : categoryAxis,
    yAxis: lying ? categoryAxis : valueAxis,
    series: plot.series.map(({ column, values }, index) => ({
      type: plot.shape === 'line' ? 'line' : 'bar',
      silent: true,
      color: seriesColour(index),
      // Among bars a blank is one of no length, which can carry a label.
      data: plot.shape === 'line' ? linePoints(values, labelled) : values.map(Number),
      barMaxWidth: lying ? 26 : 44,
      barGap: '8%',
      barCategoryGap: lying ? BAR_SPACING * FONT_SIZE : '28%',
      symbol: 'circle',
      symbolSize: values.length > MOST_DOTS ? 2.5 : 6,
      showAllSymbol: true,
      // A negative bar's label goes across the zero line, where it cannot run into the axis.
      label: {
        show: labelled,
        position: lying ? 'right' : 'top',
        color: colours.ink,
        fontSize: FONT_SIZE - 1,
        ...(plot.shape === 'line' && { backgroundColor: colours.white }),
        formatter: ({ dataIndex }: { dataIndex: number }) =>
          displayPlotted(values[dataIndex] ?? null, column),
      },
    })),
  };
}
