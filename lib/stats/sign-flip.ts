import { seededIntegers } from './random'

/** Differences are counted in whole units, so that equal ones are equal. Thirds, tenths and sixteenths all divide it. */
const UNITS = 720_720_000

const MAX_EXACT_STEPS = 300_000
const FLIPS = 20_000
const FLIP_SEED = 1

/** A difference as a whole number, in which 0 is a tie. `width` is that of the scores' range. */
export function toUnits(difference: number, width: number): number {
  return Math.sign(difference) * Math.round((Math.abs(difference) / width) * UNITS)
}

/** The chances of 0 to n heads in n tosses, through logarithms because 2^-n underflows. */
function binomialChances(n: number): number[] {
  let log = -n * Math.LN2
  return Array.from({ length: n + 1 }, (_, heads) => {
    if (heads > 0) log += Math.log((n - heads + 1) / heads)
    return Math.exp(log)
  })
}

/** The chance of each sum under random signs, or null where there are too many sums to list. */
function chancesOfSums(sizes: Float64Array): Map<number, number> | null {
  const counts = new Map<number, number>()
  for (const size of sizes) counts.set(size, (counts.get(size) ?? 0) + 1)

  let sums = new Map([[0, 1]])
  let steps = 0
  for (const [size, count] of counts) {
    steps += sums.size * (count + 1)
    if (steps > MAX_EXACT_STEPS && counts.size > 1) return null
    const next = new Map<number, number>()
    for (const [heads, chance] of binomialChances(count).entries()) {
      for (const [sum, before] of sums) {
        const after = sum + size * (2 * heads - count)
        next.set(after, (next.get(after) ?? 0) + before * chance)
      }
    }
    sums = next
  }
  return sums
}

/** For each group of eight sizes, their sum under each of the 256 choices of sign. Whole numbers add up exactly. */
function sumsByByte(sizes: Float64Array): Float64Array {
  const sums = new Float64Array(Math.ceil(sizes.length / 8) * 256)
  sizes.forEach((size, index) => {
    const start = (index >> 3) * 256
    for (let byte = 0; byte < 256; byte++) sums[start + byte]! += (byte >> (index % 8)) & 1 ? size : -size
  })
  return sums
}

/** The observed signs count as one of the flips, so that the answer is never 0. */
function sampledChance(sizes: Float64Array, bar: number): number {
  const nextBits = seededIntegers(FLIP_SEED)
  const sums = sumsByByte(sizes)
  let reached = 1
  for (let flip = 0; flip < FLIPS; flip++) {
    let sum = 0
    let bits = 0
    for (let start = 0; start < sums.length; start += 256) {
      bits = start % 1024 === 0 ? nextBits() : bits >>> 8
      sum += sums[start + (bits & 255)]!
    }
    if (Math.abs(sum) >= bar) reached++
  }
  return reached / (FLIPS + 1)
}

/** Two-sided: how often random signs give a sum as far from 0 as the one observed. */
export function signFlipP(units: readonly number[]): number {
  const sizes = Float64Array.from(units.filter(Boolean), Math.abs).sort()
  // Each size may be half a unit off, which must not split sums that are equal.
  const bar = Math.abs(units.reduce((sum, unit) => sum + unit, 0)) - sizes.length
  const sums = chancesOfSums(sizes)
  if (!sums) return sampledChance(sizes, bar)
  let chance = 0
  for (const [sum, share] of sums) if (Math.abs(sum) >= bar) chance += share
  // Twelve digits drop what the logarithms added, so that 2 in 64 reads 0.03125.
  return Math.min(1, Number(chance.toPrecision(12)))
}
