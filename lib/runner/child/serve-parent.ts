import { setMaxListeners } from 'node:events'
import { setImmediate as nextEventLoopPass } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { isTrialbookError, messageOf } from '@/lib/domain/errors'
import { proxyGlobalFetch } from '@/lib/system/dispatcher'
import { loadAllVariables } from '@/lib/system/env-file'
import { checkModels } from '../check-models'
import { prepareEval, termsOf } from '../load/prepare-eval'
import { divertGlobalFetch } from '../models/global-fetch'
import { keepSecretsOf, withoutSecrets } from '../models/keys'
import { sendNoticesTo } from '../notices'
import type { Assignment } from '../player'
import { type ReadyEval, setUpEval } from '../ready-eval'
import { setUpScoring } from '../rescore/set-up-scoring'
import { type EvalSource, type FromChild, HEARTBEAT_MS, type ToChild } from './protocol'

// An eval's libraries may take `process.send` as a sign that their own parent is listening.
const sendToParent = process.send?.bind(process)
process.send = undefined

const cancellation = new AbortController()
setMaxListeners(0, cancellation.signal)
/** By Trial. On a shared signal each removed listener points to the next, which keeps finished executions in memory. */
const executionCancels: Record<string, AbortController> = Object.create(null)
let readyEval: ReadyEval | undefined

/** Never batched: what was sent just before the author's code hangs is what shows where it hung. */
function send(message: FromChild, then: () => void = () => {}): void {
  sendToParent?.(message, then)
}

function reportAndExit(error: unknown): void {
  const code = isTrialbookError(error) ? error.code : null
  send({ type: 'failed', code, message: withoutSecrets(messageOf(error)) }, () => process.exit(1))
}

/** How long a child whose parent is gone has for its teardown. */
const TEARDOWN_MS = 3_000
const CHECK_MS = 500

/** Ends this process soon after its parent. It takes a thread, since the eval's code may be blocking this one. */
function exitWithParent(): void {
  const watch = `setInterval(() => {
    try {
      process.kill(${process.ppid}, 0)
    } catch {
      setTimeout(() => process.kill(process.pid, 'SIGKILL'), ${TEARDOWN_MS})
    }
  }, ${CHECK_MS})`
  new Worker(watch, { eval: true }).unref()
}

async function open({ file, overrides, planOnly, checksModels }: EvalSource, sdk: object): Promise<void> {
  keepSecretsOf(loadAllVariables())
  proxyGlobalFetch()
  const prepared = await prepareEval(file, overrides, sdk, {
    pull: planOnly ? undefined : cancellation.signal,
  })
  const { resolved, plan, snapshot } = prepared
  const setUp = overrides.scoringOnly ? setUpScoring : setUpEval
  if (!planOnly) readyEval = await setUp(resolved, plan)
  const modelChecks = checksModels ? await checkModels(resolved, cancellation.signal) : undefined
  const terms = {
    ...termsOf(prepared),
    modelChecks,
    endpoints: readyEval?.endpoints,
    unready: readyEval?.unready,
  }
  send({ type: 'opened', outline: { ...terms, plan, snapshot } })
}

async function play(assignment: Assignment): Promise<void> {
  if (!readyEval) throw new Error('The eval is not open.')
  const trialId = assignment.trial_id
  const own = (executionCancels[trialId] = new AbortController())
  if (cancellation.signal.aborted) own.abort()
  const played = await readyEval.play(assignment, {
    cancel: own.signal,
    emit: (step) => send({ type: 'step', trialId, step }),
    onWorkspace: (handle) => send({ type: 'workspace', trialId, handle }),
    onVerified: (result) => send({ type: 'verified', trialId, result }),
    onControl: assignment.alone ? (culprit) => send({ type: 'control', trialId, culprit }) : undefined,
  })
  delete executionCancels[trialId]
  // A rejection that this execution left unhandled must surface while it is still the one in flight.
  await nextEventLoopPass()
  send({ type: 'played', trialId, played })
}

async function close(): Promise<void> {
  const closing = readyEval
  readyEval = undefined
  await closing?.close()
  process.exit(0)
}

async function handle(message: ToChild, sdk: object): Promise<void> {
  if (message.type === 'open') await open(message.source, sdk)
  else if (message.type === 'play') await play(message.assignment)
  else if (message.type === 'cancel') cancellation.abort()
  else await close()
}

/** Makes this process the child that loads and plays an eval, as its parent asks. */
export function serveParent(sdk: object): void {
  // A parent that went while this process was loading is seen by neither `disconnect` nor the watch.
  if (!process.connected) process.exit(0)
  divertGlobalFetch()
  cancellation.signal.addEventListener('abort', () => {
    for (const own of Object.values(executionCancels)) own.abort()
  })
  sendNoticesTo((notice) => send({ type: 'notice', notice }))
  process.on('message', (message: ToChild) => void handle(message, sdk).catch(reportAndExit))
  process.on('uncaughtException', reportAndExit)
  // A terminal signals the whole process group, and it is for the parent to decide what follows.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {})
  process.on('disconnect', () => {
    cancellation.abort()
    close().catch(reportAndExit)
  })
  exitWithParent()
  setInterval(() => send({ type: 'heartbeat' }), HEARTBEAT_MS)
}
