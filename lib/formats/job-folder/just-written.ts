import type { ExecutionKey, FinishExecutionStep, Step } from '@/lib/domain/recorder'

/** A reader that falls further behind than this reads the files. */
const MAX_KEPT_BYTES = 20_000_000

/** The steps that reading a finished execution's files gives. */
export interface WrittenExecution {
  contents: Step[]
  finish: FinishExecutionStep
  /** About how much memory they take. */
  bytes: number
}

interface Kept {
  /** Not a Map, whose old tables would keep each one until a full garbage collection. */
  executions: Record<string, WrittenExecution>
  bytes: number
}

/** By Job folder. */
const keptOfFolders = new Map<string, Kept>()

function nameOf({ trial_id, execution_id }: ExecutionKey): string {
  return `${trial_id}/${execution_id}`
}

/** While `read` follows a folder that this process writes, it is spared opening and parsing what was just written. */
export async function keepingWritten(directory: string, read: () => Promise<void>): Promise<void> {
  keptOfFolders.set(directory, { executions: Object.create(null), bytes: 0 })
  await read().finally(() => keptOfFolders.delete(directory))
}

export function keepWritten(directory: string, execution: WrittenExecution): void {
  const kept = keptOfFolders.get(directory)
  if (!kept || kept.bytes + execution.bytes > MAX_KEPT_BYTES) return
  kept.executions[nameOf(execution.finish)] = execution
  kept.bytes += execution.bytes
}

export function takeWritten(directory: string, key: ExecutionKey): WrittenExecution | undefined {
  const kept = keptOfFolders.get(directory)
  const execution = kept?.executions[nameOf(key)]
  if (!kept || !execution) return undefined
  delete kept.executions[nameOf(key)]
  kept.bytes -= execution.bytes
  return execution
}
