/** Writes the eval's Tasks as JSON Lines, and prints how many bytes of heap the list of them takes. */
import { writeFileSync } from 'node:fs'
import { makeTasks } from './tasks.mjs'

function liveBytes() {
  globalThis.gc()
  return process.memoryUsage().heapUsed
}

const [count, file] = process.argv.slice(2)
const before = liveBytes()
const tasks = makeTasks(Number(count))
console.log(liveBytes() - before)
writeFileSync(file, tasks.map((task) => `${JSON.stringify(task)}\n`).join(''))
