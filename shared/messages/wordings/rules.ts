import { wordings } from '../wording.ts';

export const rules = wordings({
  'rule.invalid': {
    en: '參數 重複 "{{rule}}" cannot be used. {{cause}}',
    zh: '參數中的重複「{{rule}}」無法使用。{{cause}}',
  },
  'rule.ambiguous': {
    en: '"{{typed}}" could mean "{{one}}" or "{{other}}". Write the one that is meant',
    zh: '「{{typed}}」可能是「{{one}}」，也可能是「{{other}}」。請寫明是哪一種',
  },
  'rule.a-number': {
    en: 'a time or a date of {{digits}}, with no weekday',
    zh: '沒有指定星期的 {{digits}} 點或 {{digits}} 日',
  },
  'rule.days-a-week': { en: '{{count}} days of each week, not named', zh: '一週之中未指明的{{count}}天' },
  'rule.unknown-key': {
    en: '參數 has "{{key}}", which has no effect on it. Did you mean 遇假日?',
    zh: '參數中的「{{key}}」對重複沒有作用。是否要寫「遇假日」？',
  },
  'rule.unreadable': {
    en: 'It cannot be read from "{{rest}}". Write the days and then the times, such as 每週一三五 08:00 or 每月第3個工作日 下午2點',
    zh: '從「{{rest}}」起無法解讀。請先寫日期再寫時間，例如「每週一三五 08:00」或「每月第3個工作日 下午2點」',
  },
  'rule.unfinished': {
    en: 'It ends too soon. Write it in full, such as 每2小時 08:00到18:00',
    zh: '內容不完整。請寫完整，例如「每2小時 08:00到18:00」',
  },
  'rule.too-long': {
    en: 'It is longer than {{most}} characters. Use several events',
    zh: '內容超過 {{most}} 個字元，請分成多個事件',
  },
  'rule.no-time': {
    en: 'It has no time of day. Add one, such as 08:00 or 下午3點半',
    zh: '沒有寫幾點。請加上時間，例如「08:00」或「下午3點半」',
  },
  'rule.no-such-time': { en: 'There is no such time as "{{typed}}"', zh: '沒有「{{typed}}」這個時間' },
  'rule.no-such-day': {
    en: 'The calendar has no "{{typed}}" there. Check the month and the day',
    zh: '日曆上沒有「{{typed}}」，請檢查月份與日期',
  },
  'rule.which-night': {
    en: '"{{typed}}" could mean {{time}} on that day or on the day after. Write {{time}}, with the day on which it falls',
    zh: '「{{typed}}」可能是當天的 {{time}}，也可能是隔天的 {{time}}。請寫 {{time}}，並指定它所在的那一天',
  },
  'rule.past-midnight': {
    en: 'Its hours must end later on the same day. Use two events for hours that pass midnight',
    zh: '結束時間必須晚於同一天的開始時間。跨過午夜的時段請分成兩個事件',
  },
  'rule.uneven': {
    en: '{{every}} does not divide a day, so it could start afresh each day or run on through the night. For the first, write "{{span}}"; for the second, list the times',
    zh: '「{{every}}」無法整除一天，可能是每天重新起算，也可能是跨日連續計算。前者請寫「{{span}}」，後者請改為列出時間',
  },
  'rule.from-when': {
    en: "It could be counted from the event's date or from the start of the month or year. Name the days, such as 每月第1、3個週一 or 每年1、3、5、7、9、11月5日",
    zh: '間隔可能從事件的日期起算，也可能從月初或年初起算。請直接指定日期，例如「每月第1、3個週一」或「每年1、3、5、7、9、11月5日」',
  },
  'rule.name-the-month': {
    en: 'Those days are not in one month. Name the month, such as {{name}}第一個月5日, and use another event for another month',
    zh: '這些日期不在同一個月。請指定月份，例如「{{name}}第一個月5日」；其他月份請另建事件',
  },
  'rule.never': {
    en: '參數 重複 never falls on a working day. Change the rule or 遇假日',
    zh: '參數中的重複永遠不會落在工作日。請修改「重複」或「遇假日」',
  },
  'rule.needs-rule': {
    en: '參數 遇假日 and 錯過 apply only to an event with 重複. Add 重複, or remove them',
    zh: '參數中的「遇假日」與「錯過」只適用於有「重複」的事件。請加上「重複」，或將它們刪除',
  },
  'rule.choices': { en: 'one of {{choices}}', zh: '{{choices}}其中之一' },
  'rule.about-holiday': {
    en: 'What 重複 does on a day off. Without it, the run goes as on any day',
    zh: '重複的日期遇到假日時的處理方式；未填則照常執行',
  },
  'rule.about-missed': {
    en: 'What 重複 does about missed runs. Without it, 補一次',
    zh: '錯過排程時的處理方式；未填則補一次',
  },
  'rule.read-as': { en: 'It reads: {{reading}}', zh: '解讀為：{{reading}}' },
  'rule.days-and-times': { en: '{{days}}, {{times}}', zh: '{{days}}，{{times}}' },
  'rule.every': { en: 'every {{days}}', zh: '每個{{days}}' },
  'rule.every-day': { en: 'every day', zh: '每天' },
  'rule.working': { en: 'working day', zh: '工作日' },
  'rule.monday-to-friday': { en: 'weekday (Monday to Friday)', zh: '平日（週一至週五）' },
  'rule.monthly': { en: '{{days}} of each month', zh: '每月的{{days}}' },
  'rule.in-months': { en: '{{days}} in month {{months}} of each year', zh: '每年 {{months}} 月的{{days}}' },
  'rule.monthly-dates': { en: 'day {{dates}} of each month', zh: '每月 {{dates}} 日' },
  'rule.dates-in-months': {
    en: 'day {{dates}} of month {{months}} each year',
    zh: '每年 {{months}} 月 {{dates}} 日',
  },
  'rule.date': { en: 'day {{nth}}', zh: '第 {{nth}} 天' },
  'rule.date-from-end': { en: 'day {{nth}} from the end', zh: '倒數第 {{nth}} 天' },
  'rule.nth': { en: '{{kind}} number {{nth}}', zh: '第 {{nth}} 個{{kind}}' },
  'rule.nth-from-end': { en: '{{kind}} number {{nth}} from the end', zh: '倒數第 {{nth}} 個{{kind}}' },
  'rule.last-day': { en: 'the last day', zh: '最後一天' },
  'rule.last': { en: 'the last {{kind}}', zh: '最後一個{{kind}}' },
  'rule.or-last': {
    en: '{{day}} (or the nearest, if there is none)',
    zh: '{{day}}（當月沒有則取最接近的一天）',
  },
  'rule.or-none': { en: '{{day}} (if there is one)', zh: '{{day}}（當月沒有則不執行）' },
  'rule.at': { en: 'at {{times}}', zh: '於 {{times}}' },
  'rule.hourly': {
    en: 'every {{step}} {{step|hour|hours}} from {{first}} to {{last}}',
    zh: '{{first}} 到 {{last}} 每 {{step}} 小時一次',
  },
  'rule.minutely': {
    en: 'every {{step}} {{step|minute|minutes}} from {{first}} to {{last}}',
    zh: '{{first}} 到 {{last}} 每 {{step}} 分鐘一次',
  },
  'rule.hours-and-minutes': {
    en: 'at minute {{minutes}} of hour {{hours}}',
    zh: '於 {{hours}} 點的 {{minutes}} 分',
  },
  'rule.holiday-later': {
    en: 'On a day off it moves to the next working day',
    zh: '遇假日順延到下一個工作日',
  },
  'rule.holiday-earlier': {
    en: 'On a day off it moves to the working day before',
    zh: '遇假日提前到前一個工作日',
  },
  'rule.holiday-skip': { en: 'On a day off it does not run', zh: '遇假日不執行' },
  'rule.missed-all': {
    en: 'Missed runs are all made up, to a limit of {{most}}',
    zh: '錯過的全部補執行，最多 {{most}} 次',
  },
  'rule.missed-skip': {
    en: 'A run that is over an hour late is not made up',
    zh: '錯過超過一小時就不補執行',
  },
  'rule.missed-skipped': {
    en: 'Missed {{times}}. With 錯過=略過, nothing is made up',
    zh: '錯過了 {{times}} 的排程。因為設定「錯過=略過」，不會補執行',
  },
  'rule.missed-over-limit': {
    en: 'Missed {{times}}. 錯過=全部補 makes up only the latest {{most}}',
    zh: '錯過了 {{times}} 的排程。「錯過=全部補」只補最近的 {{most}} 次',
  },
  'why.repeats': {
    en: 'It repeats: {{reading}}. The run after this one is on {{next}}',
    zh: '重複：{{reading}}。再下一次是 {{next}}',
  },
  'why.passed-over': {
    en: 'Nothing will run at this time, and the series will move on',
    zh: '這個時間不會執行，排程會移到下一次',
  },
  'retry.passed-over': {
    en: 'Its own 參數 passed over that time, and would do so again. To run it, give the event another time',
    zh: '那一次是依事件的參數略過的，重試仍會略過。若要執行，請將事件改到其他時間',
  },
  'cli.command.schedule': {
    en: 'show the coming occurrences of an event, a typed rule or a whole company',
    zh: '列出某個事件、輸入的規則或整間公司接下來的執行時間',
  },
  'cli.option.schedule-what': {
    en: 'an event\'s pkid, or a rule such as "每月5日 08:00、遇假日=順延"',
    zh: '事件的 pkid，或規則，例如「每月5日 08:00、遇假日=順延」',
  },
  'cli.option.schedule-from': {
    en: 'where a typed rule starts (default: now)',
    zh: '輸入的規則從何時起算（預設為現在）',
  },
  'cli.option.schedule-days': {
    en: 'how many days to show (default: 14 for a company, otherwise 12 occurrences)',
    zh: '要列出幾天（預設：整間公司 14 天，其餘列出 12 次）',
  },
  'cli.option.schedule-ics': { en: 'also write them to an iCalendar file', zh: '另外寫成 iCalendar 檔案' },
  'schedule.from-needs-rule': {
    en: "--from is for a typed rule. An event's occurrences start from its own time",
    zh: '--from 只適用於輸入的規則；事件一律從它自己的時間起算',
  },
  'schedule.bad-days': { en: '--days must be from 1 to {{most}}', zh: '--days 必須介於 1 到 {{most}}' },
  'schedule.no-rule': {
    en: 'That is no rule. Type one such as "每個工作日 08:00"',
    zh: '這不是重複的規則。請輸入例如「每個工作日 08:00」',
  },
  'schedule.nothing': { en: 'Nothing is coming', zh: '接下來沒有排程' },
  'schedule.cut': { en: 'Only its first {{most}} occurrences are listed', zh: '只列出前 {{most}} 次' },
  'schedule.year-guessed': {
    en: 'The holidays of {{year}} are not known, so only weekends count',
    zh: '尚無 {{year}} 年的辦公日曆，只以週末為假日',
  },
  'schedule.government-only': {
    en: "These are the government's working days as shipped. Add --company for a company's own",
    zh: '以上依內建的政府辦公日曆計算。若要採用公司的工作日，請加上 --company',
  },
  'schedule.written': {
    en: 'Wrote {{count}} {{count|occurrence|occurrences}} to {{path}}',
    zh: '已將 {{count}} 次排程寫入 {{path}}',
  },
});
