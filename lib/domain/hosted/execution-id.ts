import type { ExecutionKey } from '../recorder'

export function executionIdOf({ trial_id, execution_id }: ExecutionKey): string {
  return `${trial_id.replace('trl', 'exe')}_${execution_id}`
}

export function parseExecutionId(id: string): ExecutionKey | null {
  const [, hex, number] = /^exe_([0-9a-f]{24})_(\d{1,9})$/.exec(id) ?? []
  return hex ? { trial_id: `trl_${hex}`, execution_id: Number(number) } : null
}
