export type Level = 'INFO' | 'WARN' | 'ERROR';

/** Every custom event the app emits, with its properties. The workbook and the Azure Monitor alerts query these. */
export interface Events {
  Tick: { companies: number; unreachable: number };
  CompanyUnreachable: { company: string; reason: string };
  /** An attempt's outcome was stored. `state` is done, failed, waiting or blocked. */
  WorkSettled: { company: string; lane: string; pkid: number; run: string; state: string; reason: string };
  /** At every tick while a lane has work that a channel fault holds up. */
  LaneBlocked: { company: string; lane: string; reason: string };
  /** At every tick while a lane has work that is 15 minutes past due. */
  WorkStalled: { company: string; lane: string; reason: string };
  MailChannelDown: { reason: string };
  MailBounced: { company: string; run: string; reason: string };
  PoisonMessage: { queue: string };
  SecretExpiring: { secret: string; daysLeft: number };
}

export type MetricName = 'LatenessSeconds' | 'DurationSeconds' | 'Backlog' | 'BacklogAgeSeconds';

interface Dependency {
  type: 'SQL' | 'Mailgun' | 'Key Vault' | 'Storage' | 'Cloudflare';
  target: string;
  name: string;
}

/** Never the audit record, and never given a secret or a mail body. */
export interface Telemetry {
  log(level: Level, message: string, properties?: Record<string, string>): void;
  event<Name extends keyof Events>(name: Name, properties: Events[Name]): void;
  metric(name: MetricName, value: number, dimensions: { company: string; lane: string }): void;
  /** Runs `body` as a step of the trace that the W3C `traceParent` names, or of a new one. */
  operation<T>(name: string, traceParent: string | undefined, body: () => Promise<T>): Promise<T>;
  /** The current step, for a wake-up to carry to the next. */
  traceParent(): string | undefined;
  dependency<T>(dependency: Dependency, call: () => Promise<T>): Promise<T>;
  flush(): Promise<void>;
}

/** Telemetry that keeps log lines only. */
export function logOnly(write: (level: Level, message: string) => void): Telemetry {
  return {
    log: (level, message) => write(level, message),
    event: () => undefined,
    metric: () => undefined,
    operation: (_name, _traceParent, body) => body(),
    traceParent: () => undefined,
    dependency: (_dependency, call) => call(),
    flush: () => Promise.resolve(),
  };
}
