import { NOTES, RECEIVABLES, RECIPIENTS, RULES } from '../../sandbox/sample/alerts.ts';
import { CALENDAR } from '../../sandbox/sample/calendar.ts';
import {
  FINANCE_REPORT,
  loadReports,
  SALES,
  SALES_REPORT,
  salesLines,
} from '../../sandbox/sample/reports.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { CompanyData } from '../../sandbox/sql/engine.ts';
import type { StandIn } from '../../sandbox/sql/stand-in/engine.ts';
import { runProcedure } from '../../sandbox/sql/stand-in/translated.ts';
import type { Row } from '../../shared/platform/sql/connection.ts';
import { DAY, HOUR, MINUTE } from '../../shared/platform/time/clock.ts';
import { shift, type WallTime } from '../../shared/platform/time/wall-time.ts';

export const COMPANIES = 5;
export const START = '2027-01-04T08:00:00.000';
/** How far the clock moves from one round to the next. */
export const ROUND = 15 * MINUTE;

const FINDINGS = 'TWORK_AUTO_AR_OVERDUE';
const SPLIT_FINDINGS = 'TWORK_AUTO_CHECK_DUE';
const PEOPLE = ['甲', '乙', '丙'];
const SELF_MAILING = 'SITE_MAIL';
const SUBJECTS = ['first', 'second', 'third'];
const TWICE_TODAY = '重複=0 8,10 * * *';

/** An event, and what must have become of it in the end. */
export interface Expectation {
  company: CompanyData;
  pkid: number;
  column: '已通知' | '已完成';
  /** Nobody else's mail goes here. */
  address: string;
  dueAt: WallTime;
  /** `again`: blank, and moved to tomorrow. `untouched`: never claimed. */
  end: 'Y' | 'F' | 'again' | 'untouched';
  /** Different subjects that each run mails. */
  subjects: number;
  runs: number;
  /** Undefined if it depends on how long the campaign has run. */
  attachments: number | undefined;
  /** One person's copy. The event has an expectation of its own. */
  copy?: true;
  /** Of a bad item: its kind, and how a digest must name it. */
  bad?: string;
  name?: string;
}

type Expected = Partial<Pick<Expectation, 'end' | 'subjects' | 'runs' | 'attachments'>>;

/** For each company and round. */
export interface Volume {
  notifications: number;
  tasks: number;
  /** A restore forgets who was told what, so a later split alert would rightly tell them again. */
  beforeRestore?: true;
}

export async function addCompanies(sandbox: Sandbox): Promise<CompanyData[]> {
  if (sandbox.standIn) imitateSelfMailing(sandbox.standIn);
  const companies: CompanyData[] = [];
  for (let number = 1; number <= COMPANIES; number++) {
    const company = await sandbox.addCompany(`fault${number}`);
    await loadReports(sandbox, company);
    await company.insert(RULES, [
      { 警示代號: FINDINGS, 是否啟用: 'Y' },
      { 警示代號: SPLIT_FINDINGS, 是否啟用: 'Y', 抑制視窗小時: 100_000 },
    ]);
    await company.insert(RECEIVABLES, [
      { pkid: 1, 客戶名稱: '範例客戶', 到期日: shift(START, -30 * DAY), 未收金額: '1000' },
    ]);
    await company.insert('log.skd.proc_param', [
      { procedure_name: SELF_MAILING, schema_name: 'skd', kind: 'self-mailing' },
    ]);
    const { auto } = company.databases;
    const calls = SUBJECTS.map(
      (subject) => `EXEC [${auto}].skd.TWORK_SKD_MAILQUEUE_ENQUEUE N'', N'${subject}', N'<p>Hello</p>';`,
    );
    await sandbox.realEngine?.query(`CREATE PROCEDURE skd.${SELF_MAILING} AS ${calls.join('\n')}`, auto);
    companies.push(company);
  }
  return companies;
}

function imitateSelfMailing({ procedures }: StandIn): void {
  const dispatch = procedures.get('DARB_LOG_SYS_SKD_EXEC')!;
  procedures.set('DARB_LOG_SYS_SKD_EXEC', (database, given) => {
    if (given.procedure !== SELF_MAILING) return dispatch(database, given);
    for (const subject of SUBJECTS)
      runProcedure('TWORK_SKD_MAILQUEUE_ENQUEUE', database, {
        task: given.task,
        subject,
        html_body: '<p>Hello</p>',
      });
    return [[{ skipped: 0, mails: SUBJECTS.length }]];
  });
}

/** Enters the events that fall due in one round. */
export async function addRound(company: CompanyData, round: number, volume: Volume, withReport: boolean) {
  const dueAt = shift(START, round * ROUND);
  const rows: Row[] = [];
  const expectations: Expectation[] = [];
  const add = (column: Expectation['column'], columns: (address: string) => Row, expected: Expected) => {
    const pkid = round * 1000 + rows.length + 1;
    const address = `${company.databases.company}.${pkid}@example.com`;
    rows.push({ pkid, 主旨: `事件 ${pkid}`, 已審核: 'Y', 通知帳號: address, ...columns(address) });
    const usual = { end: 'Y', subjects: 1, runs: 1, attachments: 0 } as const;
    expectations.push({ company, pkid, column, address, dueAt, ...usual, ...expected });
  };
  const notify = (columns: Row = {}, expected: Expected = {}) =>
    add('已通知', () => ({ 通知: 'Y', 通知時間: dueAt, ...columns }), expected);
  const due = { 是否自動執行: 'Y', 預定時間: dueAt };
  const dispatch = (procedure: string, expected: Expected = {}, columns: Row = {}) =>
    add('已完成', () => ({ ...due, 參數: `Dispatcher=SKD、Procedure=${procedure}`, ...columns }), expected);
  /** Gives the event that was added last some people of its own, and resolves to their names. */
  const addPeople = async (attachments: number) => {
    const whole = expectations.at(-1)!;
    const people = PEOPLE.map((name, n) => ({
      name: `${name}${whole.pkid}`,
      address: whole.address.replace('@', `.${n}@`),
    }));
    await company.insert(RECIPIENTS, people);
    for (const { address } of people) expectations.push({ ...whole, address, attachments, copy: true });
    return people.map(({ name }) => name);
  };
  const selfMailed = { subjects: SUBJECTS.length };

  for (let n = 0; n < volume.notifications; n++) notify();
  for (let n = 0; n < volume.tasks; n++) {
    if ((round + n) % 2) dispatch(FINDINGS);
    else dispatch(SELF_MAILING, selfMailed);
  }
  if (withReport) {
    const 參數 = (收件人: string) =>
      JSON.stringify({ 配置pkid: FINANCE_REPORT, 格式: 'EXCEL,HTML', 月份: '{-d1}', 收件人 });
    const deck = { ...due, 單據別: 'CUSTOMDASH', 執行方法: 'ScheduledDeck' };
    add('已完成', (address) => ({ ...deck, 參數: 參數(address) }), { attachments: 2 });

    // Each split report has a month of sales to itself.
    const 月份 = `${2000 + Math.floor(round / 12)}-${String((round % 12) + 1).padStart(2, '0')}`;
    const split = (收件人: string) => JSON.stringify({ 配置pkid: SALES_REPORT, 月份, 收件人, 分送: '備註' });
    add('已完成', (address) => ({ ...deck, 參數: split(address) }), { attachments: 2 });
    const names = await addPeople(2);
    await company.insert(
      SALES,
      salesLines(names.length, 月份).map((line, n) => ({ ...line, pkid: round * 10 + n, 備註: names[n]! })),
    );
  }
  if (!volume.beforeRestore && round % 3 === 0) {
    // The people of earlier rounds have no news, so each is mailed once in all.
    dispatch(`${SPLIT_FINDINGS}、分送=對象`, { attachments: undefined });
    const names = await addPeople(0);
    await company.insert(
      NOTES,
      names.map((對象, n) => ({
        pkid: round * 10 + n,
        類別: '應收票據',
        對象,
        到期日: START,
        票面金額: '1000',
      })),
    );
  }
  if (round === 0) {
    const recurring = { end: 'again', runs: 2 } as const;
    for (let n = 0; n < volume.tasks; n++) notify({ 參數: TWICE_TODAY }, recurring);
    const 參數 = `Dispatcher=SKD、Procedure=${SELF_MAILING}、${TWICE_TODAY}`;
    dispatch(SELF_MAILING, { ...selfMailed, ...recurring }, { 參數 });
  }
  if (round % 5 === 1) {
    const [failed, untouched] = [{ end: 'F', runs: 0 } as const, { end: 'untouched', runs: 0 } as const];
    notify({ 已通知: 'R', 執行開始時間: shift(dueAt, -HOUR) });
    notify({ 通知帳號: 'nobody' }, failed);
    dispatch('NOT_REGISTERED', failed);
    notify({ 通知時間: shift(START, 7 * DAY) }, untouched);
    notify({ 是否停用: 'Y' }, untouched);
    notify({ 已審核: 'N' }, untouched);
    dispatch(SELF_MAILING, untouched, { 預定時間: shift(START, 7 * DAY) });
  }
  await company.insert(CALENDAR, rows);
  return expectations;
}
