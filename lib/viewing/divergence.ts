import { oneLine } from '@/lib/values/format'
import { digestOfValue } from '@/lib/values/hash'
import { toText } from '@/lib/values/json'
import { describePlace, type DifferingLine, findDifferingLine } from './first-difference'
import { type ComparedEpisode, type Move, type MoveKind, movesOf } from './moves'

const LABEL_LENGTH = 200
/** Two texts this short show their difference at a glance. */
const SHORT_LENGTH = 60

/** One of two values that differ. */
export interface Difference {
  /** One line, with the difference in sight. */
  label: string
  /** Null where the label says it all. */
  line: DifferingLine | null
}

export interface DifferingMove extends Difference {
  sequence: number
}

/** Where two episodes first differ in one kind of move. A side is null when it has no such move left. */
interface Divergence<Side = DifferingMove> {
  by: MoveKind
  left: Side | null
  right: Side | null
}

export interface EpisodeContrast<Side = DifferingMove> {
  /** How many actions they have in common before one differs. */
  same_actions: number
  /**
   * The first is where they diverge. After it may come a prompt that differed before then, and the first action that
   * differs. Empty when no move differs.
   */
  divergences: Divergence<Side>[]
}

type Named = Pick<Move, 'name' | 'content'>

export function describeDifference(own: Named, other: Named | null): Difference {
  const labelOf = (text: string): string => oneLine(`${own.name} ${text}`, LABEL_LENGTH)
  const text = toText(own.content)
  if (other?.name !== own.name) return { label: labelOf(text), line: null }
  const texts = [text, toText(other.content)]
  const [ours, theirs] = texts.map((each) => oneLine(each, LABEL_LENGTH))
  const line = findDifferingLine(own.content, other.content)
  // Even among a few short arguments, the one that differs is easily missed.
  if (ours !== theirs && texts.every(({ length }) => length <= SHORT_LENGTH))
    return { label: labelOf(text), line: line.field ? line : null }
  const words = line.parts ? line.parts.before + line.parts.changed + line.parts.after : '(none)'
  return { label: labelOf([describePlace(line), words].filter(Boolean).join(': ')), line }
}

function oneSided(move: Move, isLeft: boolean): Divergence<Move> {
  return { by: move.kind, left: isLeft ? move : null, right: isLeft ? null : move }
}

/** Pairs off the moves of one kind, as either side gives them, up to the first pair that differs. */
class MoveComparison {
  same = 0
  differing: Divergence<Move> | null = null
  /** The moves of the side that is ahead, from `next` on. */
  private waiting: Move[] = []
  private next = 0
  private isLeftAhead = true

  add(move: Move, isLeft: boolean): void {
    if (this.differing) return
    if (this.next === this.waiting.length) [this.waiting, this.next, this.isLeftAhead] = [[], 0, isLeft]
    const other = this.waiting[this.next]
    if (!other || isLeft === this.isLeftAhead) return void this.waiting.push(move)
    this.next += 1
    if (digestOfValue([move.name, move.content]) === digestOfValue([other.name, other.content]))
      this.same += 1
    else this.differing = { by: move.kind, left: isLeft ? move : other, right: isLeft ? other : move }
  }

  /** The pair that differs, or else the first move that the other side has not matched. */
  get unmatched(): Divergence<Move> | null {
    const move = this.waiting[this.next]
    return this.differing ?? (move ? oneSided(move, this.isLeftAhead) : null)
  }
}

function describeDivergence({ by, left, right }: Divergence<Move>): Divergence {
  const describe = (own: Move | null, other: Move | null): DifferingMove | null =>
    own && { sequence: own.sequence, ...describeDifference(own, other) }
  return { by, left: describe(left, right), right: describe(right, left) }
}

/** Whether a prompt can be a cause of the divergence. One that comes later only passes the difference on. */
function precedes(prompts: Divergence<Move>, divergence: Divergence<Move>): boolean {
  return (['left', 'right'] as const).every((side) => {
    const [prompt, move] = [prompts[side], divergence[side]]
    if (!prompt || !move) return true
    return move.kind === 'result' ? prompt.sequence < move.sequence : prompt.sequence <= move.sequence
  })
}

/**
 * Two episodes diverge at the first observation, result or action that differs. Wording differs between almost any
 * two Agents, so answers and then prompts decide only where all those are the same.
 * Each episode is read once, an action at a time, and no further than the first action that differs.
 */
export async function findDivergences(
  left: ComparedEpisode,
  right: ComparedEpisode,
): Promise<EpisodeContrast> {
  const compared: Record<MoveKind, MoveComparison> = {
    first_observation: new MoveComparison(),
    prompt: new MoveComparison(),
    action: new MoveComparison(),
    result: new MoveComparison(),
    answer: new MoveComparison(),
  }
  const { first_observation, prompt, action, result, answer } = compared
  async function readToAction(moves: AsyncGenerator<Move, void>, isLeft: boolean): Promise<boolean> {
    for (let next = await moves.next(); !next.done; next = await moves.next()) {
      compared[next.value.kind].add(next.value, isLeft)
      if (next.value.kind === 'action') return true
    }
    return false
  }
  const [lefts, rights] = [movesOf(left), movesOf(right)]
  for (let goesOn = true; goesOn && !action.unmatched;) {
    goesOn = await readToAction(lefts, true)
    await readToAction(rights, false)
  }

  const main =
    first_observation.differing ??
    result.differing ??
    action.unmatched ??
    result.unmatched ??
    answer.unmatched ??
    prompt.unmatched ??
    first_observation.unmatched
  const divergences = main ? [main] : []
  if (main && main.by !== 'prompt' && prompt.differing && precedes(prompt.differing, main))
    divergences.push(prompt.differing)
  if (main?.by !== 'action' && action.unmatched) divergences.push(action.unmatched)
  return { same_actions: action.same, divergences: divergences.map(describeDivergence) }
}
