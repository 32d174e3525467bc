import { parseXml, XmlElement, XmlError, XmlText } from '@rgrove/parse-xml';
import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { readJsonFile, readTextFile } from '../../settings/json-file.ts';

/** The Windows worker's settings as .NET holds them: by lower-case `section:key:0`, with the name as it was written. */
export type OldSettings = Map<string, { name: string; value: string }>;

/** As in .NET, a later file replaces values one by one, and a list's entries by their place in it. */
export async function readOldSettings(paths: string[]): Promise<OldSettings> {
  const settings: OldSettings = new Map();
  function add(path: string[], value: unknown): void {
    if (typeof value === 'object' && value !== null) {
      for (const [key, inner] of Object.entries(value)) add([...path, key.trim()], inner);
      return;
    }
    const name = path.join(':');
    const text = typeof value === 'string' ? value.trim() : value === null ? '' : JSON.stringify(value);
    settings.set(name.toLowerCase(), { name, value: text });
  }
  for (const path of paths) {
    const content = await readJsonFile(path);
    if (typeof content !== 'object' || content === null || Array.isArray(content))
      throw new Fault('item', say('import.not-an-object', { path }));
    add([], content);
  }
  if (![...settings.keys()].some((key) => /^(?:mailgun|scheduler):/.test(key)))
    throw new Fault('item', say('import.other-file', { path: paths[0] ?? '' }));
  return settings;
}

/** The text of each `<DataBase>`, at any depth. Nothing else is read: the rest is unknown, and holds passwords. */
export async function readDatabaseList(path: string): Promise<string[]> {
  const names = parse(path, await readTextFile(path)).flatMap(namesIn);
  if (names.length === 0) throw new Fault('item', say('import.empty-list', { path }));
  return names;
}

function parse(path: string, text: string): unknown[] {
  try {
    return parseXml(text).children;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    // Its message quotes the text, which may hold a password
    throw new Fault('item', say('import.bad-xml', { path, line: error.line, column: error.column }));
  }
}

function namesIn(node: unknown): string[] {
  if (!(node instanceof XmlElement)) return [];
  const isLeaf = !node.children.some((child) => child instanceof XmlElement);
  if (!isLeaf || !/(?:^|:)database$/i.test(node.name)) return node.children.flatMap(namesIn);
  const name = node.children.map((child) => (child instanceof XmlText ? child.text : '')).join('');
  return name.trim() ? [name.trim()] : [];
}
