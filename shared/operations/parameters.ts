import { Parameters, type ShownKey } from '../calendar/parameters.ts';
import type { TaskRegistry } from '../tasks/registry.ts';
import { describeParameters, reportParameters } from '../tasks/reports/request.ts';
import type { EventColumns } from './items.ts';
import { unlessRefused } from './unless-refused.ts';

/** An event's 參數 for `why` and the console, whose output gets pasted into tickets. */
interface ParametersView {
  /** As it was read, with `***` for each value that may be secret. */
  參數: string;
  /** Of a scheduled report. */
  參數顯示: string | undefined;
  /** The declared keys that have a value or a default. */
  keys: ShownKey[];
}

/** What cannot be read is left out here. The event's findings say why. */
export function viewParameters(tasks: TaskRegistry, event: EventColumns | undefined): ParametersView {
  const parameters = event && unlessRefused(() => new Parameters(event.參數));
  if (!parameters) return { 參數: event ? '***' : '', 參數顯示: undefined, keys: [] };
  const declaration = unlessRefused(() => tasks.declarationOf(event, parameters));
  const keys = parameters.show(declaration ?? {});
  const { 預定時間 } = event;
  return {
    參數: keys.flatMap(({ key, value, isDefault }) => (isDefault ? [] : `${key}=${value}`)).join('、'),
    參數顯示:
      declaration === reportParameters && 預定時間
        ? unlessRefused(() => describeParameters(parameters, 預定時間))
        : undefined,
    keys: keys.filter(({ description }) => description),
  };
}
