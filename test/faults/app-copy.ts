import { copyFile, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { bundleOptions } from '../../scripts/bundle.ts';
import { entries, packageRoot } from '../../shared/platform/package-files.ts';

/** Each takes one protection out of the copy, to show that the run notices. */
export const sabotages = {
  fencing: {
    file: /[\\/]drain\.ts$/,
    find: '#holdsLease(): boolean {',
    put: '#holdsLease(): boolean { if (this.#token) return true;',
  },
  'log-lookup': {
    file: /mail[\\/]mailer\.ts$/,
    find: 'if (uncertainAt !== undefined) {',
    put: 'if (false) {',
  },
  'test-mail': {
    file: /mail[\\/]channel\.ts$/,
    find: '(await takesTest())',
    put: 'false',
  },
  'stall-watch': {
    file: /watch[\\/]stalls\.ts$/,
    find: 'now - since >= STALLED_AFTER',
    put: 'false',
  },
};

export type Sabotage = keyof typeof sabotages;

/** Bundles the app into `folder` as `npm run build` does, behind an entry that loads the probe. */
export async function buildAppCopy(folder: string, sabotage: Sabotage | undefined): Promise<void> {
  await build({
    ...bundleOptions,
    entryPoints: { functions: entries.functions, 'render-worker': entries['render-worker'] },
    outdir: join(folder, 'dist'),
    plugins: [...(bundleOptions.plugins ?? []), ...(sabotage ? [patching(sabotage)] : [])],
  });
  await copyFile(join(packageRoot, 'host.json'), join(folder, 'host.json'));
  await symlink(join(packageRoot, 'node_modules'), join(folder, 'node_modules'));
  await writeFile(join(folder, 'package.json'), JSON.stringify({ type: 'module', main: 'main.js' }));
  await writeFile(
    join(folder, 'main.js'),
    `import { clock } from '${pathToFileURL(join(import.meta.dirname, 'probe.ts')).href}';
     import * as app from './dist/functions.js';
     export const useSurroundings = (given) => app.useSurroundings({ ...given, clock });`,
  );
}

function patching(name: Sabotage): Plugin {
  const { file, find, put } = sabotages[name];
  return {
    name,
    setup: (bundler) =>
      bundler.onLoad({ filter: file }, async ({ path }) => {
        const source = await readFile(path, 'utf8');
        if (!source.includes(find)) throw new Error(`--sabotage ${name} needs "${find}" in ${path}`);
        return { contents: source.replace(find, put), loader: 'ts' };
      }),
  };
}
