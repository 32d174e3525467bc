export type LogLevel = 'trace' | 'debug' | 'information' | 'warning' | 'error' | 'critical' | 'none';
export type Log = (level: LogLevel, message: string) => void;

export interface Binding {
  name: string;
  type: string;
  schedule?: string;
  queueName?: string;
  connection?: string;
  route?: string;
  methods?: string[];
}

/** A registered function, with `%SETTING%` resolved in its trigger. */
export interface FunctionInfo {
  name: string;
  trigger: Binding;
}

export interface Started {
  functions: FunctionInfo[];
  /** The origin of the HTTP functions, without the route prefix. */
  httpUrl: string;
  /** CPU time spent importing the app. */
  loadCpuMs: number;
}

export type WorkerMessage =
  | { level: LogLevel; message: string }
  | { id: number; result: unknown }
  | { id: number; error: string };
