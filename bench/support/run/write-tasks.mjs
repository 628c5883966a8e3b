/** Writes the eval's Tasks as JSON Lines. */
import { writeFileSync } from 'node:fs'
import { makeTasks } from './tasks.mjs'

const [count, file] = process.argv.slice(2)
const lines = makeTasks(Number(count)).map((task) => `${JSON.stringify(task)}\n`)
writeFileSync(file, lines.join(''))
