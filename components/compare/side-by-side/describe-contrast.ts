import type { PlacedContrast } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import type { MoveKind } from '@/lib/viewing/moves'
import { POSITION_LETTERS } from './trial-heading'

export const MOVE_NAMES: Record<MoveKind, string> = {
  first_observation: 'First observation',
  prompt: 'Prompt',
  action: 'Action',
  result: 'Result',
  answer: 'Answer',
}

/** One sentence, which claims only what was compared. */
export function describeContrast({ same_actions, divergences, final_answers }: PlacedContrast): string {
  const [divergence] = divergences
  const shared = countOf(same_actions, 'identical action')
  const alike = same_actions === 0 ? 'Neither takes an action' : `They take ${shared}`
  if (final_answers && (!divergence || divergence.by === 'prompt'))
    return `${alike}, but their ${divergence ? 'prompts and ' : ''}final answers differ.`
  if (!divergence) return `No difference found. ${alike}, and no recorded prompt, result or answer differs.`
  const { left, right } = POSITION_LETTERS
  const [stopped, going] = divergence.left ? [right, left] : [left, right]
  const isOneSided = !divergence.left || !divergence.right
  switch (divergence.by) {
    case 'first_observation':
      return isOneSided
        ? `${alike}, but only ${going} has a first observation on record.`
        : 'They differ before they act, in their first observations.'
    case 'result':
      if (isOneSided) return `${alike}, but only ${going} gets a further result.`
      return same_actions === 0
        ? 'They first differ in an observation.'
        : 'They first differ where the same action gets a different result.'
    case 'prompt':
      return isOneSided
        ? `${alike}, but only ${going} has a further prompt on record.`
        : `${alike}, but their prompts differ.`
    case 'answer':
      return isOneSided
        ? `${alike}, but only ${going} gives a further answer.`
        : `${alike}, but their answers differ.`
    case 'action':
      if (same_actions === 0)
        return isOneSided ? `Only ${going} takes any action.` : 'They differ from their first action.'
      return isOneSided
        ? `${stopped} stops acting after ${shared}, and ${going} goes on.`
        : `They first differ after ${shared}.`
  }
}
