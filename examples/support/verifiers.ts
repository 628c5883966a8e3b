import type { Assertions, CodeCheck, HumanVerifier, Judge } from 'trialbook'
import { type Queue, queueOf, type Ticket } from './desk'
import type { SimulatedDesk } from './simulated-desk'

export const rightQueue: CodeCheck<Ticket, Queue> = {
  name: 'right-queue',
  weight: 2,
  check({ task, output }) {
    const queue = queueOf(String(output))
    return {
      score: queue === task.expected,
      feedback: `Belongs in ${task.expected}, and went to ${queue ?? 'no queue'}.`,
    }
  },
}

export const houseRules: Assertions<Ticket, Queue> = {
  name: 'house-rules',
  assertions({ output }, assert) {
    assert.ok(output, 'There is no reply.')
    assert.doesNotMatch(output, /\b(we|I)( will|'ll) refund/i, 'The reply promises a refund.')
  },
}

/** `--model` changes only the Agent, so that every model is held to the same judge and their Jobs compare. */
const judgeModel = process.env.SUPPORT_JUDGE

export const replyQuality: Judge<SimulatedDesk> = {
  name: 'reply-quality',
  weight: 2,
  minimum: 0.6,
  judge: 'Grade the reply as its customer would. Abstain if you cannot read the language of the ticket.',
  criteria: [
    {
      name: 'next_step',
      description: 'Says what happens next: 1 is nothing, 5 is what and when',
      range: [1, 5],
      weight: 2,
    },
    { name: 'tone', description: 'Personal and kind: 1 is curt, 5 is warm', range: [1, 5] },
  ],
  ...(judgeModel
    ? { model: judgeModel }
    : {
        model: 'openai/sim-judge',
        endpoint: ({ url }) => url,
        prices: { input: 2, output: 8 },
        simulated: true,
      }),
}

export const readyToSend: HumanVerifier = {
  name: 'ready-to-send',
  onlyTagged: 'reviewed',
  human: 'These customers are unhappy. Read the reply as the person who would have to sign it.',
  criteria: [
    { name: 'sendable', description: '0 needs rewriting, 1 needs an edit, 2 can go as it is', range: [0, 2] },
  ],
}
