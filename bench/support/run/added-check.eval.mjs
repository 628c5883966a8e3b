import { defineEval } from 'trialbook'

export default defineEval({
  tasks: [],
  verifiers: [{ name: 'mentions-refund', check: ({ output }) => output.includes('refund') }],
})
