import type { Message } from '../../messages/message.ts';
import type { MailChart } from '../charts/mail-charts.ts';
import type { ReportFormat } from '../formats/all.ts';
import type { Heading, Kpi } from '../snapshot.ts';
import type { Spool, SpooledSection } from './spool.ts';

export interface RenderedFile {
  format: ReportFormat;
  /** Inside the spool's folder, so it lasts as long as the spool. */
  path: string;
}

export interface RenderedReport {
  files: RenderedFile[];
  /** The report's KPIs as displayed, for the body of its mail. */
  kpis: Kpi[];
  /** Its first charts, for the same. */
  charts: MailChart[];
  /** What the administrators should add to the layout. */
  advice: Message[];
  /** Every section, for the mail to say which had no rows. */
  sections: { title: string; rowCount: number }[];
}

export interface RenderRequest {
  heading: Heading;
  spool: Spool;
  formats: readonly ReportFormat[];
  /** Encrypts the files. It travels over the process's private channel alone. */
  password?: string | undefined;
}

/** The render process is sent a list of these. */
export interface RenderJob extends Omit<RenderRequest, 'spool'> {
  sections: SpooledSection[];
  directory: string;
  memoryMb: number;
}

/** What it answers to each, in order. */
export type RenderOutcome = { report: RenderedReport } | { failure: Message } | { outOfMemory: true };
