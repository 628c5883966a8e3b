import type { Trajectory, TrajectoryEvent } from '@/lib/domain/trial/trajectory'
import { formatCount, formatDollars, formatDuration, oneLine } from '@/lib/values/format'
import { isPlainObject, toText } from '@/lib/values/json'
import { formatTable } from '../output'

const DETAIL_WIDTH = 100

function wordsOf({ content, error }: { content: unknown; error?: string | null }): string {
  const parts: unknown[] = Array.isArray(content) ? content : [content]
  const words = parts.map((part) =>
    toText(isPlainObject(part) && part.type ? (part.text ?? part.artifact ?? part) : part),
  )
  return [error && `Error: ${error}`, ...words].filter(Boolean).join(' ')
}

function describe({ kind, payload }: TrajectoryEvent): string {
  switch (kind) {
    case 'message':
      // The error is the provider's, and no words of the assistant.
      if (payload.error) return `The model call failed: ${payload.error} ${toText(payload.content)}`
      return `${payload.role}: ${wordsOf(payload)}`
    case 'reasoning':
      return payload.reasoning
    case 'action':
      return `${payload.name} ${payload.arguments}`
    case 'tool_result':
    case 'observation':
      return wordsOf(payload)
    case 'reward':
      return String(payload.reward)
    case 'cost': {
      const tokens = `${formatCount(payload.input_tokens)} tokens in, ${formatCount(payload.output_tokens)} out`
      return payload.cost_usd === null ? tokens : `${tokens}, ${formatDollars(payload.cost_usd)}`
    }
    case 'timing':
      return formatDuration(payload.duration_ms)
  }
}

export function formatTrajectory({ events }: Trajectory): string {
  if (events.length === 0) return 'This Trial has no recorded steps.'
  const rows = events.map((event) => [
    String(event.record),
    String(event.turn ?? ''),
    event.parent === null ? event.kind : `↳ ${event.kind}`,
    oneLine(describe(event), DETAIL_WIDTH),
  ])
  return `${formatTable(['Record', 'Turn', 'Kind', 'What'], rows)}\n\nLong text is shortened. Add --json for all of it.`
}
