import { asExpected, explain } from '@/lib/domain/outage'
import { rescoreJobInto } from '@/lib/runner/rescore/rescore-job'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { openStoredJob } from '@/lib/store/rescore/open-stored-job'
import { openStore } from '@/lib/store/store'
import type { RescoreOrder, RescoreReply } from './rescores'

const cancellation = new AbortController()

function reply(message: RescoreReply): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve))
}

async function rescore({ settings, projectId, jobId, file }: RescoreOrder): Promise<void> {
  const store = { ...(await openStore(settings)), projectId }
  try {
    await rescoreJobInto(
      { recorderFor: (id) => createStoreRecorder(store, id), onPlanned: (id) => void reply({ planned: id }) },
      { original: await openStoredJob(store, jobId), file },
      { settings, signal: cancellation.signal },
    )
  } finally {
    await store.close()
  }
}

async function refuse(error: unknown): Promise<void> {
  if (!asExpected(error)) console.error(error)
  await reply({ refusal: explain(error) })
}

process.once('message', (order: RescoreOrder) => {
  void rescore(order)
    .catch(refuse)
    .finally(() => process.exit())
})
// So a server that dies leaves no rescore running.
process.on('disconnect', () => cancellation.abort())
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cancellation.abort())
