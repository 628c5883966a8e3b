import { loadPriceList } from '@/lib/domain/spend/price-list'
import type { ExecutionKey, Step } from '@/lib/domain/recorder'
import type { ImportedRun } from '../import/import-format'
import { estimateCall, estimateTotal, type PricedCall, type PricingContext } from './estimate-usage'

function keyOf({ trial_id, execution_id }: ExecutionKey): string {
  return `${trial_id}/${execution_id}`
}

/** A run's steps, with an estimate of the Agent's cost wherever its tokens and its model's price are known. */
export async function* withEstimates({
  job,
  steps,
}: Pick<ImportedRun, 'job' | 'steps'>): AsyncGenerator<Step> {
  const prices = await loadPriceList()
  const modelOfAgent = new Map(job.agents.map(({ name, model }) => [name, model]))
  const modelOfTrial = new Map<string, string | null | undefined>()
  const openCalls = new Map<string, PricedCall[]>()
  const contextOf = ({ trial_id }: ExecutionKey, at: string | null): PricingContext => ({
    prices,
    requested: modelOfTrial.get(trial_id) ?? null,
    ranAt: at ?? job.created_at,
  })

  for await (const step of steps) {
    if (step.type === 'append_records') {
      const calls = openCalls.get(keyOf(step)) ?? []
      openCalls.set(keyOf(step), calls)
      const records = step.records.map((record) => {
        if (record.kind !== 'model.call') return record
        const estimated_cost_usd =
          record.estimated_cost_usd ?? estimateCall(record, contextOf(step, record.started_at))
        calls.push({ model: record.model, usage: record.usage, estimated_cost_usd })
        return estimated_cost_usd === null ? record : Object.assign({}, record, { estimated_cost_usd })
      })
      yield { ...step, records }
    } else if (step.type === 'finish_execution') {
      const calls = openCalls.get(keyOf(step)) ?? []
      openCalls.delete(keyOf(step))
      const usage = estimateTotal(step.result.usage, calls, contextOf(step, step.receipt.started_at))
      yield { ...step, result: { ...step.result, usage } }
    } else {
      if (step.type === 'plan_trials')
        for (const { id, agent } of step.trials) modelOfTrial.set(id, modelOfAgent.get(agent))
      yield step
    }
  }
}
