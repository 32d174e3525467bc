import type { Attempt, Lane, Outcome, SeriesStep } from '../engine/model.ts';
import { reasonOf } from '../faults.ts';
import type { Message } from '../messages/message.ts';
import type { SqlClient } from '../platform/sql/client.ts';
import { eventRow } from './event.ts';
import { usesWorkingDays } from './recurrence.ts';
import { placeInSeries, type SeriesPlace } from './series.ts';
import { readWorkingDays, type WorkingDays } from './working-days.ts';

/** `problem` says why the event's 重複 cannot be used. */
type Perform = (attempt: Attempt, place?: SeriesPlace, problem?: Message) => Promise<Outcome>;

/** What the two lanes of calendar events share: each attempt is placed in its series, which may pass over it. */
export function inSeries(
  lane: 'notify' | 'autopilot',
  sql: SqlClient,
  perform: Perform,
): Pick<Lane, 'perform' | 'series'> {
  const steps = new WeakMap<Attempt, SeriesStep>();
  // The attempts of one drain have one signal, so a batch reads the working days once.
  const daysOfDrain = new WeakMap<AbortSignal, Promise<WorkingDays>>();

  function workingDays({ signal, company }: Attempt): Promise<WorkingDays> {
    const days =
      daysOfDrain.get(signal) ??
      readWorkingDays(sql, company).catch((error: unknown) => {
        daysOfDrain.delete(signal);
        throw error;
      });
    daysOfDrain.set(signal, days);
    return days;
  }

  return {
    async perform(attempt) {
      const days = usesWorkingDays(eventRow.parse(attempt.row).參數) ? await workingDays(attempt) : undefined;
      let place: SeriesPlace | undefined;
      try {
        place = placeInSeries(lane, attempt, days);
        // Worked out now, while a rule that throws can still fail its own event and no more.
        const notes = place?.notes() ?? [];
        if (place) steps.set(attempt, { ...place, notes: () => notes });
      } catch (error) {
        return perform(attempt, undefined, reasonOf(error));
      }
      return place?.passedOver ? { type: 'skipped', reason: place.passedOver } : perform(attempt, place);
    },
    series: (attempt) => steps.get(attempt),
  };
}
