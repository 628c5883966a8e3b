import { stringifyJson } from '@/lib/values/json'
import type { EpisodeRecord, ModelCallRecord, StepRecord } from './episode'
import type { StopReason } from './execution'
import { toArgumentsObject } from './tool-arguments'

/** The tool with which the native loop's model gives its final answer. */
export const FINISH_TOOL = 'finish'

/** One tool call of an episode, with what came of it. */
export interface ToolUse {
  name: string
  /** Text that is no JSON is under `raw`. */
  arguments: Record<string, unknown>
  /** Null where none is on record. */
  result: unknown
  error: string | null
  /** Of the episode record that first shows the call. */
  sequence: number
}

interface Pending {
  use: ToolUse
  id: string | undefined
}

/** Takes out the call that has this id or, failing that, the name and the arguments. Ids repeat, so the latest wins. */
function takeMatch(pending: Pending[], { use, id }: Pending): Pending | undefined {
  const args = stringifyJson(use.arguments)
  const namesakes = pending.filter((each) => each.use.name === use.name)
  const match =
    namesakes.findLast((each) => id && each.id === id) ??
    namesakes.find((each) => stringifyJson(each.use.arguments) === args)
  return match && pending.splice(pending.indexOf(match), 1)[0]
}

/** A model's call and the step that carries it out are one use. Either may be missing from the record. */
class ToolUseReader {
  readonly uses = new Set<ToolUse>()
  /** Calls of a model that have no result yet. */
  readonly unanswered: Pending[] = []
  /** Steps that no call on record asked for. A transcript that the Harness hands in later may repeat them. */
  private readonly unasked: Pending[] = []

  readResult(id: unknown, result: unknown): void {
    const index = this.unanswered.findLastIndex((each) => id && each.id === id)
    if (index >= 0) this.unanswered.splice(index, 1)[0]!.use.result = result ?? null
  }

  readCall({ messages, tool_calls, reconstructed, sequence }: ModelCallRecord): void {
    // A tool that the Harness ran itself has no step, and its result shows only in the next request.
    for (const { tool_call_id, content } of messages.toReversed()) this.readResult(tool_call_id, content)
    for (const {
      id,
      function: { name, arguments: text },
    } of tool_calls) {
      const use = { name, arguments: toArgumentsObject(text), result: null, error: null, sequence }
      if (reconstructed && takeMatch(this.unasked, { use, id })) continue
      this.uses.add(use)
      this.unanswered.push({ use, id })
    }
  }

  readStep(step: StepRecord): void {
    const { action: name, tool_call_id: id, observation: result = null, error, sequence } = step
    const own = { use: { name, arguments: step.arguments, result, error, sequence }, id }
    const asked = takeMatch(this.unanswered, own) ?? this.takeLatest(name)
    if (asked) Object.assign(asked.use, { result, error })
    else this.unasked.push(own)
    const { use } = asked ?? own
    // Words to a customer are a step, but no tool.
    if (name === '' || step.customer) this.uses.delete(use)
    else this.uses.add(use)
  }

  /** A Harness may change the arguments of the model's latest call before it takes the step. */
  private takeLatest(name: string): Pending | undefined {
    const latest = this.unanswered.at(-1)?.use.sequence
    const index = this.unanswered.findIndex(({ use }) => use.name === name && use.sequence === latest)
    return index < 0 ? undefined : this.unanswered.splice(index, 1)[0]
  }
}

/** Every tool call of an episode, once and in order, a subagent's included. Giving the final answer is none. */
export function toolUsesOf(records: readonly EpisodeRecord[], stopReason: StopReason | null): ToolUse[] {
  const reader = new ToolUseReader()
  for (const record of records) {
    if (record.kind === 'model.call') reader.readCall(record)
    else if (record.kind === 'environment.step') reader.readStep(record)
    else if (record.kind === 'message') reader.readResult(record.tool_call_id, record.content)
  }
  const finish = reader.unanswered.findLast(({ use }) => use.name === FINISH_TOOL)
  if (finish && stopReason === 'agent_finished') reader.uses.delete(finish.use)
  return [...reader.uses]
}
