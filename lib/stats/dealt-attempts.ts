import { seededIntegers } from './random'
import { toUnits } from './sign-flip'

/** The values of one Task's attempts. Each side has at least one. */
export interface TaskAttempts {
  candidate: readonly number[]
  baseline: readonly number[]
}

/** A Task's attempts from both sides, in whole units, ascending. */
interface Pool {
  units: number[]
  /** How many of them are dealt to the candidate. */
  dealt: number
  /** The difference of the two means is the candidate's sum times this, less a constant. */
  weight: number
  /** The candidate's sum as it fell. */
  seen: number
}

type Chances = Map<number, number>

const MAX_EXACT_STEPS = 300_000
const DEALS = 20_000
const DEAL_SEED = 1
/** Once so many deals were as low, p is known to within a few percent of itself (Besag and Clifford). */
const ENOUGH_REACHED = 1_000

function poolOf({ candidate, baseline }: TaskAttempts, width: number): Pool {
  const [ours, theirs] = [candidate, baseline].map((values) => values.map((value) => toUnits(value, width)))
  return {
    units: ours!.concat(theirs!).sort((a, b) => a - b),
    dealt: candidate.length,
    weight: 1 / candidate.length + 1 / baseline.length,
    seen: ours!.reduce((sum, unit) => sum + unit, 0),
  }
}

function addChance(chances: Chances, sum: number, chance: number): void {
  chances.set(sum, (chances.get(sum) ?? 0) + chance)
}

/** The chance of each weighted sum over all deals, or null where there are too many sums to list. */
function chancesOfSums(pools: readonly Pool[]): Chances | null {
  let steps = 0
  let sums: Chances = new Map([[0, 1]])
  for (const { units, dealt, weight, seen } of pools) {
    // By how many attempts the candidate has been dealt so far.
    let hands: Chances[] = [new Map([[0, 1]])]
    for (const [index, unit] of units.entries()) {
      const next = Array.from({ length: Math.min(hands.length, dealt) + 1 }, (): Chances => new Map())
      for (const [held, hand] of hands.entries()) {
        if ((steps += hand.size) > MAX_EXACT_STEPS) return null
        const taken = (dealt - held) / (units.length - index)
        for (const [sum, chance] of hand) {
          if (taken > 0) addChance(next[held + 1]!, sum + unit, chance * taken)
          if (taken < 1) addChance(next[held]!, sum, chance * (1 - taken))
        }
      }
      hands = next
    }
    if ((steps += sums.size * hands[dealt]!.size) > MAX_EXACT_STEPS) return null
    const next: Chances = new Map()
    for (const [own, chance] of hands[dealt]!) {
      const shift = Math.round((own - seen) * weight)
      for (const [sum, before] of sums) addChance(next, sum + shift, before * chance)
    }
    sums = next
  }
  return sums
}

/** The attempts as they fell count as one of the deals, so that the answer is never 0. */
function sampledChance(pools: readonly Pool[], bar: number): number {
  const nextBits = seededIntegers(DEAL_SEED)
  let [deals, reached] = [1, 1]
  for (; deals <= DEALS && reached < ENOUGH_REACHED; deals++) {
    let total = 0
    for (const { units, dealt, weight, seen } of pools) {
      let sum = 0
      for (let held = 0; held < dealt; held++) {
        const drawn = held + Math.floor((nextBits() / 2 ** 32) * (units.length - held))
        const unit = units[drawn]!
        units[drawn] = units[held]!
        sum += units[held] = unit
      }
      total += (sum - seen) * weight
    }
    if (total <= bar) reached++
  }
  return reached / deals
}

/**
 * One-sided: how often the candidate does as badly as it did, when each Task's attempts are dealt to the two sides at
 * random. `width` is that of the scores' range.
 */
export function dealtAttemptsP(tasks: readonly TaskAttempts[], width: number): number {
  const pools = tasks
    .map((task) => poolOf(task, width))
    .filter(({ units }) => units[0] !== units.at(-1))
    .map((pool) => ({ pool, key: `${pool.dealt} ${pool.units.join()}` }))
    // The order of the Tasks must not choose which of them gets which random number.
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ pool }) => pool)
  // Sums are taken from the one seen. Each value may be half a unit off, which must not split sums that are equal.
  const bar = pools.reduce((slack, { units }) => slack + 2 * units.length, 0)
  const sums = chancesOfSums(pools)
  if (!sums) return sampledChance(pools, bar)
  let chance = 0
  for (const [sum, share] of sums) if (sum <= bar) chance += share
  return Math.min(1, Number(chance.toPrecision(12)))
}
