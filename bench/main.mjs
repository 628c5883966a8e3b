/** Runs the TypeScript file that it is given, with the checkout's import paths. */
import { resolve } from 'node:path'
import { createJiti } from 'jiti'

const [file] = process.argv.splice(2, 1)
await createJiti(import.meta.url, { tsconfigPaths: true }).import(resolve(file))
