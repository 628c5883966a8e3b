import { build } from 'tsdown'

/** Tests start child processes, such as the embedded database, from the built files. */
export async function setup(): Promise<void> {
  await build({ filter: 'code', clean: false, logLevel: 'error' })
}
