import type { DatabaseRole } from '../../../shared/platform/company.ts';
import type { Database } from './database.ts';
import { readSql } from './dialect.ts';

const tablesMadeIn = (role: DatabaseRole) =>
  Array.from(readSql(`${role}/migrations/*`).matchAll(/CREATE TABLE (\w+)/g), ([, name]) => name);

/** Copies the tables that a real server has in one database, with their identity counters. */
export function snapshot(database: Database, role: DatabaseRole) {
  const [auto, log] = [tablesMadeIn('auto'), tablesMadeIn('log')];
  const roleOf = (table: string) => (auto.includes(table) ? 'auto' : log.includes(table) ? 'log' : 'company');
  const tables = database
    .all("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    .map(({ name }) => String(name))
    .filter((name) => roleOf(name) === role)
    .map((name) => ({ name, rows: database.all(`SELECT * FROM ${name}`) }));
  return {
    async restore() {
      for (const { name, rows } of tables) {
        database.all(`DELETE FROM ${name}`);
        database.all('DELETE FROM sqlite_sequence WHERE name = :name', { name });
        for (const row of rows) database.insert(name, row);
      }
    },
  };
}
