import { wordsIn } from '../../messages/message.ts';
import { isDrawn } from '../display.ts';
import type { DrawnSection, Snapshot } from '../snapshot.ts';
import { displayPlotted, sectionCaption, seriesColour, slices } from './plot-display.ts';

/** A chart as a mail shows it: a picture, and its figures for a reader who sees no pictures. */
export interface MailChart {
  title: string;
  caption: string;
  notes: string[];
  /** In base64. */
  png: string;
  /** In CSS pixels. */
  width: number;
  /** A colour stands for a series or a slice in the picture, which has no legend. */
  columns: { label: string; colour?: string }[];
  rows: { name: string; colour?: string; values: string[] }[];
  /** How many points the picture has beyond `rows`. */
  leftOut: number;
}

const MAX_CHARTS = 2;
const MAX_ROWS = 13;

export async function mailCharts({ sections }: Snapshot): Promise<MailChart[]> {
  const drawn = sections.filter(isDrawn).slice(0, MAX_CHARTS);
  if (drawn.length === 0) return [];
  const { chartPicture } = await import('./chart-picture.ts');
  return drawn.map((section) => {
    const { title, notes, plot } = section;
    const { columns, rows } = figuresOf(section);
    // Of periods, the latest matter most.
    const shown = plot.sequential ? rows.slice(-MAX_ROWS) : rows.slice(0, MAX_ROWS);
    return {
      title,
      caption: sectionCaption(section),
      notes,
      ...chartPicture(plot),
      columns,
      rows: shown,
      leftOut: rows.length - shown.length,
    };
  });
}

function figuresOf({ table, plot }: DrawnSection): Pick<MailChart, 'columns' | 'rows'> {
  const { series, categories } = plot;
  if (plot.shape === 'pie') {
    return {
      columns: [
        { label: series[0]?.column.label ?? '' },
        { label: wordsIn(table.language)('document.share') },
      ],
      rows: slices(plot).map(({ amount, share, ...slice }) => ({ ...slice, values: [amount, share] })),
    };
  }
  return {
    columns: series.map(({ column }, index) => ({ label: column.label, colour: seriesColour(index) })),
    rows: categories.map((name, at) => ({
      name,
      values: series.map(({ column, values }) => displayPlotted(values[at] ?? null, column)),
    })),
  };
}
