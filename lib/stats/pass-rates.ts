import { mean } from './describe'

/** One Task's attempts that either passed or failed. */
export interface PassCount {
  passed: number
  attempts: number
}

const MAX_K = 100

/** C(favourable, k) / C(total, k): the chance that k draws without replacement are all favourable. */
function chanceOfAll(favourable: number, total: number, k: number): number {
  let chance = 1
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, favourable - drawn) / (total - drawn)
  return chance
}

/** Index 0 is k = 1. Each figure is over the Tasks with at least k attempts, and the list ends where none has. */
function byK(tasks: readonly PassCount[], chance: (task: PassCount, k: number) => number): number[] {
  const figures: number[] = []
  for (let k = 1; k <= MAX_K; k++) {
    const eligible = tasks.filter(({ attempts }) => attempts >= k)
    if (eligible.length === 0) break
    figures.push(mean(eligible.map((task) => chance(task, k))))
  }
  return figures
}

/** The chance that at least one of k attempts passes. */
export function passAtK(tasks: readonly PassCount[]): number[] {
  return byK(tasks, ({ passed, attempts }, k) => 1 - chanceOfAll(attempts - passed, attempts, k))
}

/** The chance that all of k attempts pass. */
export function passHatK(tasks: readonly PassCount[]): number[] {
  return byK(tasks, ({ passed, attempts }, k) => chanceOfAll(passed, attempts, k))
}
