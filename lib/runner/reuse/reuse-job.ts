import { isTrialbookError } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import { counterpartId, markTuned } from '@/lib/domain/job/rescore'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import type { Player } from '../player'
import { type Carrier, createCarrier } from '../rescore/carrying-player'
import type { Reuse } from './plan-reuse'

export function reusing(job: JobPlan, original: StoredJob): JobPlan {
  const marks = markTuned(original, job.verifiers)
  return { ...job, link: { kind: 'reuse', job_id: original.job.id, trial_id: null, ...marks } }
}

/** A Trial whose files are gone or damaged, as when its Job is deleted meanwhile, can still be played. */
function withUnreadableLeftOut(original: StoredJob): StoredJob {
  return {
    ...original,
    loadExecution: (trial) =>
      original.loadExecution(trial).catch((error: unknown) => {
        if (isTrialbookError(error, 'not_found') || isTrialbookError(error, 'invalid_input')) return null
        throw error
      }),
  }
}

/** A service tells its version only in a reply. So its Trials wait while one is played, and its answer decides for them. */
function askingServices(wanted: ReadonlyMap<string, string>, carrying: Player, fresh: Player): Player {
  const answers = new Map<string, string | null | undefined>()
  const asking = new Map<string, Promise<unknown>>()
  return {
    prepare: () => carrying.prepare(),
    async play(assignment, emit) {
      const { agent } = assignment
      while (asking.has(agent)) await asking.get(agent)
      if (answers.get(agent) === wanted.get(agent)) return carrying.play(assignment, emit)
      if (answers.get(agent) !== undefined) return fresh.play(assignment, emit)
      const playing = fresh.play(assignment, emit)
      const heard = playing.then(({ measured }) => answers.set(agent, measured.service_version))
      asking.set(
        agent,
        Promise.allSettled([heard]).then(() => asking.delete(agent)),
      )
      return playing
    },
  }
}

/** Carries over what `reuse` says, and has `player` score those again where needed and play the rest. */
export function createReuseCarrier(reuse: Reuse, job: JobPlan, player: Player): Carrier {
  const { original, tasks, serviceVersions } = reuse
  const carried = new Map(reuse.carried.map((trial) => [counterpartId(job, trial), trial]))
  const carrier = createCarrier({
    original: withUnreadableLeftOut(original),
    job,
    tasks,
    carried,
    taken: new Set(job.verifiers.map(({ name }) => name)),
    forced: [],
    scorer: player,
    playAnew: (assignment, emit) => player.play(assignment, emit),
  })
  const first = [...carried].filter(([, { agent }]) => !serviceVersions.has(agent)).map(([id]) => id)
  return {
    ...carrier,
    player: askingServices(serviceVersions, carrier.player, player),
    first: new Set(first),
  }
}
