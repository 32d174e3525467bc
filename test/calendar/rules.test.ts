import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Parameters } from '../../shared/calendar/parameters.ts';
import { Recurrence } from '../../shared/calendar/recurrence.ts';
import { placeInSeries } from '../../shared/calendar/series.ts';
import { shippedDays, WorkingDays } from '../../shared/calendar/working-days.ts';
import { render } from '../../shared/messages/message.ts';
import { toInstant } from '../../shared/platform/time/wall-time.ts';

const read = (typed: string, days?) => Recurrence.of(`重複=${typed}`, 'UTC', days)!;

test.each([
  ['每天 早上8點半', '每天，於 08:30'],
  ['每日０８：００、下午3:30', '每天，於 08:00、15:30'],
  ['每天下午2點、4點', '每天，於 14:00、16:00'],
  ['每天中午12點', '每天，於 12:00'],
  ['每晚上八點十五分', '每天，於 20:15'],
  ['每個上班日 9點', '每個工作日，於 09:00'],
  ['每週一三五八點', '每個星期一、星期三、星期五，於 08:00'],
  ['每週一、三、五8:30', '每個星期一、星期三、星期五，於 08:30'],
  ['每周1,3,5 8:00', '每個星期一、星期三、星期五，於 08:00'],
  ['每星期五至星期日 十點', '每個星期五、星期六、星期日，於 10:00'],
  ['每個禮拜天 晚上9點', '每個星期日，於 21:00'],
  ['每個月的五號、二十號 上午 9:00', '每月 5、20 日，於 09:00'],
  ['每月1、15號8點', '每月 1、15 日，於 08:00'],
  ['每月15日及月底 17:00', '每月的第 15 天、最後一天，於 17:00'],
  ['每月31日（或月底）08:00', '每月的第 31 天（當月沒有則取最接近的一天），於 08:00'],
  ['每月第2、4個週三 08:00', '每月的第 2 個星期三、第 4 個星期三，於 08:00'],
  ['每月第一個週一8點', '每月的第 1 個星期一，於 08:00'],
  ['每月第三個工作天 08:00', '每月的第 3 個工作日，於 08:00'],
  ['每季最後一個工作日 08:00', '每年 3、6、9、12 月的最後一個工作日，於 08:00'],
  ['每季第一個月15日 08:00', '每年 1、4、7、10 月 15 日，於 08:00'],
  ['每年12/31 08:00', '每年 12 月 31 日，於 08:00'],
  ['每年1、7月5日 08:00', '每年 1、7 月 5 日，於 08:00'],
  ['每個工作日 8點到下午6點 每兩個小時', '每個工作日，於 08:00、10:00、12:00、14:00、16:00、18:00'],
  ['每2小時 從00:00起', '每天，00:00 到 22:00 每 2 小時一次'],
  ['每小時15分', '每天，00:15 到 23:15 每 1 小時一次'],
  ['每月5日8點，遇假日順延', '每月 5 日，於 08:00。遇假日順延到下一個工作日'],
  ['每月5日（若遇假日順延至下一個工作日）08:00', '每月 5 日，於 08:00。遇假日順延到下一個工作日'],
  ['每月底最後一個工作日 17:00', '每月的最後一個工作日，於 17:00'],
  ['每年年底最後一個週五 17:00', '每年 12 月的最後一個星期五，於 17:00'],
  ['每月月初第一個工作日 08:00', '每月的第 1 個工作日，於 08:00'],
  ['每月5日 20日 08:00', '每月 5、20 日，於 08:00'],
  ['每月第一個和第三個週一 08:00', '每月的第 1 個星期一、第 3 個星期一，於 08:00'],
  ['月底 傍晚4點', '每月的最後一天，於 16:00'],
  ['每晚8點、10點', '每天，於 20:00、22:00'],
  ['每週六日 08:00', '每個星期六、星期日，於 08:00'],
  ['每小時15分 08:00到10:30', '每天，於 08:15、09:15、10:15'],
  ['每天 每120分鐘08:00到12:00', '每天，於 08:00、10:00、12:00'],
  ['0 8 * * 1-5', '每個星期一、星期二、星期三、星期四、星期五，於 08:00'],
  ['0 8 * * 5L', '每月的最後一個星期五，於 08:00'],
  ['0 8 1-7 * 1', '每月的第 1 個星期一，於 08:00'],
  ['0 8 LW * *', '每月的最後一個平日（週一至週五），於 08:00'],
  ['0 8 15,L * 0', '每月的第 15 天、最後一天、每個星期日，於 08:00'],
  ['*/15 9-17 * * *', '每天，09:00 到 17:45 每 15 分鐘一次'],
])('%s reads as %s', (typed, reading) => {
  expect(render(read(typed).reading, 'zh-TW')).toBe(reading);
});

test.each([
  ['每天12點', /"00:00" or "12:00"/],
  ['每天 3:30', /"03:30" or "15:30"/],
  ['每天9點、8點', /"08:00" or "20:00"/],
  ['每週五晚上12點', /that day or on the day after/],
  ['每月31日 08:00', /"每月31日或月底" or "每月31日無則略過"/],
  ['每年2月29日 08:00', /或月底.*無則略過/],
  ['每月第20個工作日 08:00', /或月底.*無則略過/],
  ['每週13 08:00', /"每週一三" or "a time or a date of 13/],
  ['每週一二十點', /"每週一二 10:00" or "每週一 20:00"/],
  ['每2小時', /"每2小時 00:00到22:00" or "每2小時 08:00到18:00"/],
  ['每2小時 8點起', /"每2小時 08:00到22:00" or "每2小時 00:00到22:00"/],
  ['每季 08:00', /"每季第一天" or "每季最後一天"/],
  ['每季5日 08:00', /"每季第一個月5日" or "每季最後一個月5日"/],
  ['平日 08:00', /"每週一到五" or "每個工作日"/],
  ['每週五天 08:00', /"每週五、日" or "五 days of each week/],
  ['每月10日的第一個週一 08:00', /"每月10日、第一個週一" or "每月第一個週一"/],
  ['每月15日或月底 08:00', /"每月15日" or "每月15日、月底"/],
  ['每月最後一週 10點', /cannot be read from "最後一週10點"/],
  ['每年季末 17:00', /cannot be read from "季末/],
  ['每週最後一個工作日 17:00', /cannot be read from "最後一個工作日/],
  ['每週五(遇假日提前一天) 08:00', /cannot be read from "遇假日/],
  ['每天8點、另加17:00', /cannot be read from "另加17:00"/],
  ['每天17點、8點', /"08:00" or "20:00"/],
  ['每天下午 02:00、04:00', /"04:00" or "16:00"/],
  ['每天半夜5點', /05:00 on that day or on the day after/],
  ['每天8:00 AM', /cannot be read from "AM"/],
  ['每小時15分 8點到17點', /"每1小時 08:15到16:15" or "每1小時 08:15到17:15"/],
  ['每1小時30分', /"每90分鐘" or "每小時30分"/],
  ['每兩週 08:00', /counted from/],
  ['每天', /no time of day/],
  ['每天25點', /no such time/],
  ['每年4月31日 08:00', /has no "31"/],
  ['每年農曆1月1日 08:00', /cannot be read from "農曆/],
  ['每天8點 除了週三', /cannot be read from "除了週三"/],
  ['每天8點、遇假日=隨便', /遇假日 cannot be used.*順延/],
])('%s is refused', (typed, reason) => {
  expect(() => read(typed)).toThrow(reason);
});

test('a rule that never meets a working day is refused, and so is 遇假日 alone', () => {
  expect(() => read('每週日 08:00、遇假日=略過').next('2027-01-04T00:00:00.000')).toThrow(/never falls/);
  expect(() => Recurrence.of('遇假日=順延', 'UTC')).toThrow(/only to an event with 重複/);
});

function firstRunNotes(typed: string, days?) {
  const scheduledAt = '2027-01-04T08:00:00.000';
  const row = { 是否自動執行: 'N', 參數: `重複=${typed}` };
  const run = { company: { timeZone: 'UTC' }, scheduledAt, startedAt: toInstant(scheduledAt, 'UTC'), row };
  const told = placeInSeries('notify', run, days)!
    .notes()
    .filter(({ tellAdmins }) => tellAdmins);
  return told.map(({ reason }) => render(reason, 'en')).join();
}

test("the administrators hear of a notification's misspelt 遇假日", () => {
  expect(firstRunNotes('每天8點、假日=略過')).toMatch(/"假日", which has no effect.*Did you mean 遇假日/);
  expect(firstRunNotes('每天8點、遇到假日=略過')).toBe('');
});

test('a rule with one working day left lists that one', () => {
  const days = new WorkingDays([], [{ day: '2027-01-16', working: true, name: '' }]);
  expect(firstRunNotes('每週六 08:00、遇假日=略過', days)).toMatch(/followed by Sat 2027\/01\/16 08:00$/);
});

test("a time's colon starts no key", () => {
  const parameters = new Parameters('重複：每天 早上8:30、下午3:30，配置pkid:30');
  expect([parameters.get('重複'), parameters.get('配置pkid')]).toEqual(['每天 早上8:30、下午3:30', '30']);
});

test('the make-up Saturday of 2025 is worked, and 2026 and 2027 have 16 and 17 weekdays off', () => {
  expect(read('每個工作日 08:00').next('2025-02-07T09:00:00.000')).toBe('2025-02-08T08:00:00.000');
  expect([2026, 2027].map((year) => shippedDays.exceptions(year).length)).toEqual([16, 17]);
});

/** Every day of five years. The count below uses nothing of the product's but its list of holidays. */
const calendar = Array.from({ length: 1827 + 365 }, (_, index) => {
  const date = new Date(Date.UTC(2024, 0, 1 + index));
  const day = date.toISOString().slice(0, 10);
  return { day, month: date.getUTCMonth() + 1, date: date.getUTCDate(), weekday: date.getUTCDay() };
});
const months = Map.groupBy(calendar, ({ day }) => day.slice(0, 7));
const between = (min: number, max: number) => fc.integer({ min, max });
const NAMES = '日一二三四五六';
const isNth = (d, nth: number, counts) => months.get(d.day.slice(0, 7))!.filter(counts).at(nth) === d;
const any = () => true;

const kinds: Record<string, fc.Arbitrary<[string, (d, works) => boolean]>> = {
  每天: fc.constant(['每天 @', any]),
  每個工作日: fc.constant(['每個工作日 @', (d, works) => works(d)]),
  每週: fc
    .uniqueArray(between(1, 6), { minLength: 1 })
    .filter((some) => some.join() !== '6')
    .map((some) => [`每週${some.map((day) => NAMES[day]).join('')} @`, (d) => some.includes(d.weekday)]),
  每月N日: between(1, 28).map((n) => [`每月${n}日 @`, (d) => d.date === n]),
  或月底: between(29, 31).map((n) => [
    `每月${n}日或月底 @`,
    (d) => d.date === n || (d.date < n && isNth(d, -1, any)),
  ]),
  最後一天: fc.constant(['每月1日、最後一天 @', (d) => d.date === 1 || isNth(d, -1, any)]),
  第N個週X: fc
    .tuple(between(1, 4), between(1, 5))
    .map(([n, w]) => [`每月第${n}個週${NAMES[w]} @`, (d) => d.weekday === w && Math.ceil(d.date / 7) === n]),
  第N個工作日: between(1, 10).map((n) => [`每月第${n}個工作日 @`, (d, works) => isNth(d, n - 1, works)]),
  最後一個工作日: fc.constant(['每月最後一個工作日 @', (d, works) => isNth(d, -1, works)]),
  每季: fc
    .tuple(between(1, 3), between(1, 28))
    .map(([m, n]) => [`每季第${m}個月${n}日 @`, (d) => d.month % 3 === m % 3 && d.date === n]),
  每年: fc
    .constantFrom(2, 12)
    .map((m) => [`每年${m}月最後一天 @`, (d) => d.month === m && isNth(d, -1, any)]),
  每N小時: fc.constant(['每個工作日 每9小時 08:30到18:00', (d, works) => works(d)]),
  cron: between(1, 31).map((n) => [`30 8,17 ${n} * *`, (d) => d.date === n]),
};

test.each(Object.entries(kinds))(
  '%s runs as a day-by-day count says, each time once and for its own period',
  (_, kind) => {
    const ownDays = fc.uniqueArray(fc.tuple(between(366, 1800), fc.boolean()), {
      selector: ([at]) => at,
      maxLength: 30,
    });
    const starts = fc.constantFrom('2025-01-10', '2025-12-20', '2026-12-20', '2027-12-20');
    fc.assert(
      fc.property(
        kind,
        fc.constantFrom('', '順延', '提前', '略過'),
        ownDays,
        starts,
        ([rule, matches], onHoliday, own, start) => {
          const listed = own.map(([at, working]) => ({ day: calendar[at]!.day, working, name: '' }));
          const exceptions = new Map(
            [...[2025, 2026, 2027].flatMap((year) => shippedDays.exceptions(year)), ...listed].map(
              ({ day, working }) => [day, working],
            ),
          );
          const works = (d) => exceptions.get(d.day) ?? (d.weekday >= 1 && d.weekday <= 5);
          const periods = new Map<string, { planned: string; distance: number }>();
          for (const [index, d] of calendar.entries()) {
            if (
              index < 20 ||
              index > calendar.length - 20 ||
              !matches(d, works) ||
              (onHoliday === '略過' && !works(d))
            )
              continue;
            let to = index;
            if (onHoliday) while (!works(calendar[to])) to += onHoliday === '順延' ? 1 : -1;
            const distance = Math.abs(to - index);
            for (const time of ['T08:30:00.000', 'T17:30:00.000']) {
              const at = calendar[to]!.day + time;
              if (distance < (periods.get(at)?.distance ?? Infinity))
                periods.set(at, { planned: d.day + time, distance });
            }
          }
          const expected = [...periods.keys()]
            .filter((at) => at > start)
            .sort()
            .slice(0, 110)
            .filter((at) => at < '2029-06');

          const days = new WorkingDays([], listed);
          const typed = `${rule.replace('@', '08:30、下午5點半')}、遇假日=${onHoliday}`;
          const row = {
            內容: '',
            通知帳號: '',
            是否自動執行: 'Y',
            預定時間: null,
            單據別: '',
            執行方法: '',
            參數: `重複=${typed}`,
          };
          const recurrence = read(typed, days);
          let scheduledAt = recurrence.next(`${start}T00:00:00.000`);
          for (const at of expected) {
            const run = {
              company: { timeZone: 'UTC' },
              scheduledAt,
              startedAt: toInstant(scheduledAt, 'UTC'),
              lead: 0,
              row,
            };
            const { current, planned, passedOver, next } = placeInSeries('autopilot', run, days)!;
            expect([current, planned, passedOver]).toEqual([at, periods.get(at)!.planned, undefined]);
            scheduledAt = next;
          }
          expect([...recurrence.rule.before(scheduledAt).take(expected.length)]).toEqual(
            expected.toReversed(),
          );
        },
      ),
      { seed: 20270104, numRuns: 8 },
    );
  },
  60_000,
);
