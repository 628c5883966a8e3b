import { checks, defineEval, matrix, readTasks } from 'trialbook'
import { models } from './simulated-models' // For real ones, add --model openai/NAME.

const { json, equals, matches, notContains, maxCost } = checks
const prompts = {
  terse: 'Ticket: {{input}}',
  careful: 'Go by what the customer needs, say sorry, and promise no money.\n\nTicket: {{input}}',
}

export default defineEval({
  instructions: 'Answer in bare JSON, with a "team" (billing, shipping or account) and a short "reply".',
  tasks: readTasks('./tickets.csv'),
  agents: matrix({ prompts, models }),
  verifiers: [json(), equals({ field: 'team' }), matches(/sorry/i), notContains('refund'), maxCost(0.001)],
})
