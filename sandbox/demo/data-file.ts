import type { z } from 'zod';
import { Fault } from '../../shared/faults.ts';
import { type Message, type MessageValue, say } from '../../shared/messages/message.ts';
import type { Row } from '../../shared/platform/sql/connection.ts';
import { describeIssues, SettingsError } from '../../shared/settings/fields.ts';
import { eventRow, reportRow, viewColumns, type ViewName, viewRow } from './data-rows.ts';
import { type JsonTree, plainValue, readJsonTree } from './json-tree.ts';
import { sectionTables } from './report-data.ts';

export type SiteReport = ReturnType<typeof readReports>[number];

/** What `demo --data` gives in place of parts of the sample. */
export interface SiteData {
  events?: Row[];
  views: Map<ViewName, Row[]>;
  reports?: SiteReport[];
}

const KEYS = ['events', ...Object.keys(viewColumns), 'reports'];

export async function readDataFile(path: string): Promise<SiteData> {
  const tree = await readJsonTree(path);
  const parts = Array.isArray(tree) ? new Map([['events', tree]]) : tree;
  if (!(parts instanceof Map)) throw new Fault('item', say('demo.file-not-object', { path, keys: KEYS }));

  const site: SiteData = { views: new Map() };
  for (const [key, rows] of parts) {
    if (!KEYS.includes(key)) throw new Fault('item', say('demo.unknown-key', { path, key, keys: KEYS }));
    if (!Array.isArray(rows)) throw new Fault('item', say('demo.not-array', { path, key }));
    const view = key as ViewName;
    const inEvents: Place = (number) => say('demo.event', { path, number });
    const inReports: Place = (number) => say('demo.report', { path, number });
    const inView: Place = (number) => say('demo.view-row', { path, view, number });
    if (key === 'events') site.events = readRows<object>(inEvents, rows, eventRow) as Row[];
    else if (key === 'reports') site.reports = readReports(inReports, rows);
    else site.views.set(view, readRows(inView, rows, viewRow(view)) as Row[]);
  }
  return site;
}

/** Names a row in an error, by its number. */
type Place = (number: number) => Message;

function readRows<T extends object>(place: Place, rows: JsonTree[], schema: z.ZodType<T>): T[] {
  const pkids = new Set<unknown>();
  return rows.map((row, index) => {
    const refuse = (problem: MessageValue) =>
      new Fault('item', say('cli.labelled', { label: place(index + 1), text: problem }));
    if (!(row instanceof Map)) throw refuse(say('demo.row-not-object'));
    const { data, error } = schema.safeParse(plainValue(row));
    if (error) throw refuse(new SettingsError(...describeIssues(error)).reason);
    if ('pkid' in data) {
      if (pkids.has(data.pkid)) throw refuse(say('demo.pkid-twice', { pkid: Number(data.pkid) }));
      pkids.add(data.pkid);
    }
    return Object.fromEntries(Object.entries(data).filter(([, value]) => value !== undefined)) as T;
  });
}

function readReports(place: Place, rows: JsonTree[]) {
  return readRows(place, rows, reportRow).map(({ pkid, name = null, layout = null }, index) => {
    const members = [...(rows[index] as Map<string, JsonTree>)];
    const data = members.findLast(
      ([key, value]) => key.toLowerCase() === 'data' && Array.isArray(value),
    )?.[1];
    return { pkid, name, layout, sections: sectionTables(place(index + 1), data as JsonTree[], layout) };
  });
}
