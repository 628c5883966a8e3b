import { setTimeout as sleep } from 'node:timers/promises'
import type { Matrix } from 'trialbook'

const CHARACTERS_PER_TOKEN = 4

/** In the order in which a hasty reader notices them. */
const CLUES = [
  { team: 'billing', words: /charge|invoice|paid|pay|price|receipt|card|bill|tax|coupon/i },
  { team: 'shipping', words: /parcel|deliver|courier|arrive|tracking|box|shipped|customs/i },
  { team: 'account', words: /password|sign|log in|profile|account|username|code|emails/i },
]

interface Habits {
  /** Without being told to, it goes by what the customer needs and not by the first clue. */
  readsClosely: boolean
  heedsPrompt: boolean
  usesCodeBlock: RegExp | null
  answersInMs: number
}

function answer(prompt: string, { readsClosely, heedsPrompt, usesCodeBlock }: Habits): string {
  const [advice = '', ticket = ''] = prompt.split('Ticket:')
  const isTold = (words: RegExp): boolean => heedsPrompt && words.test(advice)
  const clues = CLUES.filter(({ words }) => words.test(ticket))
  const { team = 'account' } = clues.at(readsClosely || isTold(/needs/) ? -1 : 0) ?? {}
  const opening = /sorry/.test(advice) || !ticket.includes('?') ? 'Sorry about that.' : 'Good question.'
  const step =
    /twice|never|broken/i.test(ticket) && !isTold(/no money/)
      ? 'We will refund you.'
      : `Our ${team} team will write today.`
  const json = JSON.stringify({ team, reply: `${opening} ${step}` })
  return usesCodeBlock?.test(ticket) ? `\`\`\`json\n${json}\n\`\`\`` : json
}

/** A small program in the shape of an AI SDK language model. Its prices are made up. */
function simulate(modelId: string, dollarsPerMillion: number, habits: Habits): Matrix['models'][number] {
  const tokensIn = (text: string): number => Math.ceil(text.length / CHARACTERS_PER_TOKEN)
  const model = {
    specificationVersion: 'v2' as const,
    provider: 'simulated',
    modelId,
    async doGenerate({ prompt }: { prompt: { content: { text: string }[] }[] }) {
      await sleep(habits.answersInMs)
      const text = answer(prompt.at(-1)?.content[0]?.text ?? '', habits)
      const usage = { inputTokens: tokensIn(JSON.stringify(prompt)), outputTokens: tokensIn(text) }
      return { content: [{ type: 'text', text }], finishReason: 'stop', usage, warnings: [] }
    },
  }
  const prices = { input: dollarsPerMillion, output: dollarsPerMillion * 4 }
  // No pin shows a change within a model object, so `--reuse` goes by its version.
  return { model, prices, version: '1', simulated: true }
}

export const models = [
  simulate('sim-small', 0.1, {
    readsClosely: false,
    heedsPrompt: false,
    usesCodeBlock: /\d/,
    answersInMs: 15,
  }),
  simulate('sim-medium', 0.8, {
    readsClosely: false,
    heedsPrompt: true,
    usesCodeBlock: null,
    answersInMs: 30,
  }),
  simulate('sim-large', 4, { readsClosely: true, heedsPrompt: true, usesCodeBlock: null, answersInMs: 60 }),
]
