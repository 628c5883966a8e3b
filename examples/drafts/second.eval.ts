import { defineEval, matrix } from 'trialbook'
import { models } from '../prompts/simulated-models'
import triage from '../prompts/triage.eval'

const prompts = { triage: 'Pick a team, and say sorry.\n\nTicket: {{input}}' }

// Every draft has the same name and Agents, so their Jobs make a trend.
export default defineEval({ ...triage, name: 'Ticket triage', agents: matrix({ prompts, models }) })
