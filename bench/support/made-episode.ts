import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { callAt, stepAt } from '@/test/compose/episode'

const WORDS = (
  'order refund parcel invoice address customer delivery payment account warranty return label courier stock ' +
  'discount receipt size colour replace damaged missing late confirm cancel update check policy within days the'
).split(' ')

export function sentence(random: () => number, words: number): string {
  return `${Array.from({ length: words }, () => WORDS[Math.floor(random() * WORDS.length)]).join(' ')}.`
}

interface EpisodeShape {
  length: number
  random: () => number
  /** Ends the last reply, so that a search has something to find. */
  closing: string
}

/** Model calls and steps by turns, about 1 kB of JSON each. */
export function makeEpisode({ length, random, closing }: EpisodeShape): EpisodeRecord[] {
  return Array.from({ length }, (_, index) => {
    const turn = Math.floor(index / 2) + 1
    if (index % 2 === 1) {
      const observation = sentence(random, 60)
      return stepAt(index + 1, { turn, action: 'look_up', arguments: { order: turn }, observation })
    }
    const input_tokens = 200 + Math.floor(random() * 800)
    return callAt(index + 1, {
      turn,
      model: 'simulated/model',
      messages: [{ role: 'user', content: sentence(random, 40) }],
      messages_offset: turn - 1,
      text: `${sentence(random, 30)} ${index + 2 >= length ? closing : ''}`,
      usage: { ...UNREPORTED_CALL, input_tokens, output_tokens: 40, cost_usd: input_tokens / 1e6 },
    })
  })
}
