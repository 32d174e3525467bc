import { app } from '@azure/functions';
import { laneNames } from '../shared/engine/model.ts';
import { poisonQueue } from '../shared/engine/wake-up-queues.ts';
import { withApp } from './runtime.ts';

const connection = 'AzureWebJobsStorage';

export function registerQueues(): void {
  for (const lane of laneNames) {
    app.storageQueue(lane, {
      queueName: lane,
      connection,
      handler: withApp((scheduler, message) => scheduler.answer(message)),
    });
  }
  // A wake-up holds no work: the next tick finds whatever it was for, so reporting it is enough.
  for (const queue of laneNames.map(poisonQueue)) {
    app.storageQueue(queue, {
      queueName: queue,
      connection,
      handler: withApp(({ telemetry }, message) =>
        telemetry.operation(queue, undefined, async () => {
          const text = JSON.stringify(message).slice(0, 300);
          telemetry.log('ERROR', `Dropped a wake-up that kept failing (${queue}): ${text}`);
          telemetry.event('PoisonMessage', { queue });
        }),
      ),
    });
  }
}
