import { Html, html } from '../../../html.ts';
import { say } from '../../../messages/message.ts';
import { textWidth } from '../../../platform/text.ts';
import { chartSvg, figuresAfter } from '../../charts/chart-svg.ts';
import { sectionCaption, seriesColour, slices } from '../../charts/plot-display.ts';
import { figureSections } from '../../charts/plot-figures.ts';
import { emptyMessage, isDrawn, isEmpty, withAside } from '../../display.ts';
import type { DrawnSection, Kpi, Section } from '../../snapshot.ts';
import { MAX_CHART_DATA_ROWS } from '../../tables/table-view.ts';
import { dataHtml, notesHtml, PRINT_WIDTH, type Room } from './tables.ts';

const USUAL_KPI_WIDTH = 8;
/** In pixels. */
const CHART_WIDTHS = { full: 900, half: 430, mobile: 336 };

export function sectionHtml(section: Section, room: Room): Html {
  const caption = sectionCaption(section);
  const printed = figuresAfter(section, CHART_WIDTHS[room], PRINT_WIDTH).map(
    (figures) => html`<div class="print">${sectionHtml(figures, 'full')}</div>`,
  );
  return html`<section class="${section.kind === 'kpi' ? 'kpis' : section.kind === 'chart' && 'whole'}">
<header><h2>${section.title}</h2>${caption && html`<p>${caption}</p>`}</header>
${bodyHtml(section, room)}${notesHtml(section.notes)}
</section>${printed}`;
}

function bodyHtml(section: Section, room: Room): Html {
  if (isDrawn(section)) return html`${chartHtml(section, room)}${foldedFigures(section, room)}`;
  if (isEmpty(section)) return html`<p class="empty">${emptyMessage(section)}</p>`;
  return section.kind === 'kpi' ? kpisHtml(section.kpis) : dataHtml(section, room);
}

function foldedFigures(section: DrawnSection, room: Room): Html | false {
  const table =
    section.table.rowCount > MAX_CHART_DATA_ROWS ? figureSections(section, 0)[0]?.table : section.table;
  if (!table || table.rowCount > MAX_CHART_DATA_ROWS) return false;
  return html`<details><summary>${withAside(say('document.show-figures'), section.unit, table.language)}</summary>${dataHtml({ ...section, table }, room)}</details>`;
}

/** Figures shrink to fit their cards, all by the same amount unless one is far longer than the rest. */
function kpisHtml(kpis: Kpi[]): Html {
  const widthOf = ({ text, unit }: Kpi) => textWidth(text) * 1.04 + textWidth(` ${unit}`) * 0.7;
  const usual = Math.max(1, ...kpis.map(widthOf).filter((width) => width <= USUAL_KPI_WIDTH));
  return html`<dl>${kpis.map((kpi) => kpiHtml(kpi, Math.max(usual, widthOf(kpi))))}</dl>`;
}

function kpiHtml({ label, text, unit, change }: Kpi, width: number): Html {
  return html`<div class="kpi" style="--em:${width.toFixed(1)}"><dt>${label}</dt>
<dd class="value">${text}${unit && html`<small> ${unit}</small>`}</dd>
${change && html`<dd class="change"><b class="${change.tone}">${change.text}</b> <small>${change.versus}</small></dd>`}</div>`;
}

function chartHtml({ title, plot }: DrawnSection, room: Room): Html {
  const picture = (width: number, height: number, className?: string) =>
    html`<div${className && html` class="${className}"`} role="img" aria-label="${title}">${new Html(chartSvg(plot, width, height))}</div>`;
  const swatch = (colour: string) => html`<i style="background:${colour}"></i>`;
  if (plot.shape === 'pie') {
    const rows = slices(plot).map(
      ({ name, colour, amount, share }) =>
        html`<tr><td>${swatch(colour)}${name}</td><td class="n">${amount}</td><td class="n"><b>${share}</b></td></tr>`,
    );
    return html`<div class="pie">${picture(170, 170)}<table>${rows}</table></div>`;
  }
  const legend = plot.series.map(
    ({ column }, index) => html`<li>${swatch(seriesColour(index))}${column.label}</li>`,
  );
  const pictures =
    room === 'mobile'
      ? picture(CHART_WIDTHS.mobile, 220)
      : [
          picture(CHART_WIDTHS[room], room === 'full' ? 250 : 220, 'wide'),
          picture(CHART_WIDTHS.mobile, 220, 'narrow'),
        ];
  return html`<ul class="legend">${legend}</ul>${pictures}`;
}
