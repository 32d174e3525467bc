import { randomUUID } from 'node:crypto';
import { Module } from 'node:module';
import { messageOf } from '../../shared/faults.ts';
import { readNcrontab } from './ncrontab.ts';
import type { Binding, FunctionInfo, Log, LogLevel } from './protocol.ts';

/** A value as the host and the programming model exchange it. */
export interface TypedData {
  string?: string;
  json?: string;
  int?: number;
  bytes?: Uint8Array;
  http?: object;
}

export interface AppFunction extends FunctionInfo {
  /** Resolves to what the function returned. */
  invoke(input: TypedData, triggerMetadata?: Record<string, TypedData>): Promise<TypedData | undefined>;
}

interface Metadata {
  name: string;
  bindings: Record<string, Binding>;
}

interface ProgrammingModel {
  getInvocationModel(context: object): {
    getArguments(): Promise<{ context: unknown; inputs: unknown[] }>;
    invokeFunction(context: unknown, inputs: unknown[], handler: unknown): Promise<unknown>;
    getResponse(context: unknown, result: unknown): Promise<{ returnValue?: TypedData }>;
  };
}

type Hook = (context: object) => unknown;

/** Supplies `@azure/functions-core`, through which `@azure/functions` registers an app, and collects what it does. */
export function supplyCore(log: Log) {
  const registered: { metadata: Metadata; handler: unknown }[] = [];
  const hooks = new Map<string, Set<Hook>>([
    ['appStart', new Set()],
    ['appTerminate', new Set()],
  ]);
  const hookData = {};
  let model: ProgrammingModel;

  const api = {
    log: (level: LogLevel, _category: string, message: string) => log(level, message),
    setProgrammingModel(given: ProgrammingModel) {
      model = given;
    },
    registerHook(name: string, hook: Hook) {
      const named = hooks.get(name);
      if (!named) throw new Error(`The sandbox's host does not run ${name} hooks.`);
      named.add(hook);
      return { dispose: () => named.delete(hook) };
    },
    registerFunction(metadata: Metadata, handler: unknown) {
      registered.push({ metadata, handler });
    },
  };

  function serve(metadata: Metadata, handler: unknown): AppFunction {
    const info = describe(metadata);
    return { ...info, invoke };

    async function invoke(data: TypedData, triggerMetadata?: Record<string, TypedData>) {
      const request = { inputData: [{ name: info.trigger.name, data }], triggerMetadata };
      const invocationId = randomUUID();
      const invocation = model.getInvocationModel({ invocationId, metadata, request, log: api.log });
      try {
        const { context, inputs } = await invocation.getArguments();
        const result = await invocation.invokeFunction(context, inputs, handler);
        return (await invocation.getResponse(context, result)).returnValue;
      } catch (error) {
        log('error', `Executed 'Functions.${info.name}' (Failed): ${messageOf(error)}`);
        throw error;
      }
    }
  }

  // The real worker does the same: the module exists nowhere on disk.
  // oxlint-disable-next-line typescript/unbound-method
  const { require } = Module.prototype;
  Module.prototype.require = function (id: string): unknown {
    return id === '@azure/functions-core' ? api : require.call(this, id);
  };

  return {
    /** What the app has registered. Throws if the real host could not serve one of them. */
    index: () => registered.map(({ metadata, handler }) => serve(metadata, handler)),
    async runHooks(name: 'appStart' | 'appTerminate') {
      for (const hook of hooks.get(name) ?? []) await hook({ hookData });
    },
  };
}

function describe({ name, bindings }: Metadata): FunctionInfo {
  const resolve = (text: string) =>
    text.replace(/%([^%]+)%/g, (reference, setting: string) => {
      const value = process.env[setting];
      if (value !== undefined) return value;
      throw new Error(
        `Error indexing method 'Functions.${name}': '${reference}' does not resolve to a value.`,
      );
    });
  // The real host refuses an unresolved setting in any binding.
  const [trigger] = Object.values(bindings).map((binding) => {
    const resolved = { ...binding };
    for (const key of ['schedule', 'queueName', 'connection', 'route'] as const) {
      if (binding[key]) resolved[key] = resolve(binding[key]);
    }
    return resolved;
  });
  if (!trigger || !['timerTrigger', 'queueTrigger', 'httpTrigger'].includes(trigger.type)) {
    throw new Error(`The sandbox's host cannot serve the ${trigger?.type} of ${name}.`);
  }
  if (trigger.schedule) readNcrontab(trigger.schedule);
  return { name, trigger };
}
