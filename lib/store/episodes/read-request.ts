import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord, Message } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import { cutValue } from '@/lib/viewing/cut'
import { RequestRebuild } from '@/lib/viewing/requests'
import { MESSAGES_PER_PAGE, type RequestPage } from '@/lib/viewing/timeline'
import type { Store } from '../store'
import { readCalls } from './read-calls'
import { getRecordJson } from './read-records'
import { findTrial } from '../trials/trial-row'

/** A page of the messages that a model call was sent, from index `from`, with very large ones cut. */
export async function getRequestPage(
  store: Store,
  key: ExecutionKey,
  { sequence, from }: { sequence: number; from: number },
  show = (message: Message): Message => message,
): Promise<RequestPage> {
  const call = parseJson(await getRecordJson(store, key, sequence)) as EpisodeRecord
  if (call.kind !== 'model.call') {
    throw new TrialbookError('not_found', `Record ${sequence} is not a model call, so it has no request.`)
  }
  const trial = await findTrial(store, key.trial_id)
  const rebuild = new RequestRebuild(call, { from, to: from + MESSAGES_PER_PAGE })
  const earlier = readCalls(store, { ...key, trial_id: trial.id }, 'before', sequence)
  while (!rebuild.isDone) {
    const next = await earlier.next()
    if (next.done) break
    rebuild.addEarlier(next.value.call)
  }
  const messages = rebuild.messages.map((sent) => {
    const message = show(sent.message)
    const cut = cutValue(message)
    return { ...sent, message: cut ? (cut.start as Message) : message, is_cut: cut !== null }
  })
  return { from, messages }
}
