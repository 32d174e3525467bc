import { readFile } from 'node:fs/promises';
import { midnightOf, withWeekday } from '../../shared/calendar/days.ts';
import type { YearOfDays } from '../../shared/operations/schedule/holidays.ts';
import { changeCommand, type ChangeOptions } from '../options.ts';
import type { Session } from '../session.ts';
import { section, table } from '../text.ts';

export function holidaysCommand(session: Session) {
  const { words, sentence } = session;
  const lines = (years: YearOfDays[], last: string) => [
    ...years.flatMap((year) => yearLines(session, year)),
    last,
  ];
  return changeCommand(session, 'holidays')
    .argument('[file]', words('cli.option.holidays-file'))
    .action(async (file: string | undefined, options: ChangeOptions) => {
      const { addHolidays, readHolidays, readOfficeCalendar, yearsOf } =
        await import('../../shared/operations/schedule/holidays.ts');
      if (file === undefined)
        return session.reportEach(options, {
          work: async (app, company) => ({ years: await readHolidays(app, company) }),
          lines: ({ years }) => lines(years, words('holidays.credit')),
        });
      const added = await readOfficeCalendar(await readFile(file));
      const years = yearsOf(added);
      const named = { years: years.map(({ year }) => year) };
      await session.change(options, {
        plan: async () => ({ years }),
        planView: { lines: () => lines(years, sentence('holidays.would-add', named)) },
        question: () => words('holidays.question'),
        apply: (app, company, plan) => addHolidays(app, company, added).then(() => plan),
        view: { lines: () => [sentence('holidays.added', named)] },
      });
    });
}

function yearLines({ words, sentence, show }: Session, { year, known, days }: YearOfDays): string[] {
  const on = days.filter(({ working }) => working).length;
  const rows = days.map(({ day, working, name, own }) => [
    show(withWeekday(midnightOf(day))).replace(/ ?00:00$/, ''),
    words(working ? 'holidays.on' : 'holidays.off'),
    name,
    own ? words('holidays.own') : '',
  ]);
  return [
    ...section(words('holidays.year', { year, off: days.length - on, on }), table(rows)),
    ...(known ? [] : [sentence('holidays.year-guessed', { year }), sentence('holidays.how-to-add')]),
  ];
}
