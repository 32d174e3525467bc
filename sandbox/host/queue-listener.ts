import { type DequeuedMessageItem, QueueServiceClient } from '@azure/storage-queue';
import { messageOf } from '../../shared/faults.ts';
import { MINUTE, SECOND, sleep } from '../../shared/platform/time/clock.ts';
import { sandboxCredential } from '../services/credential.ts';
import { Activity } from './activity.ts';
import type { AppFunction } from './core.ts';
import type { QueueSettings } from './host-settings.ts';
import type { Log } from './protocol.ts';

/** Fixed in the real host: after a crash, a message stays hidden this long. */
const INVISIBILITY = 10 * MINUTE;
const SHORTEST_POLL = 100;

interface QueueContext {
  settings: QueueSettings;
  /** A message counts as running until it has been deleted or released. */
  invocations: Activity;
  log: Log;
}

/** Feeds one queue trigger as the real host does. */
export function queueListener(target: AppFunction, { settings, invocations, log }: QueueContext) {
  const { connection, queueName = '' } = target.trigger;
  const setting = `${connection || 'AzureWebJobsStorage'}__queueServiceUri`;
  const url = process.env[setting];
  if (!url) throw new Error(`The queue trigger of ${target.name} needs the setting ${setting}.`);
  const service = new QueueServiceClient(url, sandboxCredential);
  const queue = service.getQueueClient(queueName.toLowerCase());
  const poisonQueue = service.getQueueClient(`${queue.name}-poison`);
  const running = new Activity();
  const warn = (error: unknown) => log('warning', `Queue ${queue.name}: ${messageOf(error)}`);
  let polling: Promise<boolean> | undefined;

  async function listen(stop: AbortSignal): Promise<void> {
    let emptyPolls = 0;
    while (!stop.aborted) {
      polling = poll();
      if (await polling) {
        emptyPolls = 0;
        await running.atMost(settings.newBatchThreshold);
      } else {
        await sleep(Math.min(backOff(emptyPolls++), settings.maxPollingInterval), stop);
      }
    }
  }

  async function poll(): Promise<boolean> {
    const batch = await queue
      .receiveMessages({ numberOfMessages: settings.batchSize, visibilityTimeout: INVISIBILITY / SECOND })
      .catch(ignoreMissingQueue)
      .catch(warn);
    const messages = batch?.receivedMessageItems ?? [];
    for (const message of messages) invocations.track(running.track(handle(message))).catch(warn);
    return messages.length > 0;
  }

  async function handle(message: DequeuedMessageItem): Promise<void> {
    const { maxDequeueCount, visibilityTimeout, messageEncoding } = settings;
    const text = messageEncoding === 'base64' ? fromBase64(message.messageText) : message.messageText;
    if (text === undefined) return poison(message, 'it is not base64');
    if (message.dequeueCount <= maxDequeueCount && (await invoke(message, text))) {
      await queue.deleteMessage(message.messageId, message.popReceipt);
    } else if (message.dequeueCount >= maxDequeueCount) {
      await poison(message, `it has reached MaxDequeueCount of ${maxDequeueCount}`);
    } else {
      await hide(message, visibilityTimeout);
    }
  }

  async function invoke(message: DequeuedMessageItem, text: string): Promise<boolean> {
    let renewal: Promise<unknown> | undefined;
    const renewals = setInterval(() => {
      renewal = hide(message, INVISIBILITY).catch(warn);
    }, INVISIBILITY / 2);
    const metadata = {
      QueueTrigger: { string: text },
      Id: { string: message.messageId },
      PopReceipt: { string: message.popReceipt },
      DequeueCount: { int: message.dequeueCount },
      InsertionTime: { json: JSON.stringify(message.insertedOn) },
      ExpirationTime: { json: JSON.stringify(message.expiresOn) },
      NextVisibleTime: { json: JSON.stringify(message.nextVisibleOn) },
    };
    const [{ status }] = await Promise.allSettled([target.invoke({ string: text }, metadata)]);
    clearInterval(renewals);
    await renewal;
    return status === 'fulfilled';
  }

  async function hide(message: DequeuedMessageItem, ms: number): Promise<void> {
    const { messageId, popReceipt, messageText } = message;
    const updated = await queue.updateMessage(messageId, popReceipt, messageText, Math.ceil(ms / SECOND));
    message.popReceipt = updated.popReceipt ?? popReceipt;
  }

  async function poison(message: DequeuedMessageItem, reason: string): Promise<void> {
    log('warning', `Moving a message to ${poisonQueue.name}: ${reason}.`);
    await poisonQueue.createIfNotExists();
    await poisonQueue.sendMessage(message.messageText);
    await queue.deleteMessage(message.messageId, message.popReceipt);
  }

  /** When false, any message that this listener took before now is already among the invocations. */
  async function hasVisibleMessage(): Promise<boolean> {
    const peeked = await queue.peekMessages().catch(ignoreMissingQueue);
    await polling;
    return Boolean(peeked?.peekedMessageItems.length);
  }

  return { listen, hasVisibleMessage };
}

/** 100 ms, then about 200, 300, 500, 900 and so on. */
function backOff(emptyPolls: number): number {
  if (emptyPolls === 0) return SHORTEST_POLL;
  return SHORTEST_POLL * (1 + 2 ** (emptyPolls - 1) * (0.8 + 0.4 * Math.random()));
}

function fromBase64(encoded: string): string | undefined {
  const bytes = Buffer.from(encoded, 'base64');
  return bytes.toString('base64') === encoded ? bytes.toString() : undefined;
}

/** A trigger does not create its queue: it waits for it. */
function ignoreMissingQueue(error: unknown): undefined {
  if (!(error instanceof Error && 'code' in error && error.code === 'QueueNotFound')) throw error;
}
