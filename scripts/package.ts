// Writes the Functions app to OUT/app and OUT/tserp-scheduler.zip. OUT is the argument, or out/.
import { createWriteStream } from 'node:fs';
import { cp, readdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { findPackageJSON } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { build } from 'esbuild';
import { ZipFile } from 'yazl';
import manifest from '../package.json' with { type: 'json' };
import { fontFamilies, fontPath } from '../shared/documents/formats/pdf/font-files.ts';
import { entries, packageRoot } from '../shared/platform/package-files.ts';
import { LOGO_FOLDER } from '../shared/settings/logos.ts';
import { bundleOptions, unbundled } from './bundle.ts';
import { packLogos } from './logos.ts';

const FONT_FILES = fontFamilies.flatMap((family) => [
  `${family.package}/package.json`,
  `${family.package}/LICENSE_FONT`,
  fontPath(family, 'normal'),
  fontPath(family, 'bold'),
]);

/** Within a package: the packages nested in it, types, source maps, manuals, tests and builds for browsers. */
const NOT_RUN = /^(node_modules|tests?|build|(?!licen[cs]e).*\.(md|map|[cm]?ts|standalone\.js))$/i;

const out = resolve(process.argv[2] ?? join(packageRoot, 'out'));
const app = join(out, 'app');
const zipFile = join(out, `${manifest.name}.zip`);
const modules = await realpath(join(packageRoot, 'node_modules'));

/** Adds the folders of these installed packages, and of all that they depend on, to `found`. */
async function findPackages(names: string[], from: string, found = new Set<string>()): Promise<Set<string>> {
  for (const name of names) {
    const file = findPackageJSON(name, from);
    if (!file) throw new Error(`${name} is not installed. Run npm ci.`);
    const folder = await realpath(dirname(file));
    if (found.has(folder)) continue;
    found.add(folder);
    const { dependencies = {} } = JSON.parse(await readFile(file, 'utf8'));
    await findPackages(Object.keys(dependencies), file, found);
  }
  return found;
}

async function copyPackages(): Promise<void> {
  for (const folder of await findPackages(unbundled, import.meta.filename)) {
    await cp(folder, join(app, 'node_modules', relative(modules, folder)), {
      recursive: true,
      filter: (path) => !NOT_RUN.test(relative(folder, path)),
    });
  }
  for (const file of FONT_FILES) {
    await cp(join(modules, file), join(app, 'node_modules', file));
  }
}

async function writeZip(): Promise<void> {
  const zip = new ZipFile();
  for (const entry of await readdir(app, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) zip.addFile(path, relative(app, path), { compressionLevel: 9 });
  }
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(zipFile));
}

await rm(zipFile, { force: true });
await rm(app, { recursive: true, force: true });
await build({
  ...bundleOptions,
  entryPoints: { functions: entries.functions, 'render-worker': entries['render-worker'] },
  outdir: join(app, 'dist'),
});
// With no scripts or dependencies in it, a deployment has nothing to build or install.
const { name, version, type, main } = manifest;
await writeFile(join(app, 'package.json'), JSON.stringify({ name, version, type, main }, null, 2));
await cp(join(packageRoot, 'host.json'), join(app, 'host.json'));
// The console's doctor compares the installed SQL with this release's.
await cp(join(packageRoot, 'sql'), join(app, 'sql'), { recursive: true });
await packLogos(join(packageRoot, LOGO_FOLDER), join(app, LOGO_FOLDER));
await copyPackages();
await writeZip();
console.log(`${zipFile} (${((await stat(zipFile)).size / 2 ** 20).toFixed(1)} MB), unpacked in ${app}`);
