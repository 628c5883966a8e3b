import { checks, defineEval } from 'trialbook'

// Put your own code here. It may be async, and import anything. If it calls a model, remove `modelFree` below.
const answer = (message: string): string => (/refund|charged/i.test(message) ? 'billing' : 'support')

export default defineEval({
  instructions: 'Reply with one word, the team for this message: billing or support.',
  tasks: [
    { name: 'refund', input: 'I want a refund.', expected: 'billing' },
    { name: 'login', input: 'I cannot sign in.', expected: 'support' },
    { name: 'invoice', input: 'Where is my invoice?', expected: 'billing' },
  ],
  agents: [{ name: 'mine', modelFree: true, harness: ({ input }) => answer(input) }],
  verifiers: [checks.equals({ name: 'right-team', ignoreCase: true })],
})
