import { wordings } from '../wording.ts';

export const holidays = wordings({
  'holidays.weekend': { en: 'a weekend', zh: '週末' },
  'holidays.day-off': { en: 'a day off', zh: '休假日' },
  'holidays.moved': {
    en: 'Moved from {{from}}, which is off ({{why}})',
    zh: '原定 {{from}}，因假日（{{why}}）改期',
  },
  'holidays.merged': {
    en: 'This one run also stands for {{times}}, on days off',
    zh: '假日的 {{times}} 併入這一次，不另外執行',
  },
  'holidays.left-out': { en: 'Not run: the day is off ({{why}})', zh: '遇假日（{{why}}），不執行' },
  'holidays.passed-over': {
    en: 'Not run on {{at}}, which is off ({{why}}). The series goes on at {{next}}',
    zh: '{{at}} 是假日（{{why}}），不執行；下一次是 {{next}}',
  },
  'holidays.too-late-to-move': {
    en: '{{at}} is off ({{why}}), but the event was set for that time, so it runs then and not earlier',
    zh: '{{at}} 是假日（{{why}}），但事件已設定在這個時間，無法提前，因此照常執行',
  },
  'holidays.days-changed': {
    en: 'The working days or the rule changed after {{at}} was set. This occurrence now belongs on {{place}}, and runs once',
    zh: '排定 {{at}} 之後，工作日或規則有所變更。這一次現在應於 {{place}} 執行，且只執行一次',
  },
  'holidays.year-guessed': {
    en: 'The working days of {{year}} are not known, so Monday to Friday are taken, holidays included',
    zh: '尚無 {{year}} 年的辦公日曆，暫以週一至週五為工作日，國定假日也會照常執行',
  },
  'holidays.year-coming': {
    en: 'It will soon need the working days of {{year}}, which are not known',
    zh: '即將用到 {{year}} 年的辦公日曆，但目前還沒有',
  },
  'holidays.how-to-add': {
    en: 'Download that year from data.gov.tw/dataset/14718 as CSV, and run "tserp-scheduler holidays FILE"',
    zh: '請至 data.gov.tw/dataset/14718 下載該年度的 CSV，再執行「tserp-scheduler holidays 檔案」',
  },
  'holidays.unreadable': {
    en: 'The working days cannot be read, so the events that use them wait. {{reason}}',
    zh: '無法讀取工作日，用到工作日的事件會先等候。{{reason}}',
  },
  'holidays.correct-view': {
    en: 'Correct the view skd.erp_working_days, or drop it',
    zh: '請修正或移除檢視表 skd.erp_working_days',
  },
  'holidays.bad-row': {
    en: 'skd.erp_working_days is unclear about the day "{{day}}". Each row needs a day, and an is_working of 1 or 0 that no other row contradicts',
    zh: 'skd.erp_working_days 中日期「{{day}}」的資料不明確。每一列都要有 day，is_working 須為 1 或 0，且同一天不可互相矛盾',
  },
  'holidays.note-due': {
    en: '{{term}} (day off; next working day {{day}})',
    zh: '{{term}}（逢假日，次一工作日 {{day}}）',
  },
  'holidays.note-year-unknown': {
    en: '{{term}} (holidays of {{year}} not known)',
    zh: '{{term}}（尚無 {{year}} 年假日資料）',
  },
  'holidays.wrong-file': {
    en: "This is not the government's office calendar, whose columns are 西元日期, 星期, 是否放假 and 備註. On data.gov.tw/dataset/14718, take the CSV that is not for Google Calendar",
    zh: '這不是政府行政機關辦公日曆表（欄位為西元日期、星期、是否放假、備註）。請至 data.gov.tw/dataset/14718 下載非「Google 行事曆專用」的 CSV',
  },
  'holidays.bad-line': {
    en: 'Row {{line}} needs a date that no other row has, such as 20280101, and a 是否放假 of 0 or 2. Download the file again',
    zh: '第 {{line}} 列須有不重複的日期（例如 20280101），且「是否放假」須為 0 或 2。請重新下載檔案',
  },
  'holidays.part-year': {
    en: 'The file has only {{count}} days of {{year}}. A year is added whole: download the file again',
    zh: '檔案中 {{year}} 年只有 {{count}} 天。必須整年加入，請重新下載檔案',
  },
  'holidays.year': {
    en: '{{year}}: {{off}} weekdays off, {{on}} weekend days worked',
    zh: '{{year}} 年：平日放假 {{off}} 天，週末上班 {{on}} 天',
  },
  'holidays.off': { en: 'off', zh: '放假' },
  'holidays.on': { en: 'working', zh: '上班' },
  'holidays.own': { en: "the company's own", zh: '公司自訂' },
  'holidays.added': { en: 'Added {{years}}', zh: '已加入 {{years}} 年' },
  'holidays.would-add': { en: 'Would add {{years}}', zh: '將加入 {{years}} 年' },
  'holidays.question': { en: 'Add these working days?', zh: '要加入這些工作日嗎？' },
  'holidays.credit': {
    en: 'Source: Directorate-General of Personnel Administration, office calendar (Open Government Data License 1.0)',
    zh: '資料來源：行政院人事行政總處「政府行政機關辦公日曆表」（政府資料開放授權條款第 1 版）',
  },
  'cli.command.holidays': {
    en: "show the working days, or add a year from the government's CSV",
    zh: '顯示工作日，或從政府的 CSV 加入新的年度',
  },
  'cli.option.holidays-file': {
    en: 'the office calendar, as downloaded from data.gov.tw/dataset/14718',
    zh: '從 data.gov.tw/dataset/14718 下載的辦公日曆表',
  },
});
