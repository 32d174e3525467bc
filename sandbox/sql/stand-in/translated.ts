import { type Row, SqlError } from '../../services/tds/server.ts';
import type { Arguments, Database } from './database.ts';
import { pattern, readSql } from './dialect.ts';

interface Call {
  database: Database;
  variables: Arguments;
  results: Row[][];
  leaving?: 'RETURN' | 'BREAK' | undefined;
}

type Step = (call: Call) => void;

/** Session options, locks and transactions, since calls never overlap here; and the check for a missing adapter. */
const NEEDLESS = /^(SET [A-Z]|BEGIN TRANSACTION|COMMIT|EXEC (WORK_LOCK|ADAPTER_REQUIRE))/;
/** A word of a block, an `IF` with its condition, or a whole statement. */
const TOKEN = pattern`\s*(BEGIN(?! TRANSACTION)|END|ELSE|WHILE 1 = 1|IF …*?(?=\s(?:BEGIN|SELECT|SET|INSERT|UPDATE|DELETE|EXEC|RETURN|BREAK|THROW)\b)|…*;)`;

const compiled = new Map<string, { defaults: Arguments; body: Step }>();

function compile(name: string) {
  let text = readSql(`{*/procedures,adapter}/${name}`);
  // A table variable becomes a temporary table, named after its procedure.
  for (const [, table] of text.matchAll(/DECLARE @(\w+) TABLE/g))
    text = text.replace(new RegExp(`@${table}\\b`, 'g'), `${name}_${table}`);
  const [header = '', body = ''] = text.split(/^AS$/m);
  const tokens = Array.from(body.matchAll(TOKEN), ([, token = '']) => token);
  const parameters = header.matchAll(/@(\w+) [^=@]*(?:= (?:(\d+)|'([^']*)'))?/g);
  const defaults = Array.from(parameters, ([, name, number, text]) => [name, number ? Number(number) : text]);
  return { defaults: Object.fromEntries(defaults) as Arguments, body: nextStep(tokens) };
}

/** Takes one block, loop, `IF` or statement from the front of `tokens`. */
function nextStep(tokens: string[]): Step {
  const token = tokens.shift();
  if (!token) throw new Error('The SQL stand-in cannot read this procedure');
  if (token === 'BEGIN') {
    const steps: Step[] = [];
    while (tokens[0] !== 'END') steps.push(nextStep(tokens));
    tokens.shift();
    return (call) => {
      for (const step of steps) if (!call.leaving) step(call);
    };
  }
  if (token === 'WHILE 1 = 1') {
    const body = nextStep(tokens);
    return (call) => {
      while (!call.leaving) body(call);
      if (call.leaving === 'BREAK') call.leaving = undefined;
    };
  }
  if (!token.startsWith('IF ')) return statement(token.slice(0, -1));
  const test = token.replace('IF', 'SELECT 1 WHERE');
  const ifSo = nextStep(tokens);
  const ifNot = tokens[0] === 'ELSE' && tokens.shift() ? nextStep(tokens) : undefined;
  return (call) => (call.database.one(test, call.variables) ? ifSo : ifNot)?.(call);
}

function statement(sql: string): Step {
  if (NEEDLESS.test(sql)) return () => {};
  if (sql === 'RETURN' || sql === 'BREAK') return (call) => (call.leaving = sql);
  if (sql.startsWith('EXEC ')) return execution(sql);

  const [, number, message = ''] = /^THROW (\d+), '(.*)'/.exec(sql) ?? [];
  if (number) {
    return () => {
      throw new SqlError(Number(number), message);
    };
  }

  const [, table, columns] = /^DECLARE (\w+) TABLE (.*)/s.exec(sql) ?? [];
  if (table) {
    return ({ database }) => {
      database.all(`CREATE TEMP TABLE IF NOT EXISTS ${table} ${columns}`);
      database.all(`DELETE FROM ${table}`);
    };
  }

  const [clause, returned = '', into] = /OUTPUT (.*) INTO (\w+) \(.*\)/.exec(sql) ?? [];
  if (clause && into) {
    const insert = `${sql.replace(clause, '')} RETURNING ${returned.replaceAll('inserted.', '')}`;
    return ({ database, variables }) => {
      for (const row of database.all(insert, variables)) database.insert(into, row);
    };
  }

  // An assignment is a query whose columns are named after the variables. With no row, they keep their values.
  const [, list, from = ''] =
    pattern`^(?:SELECT|SET|DECLARE) (@\w+(?! AS ) …*?)(\sFROM\s[^]*)?$`.exec(sql) ?? [];
  if (list) {
    const assigned = list.matchAll(pattern`@(\w+) [^=@]*= (…)`);
    const values = Array.from(assigned, ([, name, value]) => `${value} AS "${name}"`);
    if (values.length === 0) return () => {};
    const query = `SELECT ${values.join()}${from}`;
    return ({ database, variables }) => Object.assign(variables, database.one(query, variables));
  }

  return ({ database, variables, results }) => {
    const rows = database.all(sql, variables);
    if (sql.startsWith('SELECT')) results.push(rows);
  };
}

/** `EXEC name 1, @second, @third OUTPUT` */
function execution(sql: string): Step {
  const [, name = '', list = ''] = /^EXEC (\w+)(.*)/s.exec(sql) ?? [];
  const { defaults, body } = procedure(name);
  const parameters = Object.keys(defaults);
  const passed = [...list.matchAll(/(?:@(\w+)|(\d+))( OUTPUT)?/g)].map(
    ([, variable = '', number, output], place) => ({
      parameter: parameters[place] ?? '',
      variable,
      number,
      output,
    }),
  );
  return ({ database, variables, results }) => {
    const inner = { ...defaults };
    for (const { parameter, variable, number } of passed)
      inner[parameter] = number ? Number(number) : variables[variable];
    body({ database, variables: inner, results });
    for (const { parameter, variable, output } of passed) if (output) variables[variable] = inner[parameter];
  };
}

function procedure(name: string) {
  const known = compiled.get(name) ?? compile(name);
  compiled.set(name, known);
  return known;
}

/** Runs a procedure of `sql/` in translation. It may branch, loop and call others, but not catch. */
export function runProcedure(name: string, database: Database, given: Arguments): Row[][] {
  const { defaults, body } = procedure(name);
  const variables = { ...defaults };
  for (const parameter of Object.keys(defaults))
    variables[parameter] = given[parameter] ?? defaults[parameter];
  const results: Row[][] = [];
  body({ database, variables, results });
  return results;
}
