import type { TrialState } from '@/lib/domain/trial/trial'
import type { Habit } from './cause'
import { hasFailed } from './failures'

/** So many in a row make a habit. */
const STREAK = 3

export const HABIT_LABELS: Record<Habit['habit'], string> = {
  repeated_action: `Took the same action ${STREAK} times in a row`,
  tool_errors: `Met ${STREAK} tool errors in a row`,
  no_action: 'Ended without taking an action',
  empty_answer: 'Gave an empty answer',
}

/** What an execution did, in order. The two lists need not pair up: one result may answer several calls. */
export interface Actions {
  /** Equal for the same action with the same arguments. */
  digests: string[]
  /** Whether each result was an error. */
  errors: boolean[]
}

export interface Conduct extends Pick<TrialState, 'agent' | 'verdict' | 'outcome'> {
  /** Null where it has no transcript. */
  actions: Actions | null
  hasAnswer: boolean
}

function hasStreak<Item>(
  items: readonly Item[],
  continues: (item: Item, index: number) => boolean,
  length: number,
): boolean {
  let run = 0
  return items.some((item, index) => (run = continues(item, index) ? run + 1 : 0) >= length)
}

function repeatsAction({ digests }: Actions): boolean {
  return hasStreak(digests, (digest, index) => digest === digests[index - 1], STREAK - 1)
}

function hasActed({ digests, errors }: Actions): boolean {
  return digests.length + errors.length > 0
}

/** What code can see of how an Agent worked, among its failures and among its passes. A habit that no failure shows is left out. */
export function findHabits(trials: readonly Conduct[], counted = trials): Habit[] {
  // For an Agent that has no tools, or whose answers were not recorded, their absence is no habit.
  const acting = new Set(
    trials.filter(({ actions }) => actions && hasActed(actions)).map(({ agent }) => agent),
  )
  const answering = new Set(trials.filter(({ hasAnswer }) => hasAnswer).map(({ agent }) => agent))
  const ofActions =
    (test: (actions: Actions) => boolean) =>
    ({ agent, actions }: Conduct): boolean | null =>
      actions && acting.has(agent) ? test(actions) : null
  const tests: Record<Habit['habit'], (trial: Conduct) => boolean | null> = {
    repeated_action: ofActions(repeatsAction),
    tool_errors: ofActions(({ errors }) => hasStreak(errors, Boolean, STREAK)),
    no_action: ofActions((actions) => !hasActed(actions)),
    empty_answer: ({ agent, hasAnswer }) => (answering.has(agent) ? !hasAnswer : null),
  }
  const failed = counted.filter(hasFailed)
  const passed = counted.filter(({ verdict }) => verdict === 'passed')
  return (Object.keys(tests) as Habit['habit'][]).flatMap((habit) => {
    const shareOf = (some: readonly Conduct[]): Habit['passes'] => {
      const known = some.map(tests[habit]).filter((shows) => shows !== null)
      return { count: known.filter(Boolean).length, of: known.length }
    }
    const failures = shareOf(failed)
    return failures.count > 0 ? { habit, failures, passes: shareOf(passed) } : []
  })
}
