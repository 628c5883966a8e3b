import { rmSync } from 'node:fs'
import { build } from 'tsdown'
import { buildCli } from '../scripts/setup/build.mjs'

/** Tests start child processes, such as the embedded database, from the built files. */
export async function setup(): Promise<void> {
  if (buildCli.isDone()) return
  // This quicker build leaves out the types, so it must not pass for a whole one if the sources are changed back.
  rmSync(new URL('../dist/sources.sha256', import.meta.url), { force: true })
  await build({ filter: 'code', clean: false, logLevel: 'error' })
}
