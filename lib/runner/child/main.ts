import { setMaxListeners } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { isTrialbookError, messageOf } from '@/lib/domain/errors'
import { prepareEval, termsOf } from '../load/prepare-eval'
import { withoutKeys } from '../models/keys'
import type { Assignment } from '../player'
import { openScoringStage } from '../rescore/scoring-stage'
import { openStage, type Stage } from '../stage'
import { dieWithParent } from './orphan-watch'
import { type EvalSource, type FromChild, PULSE_MS, type ToChild } from './protocol'

// An eval's libraries may take `process.send` as a sign that their own parent is listening.
const sendToParent = process.send?.bind(process)
process.send = undefined

const cancellation = new AbortController()
setMaxListeners(0, cancellation.signal)
let stage: Stage | undefined

/** Never batched: what was sent just before the author's code hangs is what shows where it hung. */
function send(message: FromChild, then: () => void = () => {}): void {
  sendToParent?.(message, then)
}

function die(error: unknown): void {
  const code = isTrialbookError(error) ? error.code : null
  send({ type: 'failed', code, message: withoutKeys(messageOf(error)) }, () => process.exit(1))
}

async function open({ file, overrides, planOnly }: EvalSource): Promise<void> {
  const prepared = await prepareEval(file, overrides)
  const { resolved, plan, snapshot } = prepared
  const setUp = overrides.scoringOnly ? openScoringStage : openStage
  if (!planOnly) stage = await setUp(resolved, plan)
  const terms = { ...termsOf(prepared), endpoints: stage?.endpoints, unready: stage?.unready }
  send({ type: 'opened', outline: { ...terms, plan, snapshot } })
}

async function play(assignment: Assignment): Promise<void> {
  if (!stage) throw new Error('The eval is not open.')
  const trialId = assignment.trial_id
  const played = await stage.play(assignment, {
    cancel: cancellation.signal,
    emit: (step) => send({ type: 'step', trialId, step }),
    onWorkspace: (handle) => send({ type: 'workspace', trialId, handle }),
    onVerified: (result) => send({ type: 'verified', trialId, result }),
    onControl: assignment.alone ? (holder) => send({ type: 'control', trialId, holder }) : undefined,
  })
  // A rejection that this execution left unhandled must surface while it is still the one in flight.
  await nextTurn()
  send({ type: 'played', trialId, played })
}

async function close(): Promise<void> {
  const closing = stage
  stage = undefined
  await closing?.close()
  process.exit(0)
}

async function handle(message: ToChild): Promise<void> {
  if (message.type === 'open') await open(message.source)
  else if (message.type === 'play') await play(message.assignment)
  else if (message.type === 'cancel') cancellation.abort()
  else await close()
}

process.on('message', (message: ToChild) => void handle(message).catch(die))
process.on('uncaughtException', die)
// A terminal signals the whole process group, and it is for the parent to decide what follows.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {})
process.on('disconnect', () => {
  cancellation.abort()
  close().catch(die)
})
dieWithParent()
setInterval(() => send({ type: 'pulse' }), PULSE_MS)
