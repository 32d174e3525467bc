import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../shared/platform/package-files.ts';
import { withDueConditions } from '../../../shared/platform/sql/due.ts';
import { plusSeconds } from './database.ts';

const parentheses = (depth: number): string =>
  String.raw`\((?:'[^']*'|[^()']${depth > 1 ? `|${parentheses(depth - 1)}` : ''})*\)`;

/** A pattern in which `…` is one item of a list, and `…*` is any part of a statement. Both keep parentheses whole. */
export function pattern({ raw }: TemplateStringsArray): RegExp {
  const piece = (ends: string) => `(?:'[^']*'|[^()';${ends}]|${parentheses(10)})`;
  const source = raw.join('').replaceAll('…*', `${piece('')}*`);
  return new RegExp(source.replaceAll('…', `${piece(',')}+`), 'g');
}

/** `name type`, and perhaps a path. */
const jsonColumns = (declared: string) =>
  declared.replace(
    pattern`\s*(\w+) [^,']+('[^']*')?`,
    (_, name: string, path = `'${name}'`) => `value ->> ${path} AS ${name}`,
  );

/** In order. Each is repeated until it finds nothing, since what it matches may be nested. */
const rules: [RegExp, string | ((match: string, ...groups: string[]) => string)][] = [
  [/^GO$| COLLATE DATABASE_DEFAULT|(\[\$\(\w+\)\]\.)?\b(skd|dbo)\./gm, ''],
  [/erp_calendar( AS \w+)? WITH \(READPAST, READCOMMITTEDLOCK\)/g, 'unlocked_calendar$1'],
  [/ WITH \((NOLOCK|READPAST, READCOMMITTEDLOCK)\)/g, ''],

  // SQLite does not ignore the trailing spaces of the calendar's text.
  [/(\be\.\S+ IN \('',) 'N'/g, "$1 ' ', 'N'"],
  [/(\be\.[^\s)]+) <> ''/g, "rtrim($1) <> ''"],

  [pattern`SELECT TOP \((…)\) (…*)`, 'SELECT $2 LIMIT top($1)'],
  // GLOB has the brackets of T-SQL's LIKE, and heeds case as a binary collation does.
  [/COLLATE Latin1_General_BIN2 LIKE (@\w+)/g, "GLOB replace(replace($1, '%', '*'), '_', '?')"],
  [/OFFSET (\S+) ROWS FETCH NEXT (\S+) ROWS ONLY/g, 'LIMIT $2 OFFSET $1'],
  [pattern`(\(VALUES …*\)) AS (\w+) \((\w+)\)`, '(SELECT column1 AS $3 FROM $1) AS $2'],
  [/DELETE \w+ FROM/g, 'DELETE FROM'],
  [
    pattern`UPDATE (\w+)\s+SET (…*?)FROM (\S+) AS \1\s+JOIN (…*?) ON (…*)`,
    (_, alias, set, table, other, on) =>
      `UPDATE ${table} AS ${alias} SET ${set} FROM ${other} WHERE ${on.replace('WHERE', 'AND')}`,
  ],
  [
    pattern`OPENJSON\((…)\)\s+WITH \((…*)\)`,
    (_, json, columns) =>
      `(SELECT ${jsonColumns(columns)} FROM json_each(iif(${json} LIKE '{%', '[' || ${json} || ']', ${json})))`,
  ],
  [/OPENJSON/g, 'json_each'],

  [pattern`CAST\((…) AS n?varchar\((\d+)\)\)`, 'substr($1, 1, $2)'],
  [pattern`CAST\((…) AS date\)`, 'date($1)'],
  // Any other conversion would change no value here, and would hide a column from its index.
  [pattern`(?:TRY_)?CAST\((…) AS \w+(?:\(\w+\))?\)`, '($1)'],
  [pattern`CONVERT\(…, (…), \d+\)`, '($1)'],
  [pattern`DATEADD\(millisecond, (…), (…)\)`, plusSeconds('$2', '($1) / 1000.0')],
  [pattern`DATEADD\((\w+), (…), (…)\)`, "strftime('%Y-%m-%dT%H:%M:%f', $3, ($2) || ' $1')"],
  [/SYSUTCDATETIME\(\)/g, "(strftime('%Y-%m-%dT%H:%M:%f'))"],
  [pattern`\bYEAR\((…)\)`, "(strftime('%Y', $1) + 0)"],
  [pattern`\bLEFT\((…), (…)\)`, 'substr($1, 1, $2)'],
  [pattern`CHARINDEX\((…), (…)\)`, 'instr($2, $1)'],
  [pattern`json_text\((…)\)`, `replace(replace(replace($1, '%22', '"'), '%5C', '\\'), '%25', '%')`],
  [/JSON_VALUE/g, 'json_extract'],
  [/\bDATALENGTH/g, '2 * length'],
  [/\bLEN\b/g, 'length'],
  // Every adapter object exists, and every database is online.
  [pattern`(OBJECT_ID|HAS_DBACCESS)\(…\)`, '1'],
  [pattern`SESSION_CONTEXT\(…\)`, 'NULL'],
  [/NEWID\(\)/g, 'new_id()'],
  [/@@ROWCOUNT/g, 'changes()'],
  [/SCOPE_IDENTITY/g, 'last_insert_rowid'],

  // The types of columns.
  [/\w+ IDENTITY(\(.*\))? NOT NULL PRIMARY KEY/g, 'INTEGER PRIMARY KEY AUTOINCREMENT'],
  [/\bvarchar\(1\)|nvarchar\(\d+\)/g, 'TEXT COLLATE NOCASE'],
  [/\bn?varchar\(\w+\)|datetime2\(\d\)|\bdate(time)?(?=[\s,)])/g, 'TEXT'],
  // With no type, an amount that is given as text stays exact.
  [/ decimal\(\d+, \d+\)/g, ''],
];

/** Rewrites for SQLite as much of T-SQL as the stand-in reads. Times stay text. */
function translate(sql: string): string {
  // Comments go, and sentences are set aside so that no rule changes them.
  const sentences: string[] = [];
  let text = withDueConditions(sql).replace(/--.*|(?:\bN)?('[^']*')/g, (_, literal: string = '') =>
    literal.includes(' ') ? `'#${sentences.push(literal) - 1}'` : literal,
  );
  // The two branches are for the two overloads of `replace`.
  for (const [from, to] of rules)
    while (text.search(from) >= 0)
      text = typeof to === 'string' ? text.replace(from, to) : text.replace(from, to);
  return text.replace(/'#(\d+)'/g, (_, place: string) => sentences[Number(place)] ?? '');
}

/** The translated files of `sql/` that match, in the order of their names. */
export function readSql(glob: string): string {
  const cwd = join(packageRoot, 'sql');
  const files = globSync(`${glob}.sql`, { cwd }).toSorted();
  return translate(files.map((file) => readFileSync(join(cwd, file), 'utf8')).join('\n'));
}
