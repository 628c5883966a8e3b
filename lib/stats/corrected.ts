import { mean } from './describe'
import { type Interval, Z_95 } from './interval'

/** With fewer graded Tasks, the interval cannot be trusted. */
export const MIN_GRADED_TASKS = 20

interface Sample {
  /** The Verifier's mean on each Task, from 0 to 1. */
  scores: readonly number[]
  /**
   * For a random few of those Tasks, both means over the Trials that people graded. `whole` is people's mean with the
   * Task's attempts that cannot be graded, if it has any.
   */
  graded: readonly { people: number; verifier: number; whole?: number }[]
  /** Those of `scores` whose Task has no attempt that people could have graded. */
  ungradable?: readonly number[]
  /** The share of `scores` that stands on Trials which people could have graded. No other is corrected. */
  share?: number
  /** The share of the graded Tasks' attempts that people graded. */
  attemptsGraded?: number
  /** The most Tasks that `graded` could hold, were every Trial graded. */
  mostGraded?: number
}

export interface Correction {
  score: number
  interval: Interval
  /** Null where even grades of every Task would not halve the interval. */
  grades_to_halve: number | null
  /** The share of its width that the interval would keep if every Trial were graded. */
  least_width: number
}

function variance(values: readonly number[]): number {
  const centre = mean(values)
  return mean(values.map((value) => (value - centre) ** 2))
}

/** The variance of people's Task means. The Tasks that cannot be graded are part of the score, and so of its luck. */
function varianceOfTasks({ scores, graded, ungradable = [] }: Sample): number {
  const padded = [...graded.map(({ people, whole = people }) => whole), 0, 0, 1, 1]
  if (ungradable.length === 0) return variance(padded)
  const rest = ungradable.length / scores.length
  const between = rest * (1 - rest) * (mean(padded) - mean(ungradable)) ** 2
  return (1 - rest) * variance(padded) + rest * variance(ungradable) + between
}

function clip(value: number): number {
  return Math.min(1, Math.max(0, value))
}

/**
 * The mean that people would have given every Task: Angelopoulos and others (2023), "Prediction-powered inference",
 * with weight 1. Made-up values pad both parts of the variance, as in every other interval here.
 */
export function correctScore(sample: Sample): Correction {
  const { scores, graded, share = 1, attemptsGraded = 1, mostGraded = scores.length } = sample
  const tasks = scores.length
  const gaps = graded.map(({ people, verifier }) => people - verifier)
  const [meanGap, meanSquare] = [mean(gaps), mean(gaps.map((gap) => gap ** 2))]
  const amongTasks = varianceOfTasks(sample) / tasks

  /** If `count` Tasks were graded, with gaps like those so far, and a made-up −1 and +1. */
  function marginAt(count: number, attempts = attemptsGraded): number {
    const ofGaps = (count * meanSquare + 2) / (count + 2) - ((count * meanGap) / (count + 2)) ** 2
    return Z_95 * Math.sqrt(amongTasks + share ** 2 * (1 / count - attempts / tasks) * ofGaps)
  }

  const margin = marginAt(graded.length)
  const centre = mean(scores) + share * mean([...gaps, -1, 1])
  let enough = graded.length
  while (enough <= mostGraded && marginAt(enough) > margin / 2) enough += 1
  return {
    score: clip(mean(scores) + share * meanGap),
    interval: [clip(centre - margin), clip(centre + margin)],
    grades_to_halve: enough <= mostGraded ? enough - graded.length : null,
    least_width: marginAt(mostGraded, 1) / margin,
  }
}
