import { expect, it } from 'vitest'
import { mean } from './describe'
import { differenceInterval, type Interval, scoreInterval } from './interval'
import { judgeDifference, pairedDifference } from './paired'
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
    GRADINGS.map((grade) => ({
      truth,
      score: (at, draw) => grade(spread(at, draw)),
      // Nearly every difference is then small, but none is a tie, and a few are very large.
      hasRareLosses: spread === SPREADS[1] && grade === GRADINGS[2],
    })),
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

function judge(differences: number[]) {
  const result = pairedDifference(differences, [0, 1])
  return judgeDifference(differences.length, result, result.p_value)
}

/** In hundredths, which keeps the exact test quick. */
const rounded = (score: number) => Math.round(score * 100) / 100

function coverageOfDifference({ truth, score }: (typeof SCENARIOS)[number], tasks: number) {
  return shareOf(() => {
    const differences = draws(tasks).map((draw) => score(truth, draw) - score(0.8 * truth, draw))
    return holds(differenceInterval(differences, 1), 0.2 * truth)
  })
}

it.each([5, 10, 30, 100])('holds the true difference on %i Tasks', (tasks) => {
  const usual = SCENARIOS.filter(({ hasRareLosses }) => !hasRareLosses)
  expectCoverage(usual.map((scenario) => coverageOfDifference(scenario, tasks)))
})

it('holds rare, large losses only once the sample is likely to have some', () => {
  // One Task in ten loses nearly all of its score.
  const scenario = SCENARIOS.find(({ truth, hasRareLosses }) => truth === 0.5 && hasRareLosses)
  expect(coverageOfDifference(scenario, 10)).toBeCloseTo(0.65, 1)
  expect(coverageOfDifference(scenario, 30)).toBeGreaterThan(0.92)
})

const KINDS_OF_SCORE = {
  'pass or fail': (level: number) => Number(random() < level),
  'one to five': (level: number) => mean([0, 1, 2, 3].map(() => Number(random() < level))),
  graded: (level: number) => rounded(level + 0.1 * (2 * random() - 1)),
}

function compareAtDrop(score: (level: number) => number, tasks: number, drop: number) {
  const levels = draws(tasks).map((draw) => 0.3 + 0.5 * draw)
  return judge(levels.map((level) => score(level - drop) - score(level)))
}

it.each(Object.entries(KINDS_OF_SCORE))('seldom names a winner between equals: %s', (_, score) => {
  // 5%, and what a share of 400 may be off by.
  for (const tasks of [10, 30])
    expect(shareOf(() => compareAtDrop(score, tasks, 0).verdict !== 'within_noise')).toBeLessThan(0.075)
})

it.each(Object.entries(KINDS_OF_SCORE))(
  "holds the truth once a winner's interval stops at 0: %s",
  (_, score) => {
    for (const tasks of [10, 30])
      expect(shareOf(() => holds(compareAtDrop(score, tasks, 0.1).interval, -0.1))).toBeGreaterThan(0.92)
  },
)

it('names a drop of ten points in graded scores on ten Tasks', () => {
  expect(shareOf(() => compareAtDrop(KINDS_OF_SCORE.graded, 10, 0.1).verdict === 'worse')).toBeGreaterThan(
    0.85,
  )
})
