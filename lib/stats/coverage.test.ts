import { expect, it } from 'vitest'
import { mean } from './describe'
import { differenceInterval, type Interval, scoreInterval } from './interval'
import { pairedDifference, pairedVerdict } from './paired'
import { seededIntegers } from './random'

const BENCHMARKS = 400
const nextInteger = seededIntegers(7)
const random = () => nextInteger() / 2 ** 32

/** Each turns a Task's own chance of success into its mean, without bias. */
const GRADINGS = [
  (chance: number) => Number(random() < chance),
  (chance: number) => mean([0, 1, 2, 3].map(() => Number(random() < chance))),
  (chance: number) => chance + (2 * random() - 1) * Math.min(chance, 1 - chance),
]

/** Each gives a Task's chance from the true mean and a draw, which both Agents share: Tasks alike, then very unlike. */
const SPREADS = [
  (truth: number) => truth,
  (truth: number, draw: number) => 0.1 * truth + 0.9 * Number(draw < truth),
]

const SCENARIOS = [0.05, 0.25, 0.5, 0.75, 0.95].flatMap((truth) =>
  SPREADS.flatMap((spread) =>
    GRADINGS.map((grade) => ({ truth, score: (at, draw) => grade(spread(at, draw)) })),
  ),
)

function shareOf(trial: () => boolean) {
  return mean(Array.from({ length: BENCHMARKS }, () => Number(trial())))
}

const holds = ([low, high]: Interval, truth: number) => low <= truth && truth <= high
const draws = (tasks: number) => Array.from({ length: tasks }, random)

// A share of 400 is off by up to 0.03 by chance, so the worst of thirty scenarios gets that much slack.
function expectCoverage(shares: number[]) {
  expect(Math.min(...shares)).toBeGreaterThan(0.9)
  expect(mean(shares)).toBeGreaterThan(0.95)
}

it.each([5, 10, 30, 100])("holds one Agent's true score on %i Tasks", (tasks) => {
  expectCoverage(
    SCENARIOS.map(({ truth, score }) =>
      shareOf(() =>
        holds(
          scoreInterval(
            draws(tasks).map((draw) => score(truth, draw)),
            [0, 1],
          ),
          truth,
        ),
      ),
    ),
  )
})

it.each([5, 10, 30, 100])('holds the true difference on %i Tasks', (tasks) => {
  expectCoverage(
    SCENARIOS.map(({ truth, score }) =>
      shareOf(() => {
        const differences = draws(tasks).map((draw) => score(truth, draw) - score(0.8 * truth, draw))
        return holds(differenceInterval(differences, 1), 0.2 * truth)
      }),
    ),
  )
})

it('names a winner between equals in under 5% of benchmarks', () => {
  const toss = () => Number(random() < 0.5)
  const falseAlarms = shareOf(() => {
    const { interval, p_value } = pairedDifference(
      draws(50).map(() => toss() - toss()),
      [0, 1],
    )
    return pairedVerdict(50, interval, p_value) !== 'within_noise'
  })
  expect(falseAlarms).toBeLessThan(0.05)
})
