import { isPlainObject, stringifyJson } from '@/lib/domain/values/json'
import type { KeyMask } from '../import/key-mask'
import { toArgumentsObject } from '../tool-arguments'

/** What was said and done is no setting: a tool's argument may be called `key` and hold none. */
const CONVERSATION =
  /^(messages?|steps|history|traj(ectory)?|conversations?|input|output|system|content|choices|payload|tools|tool_calls|tool_definitions|submission)$/

function maskField(name: string, value: unknown, mask: KeyMask): unknown {
  if (CONVERSATION.test(name)) return value
  if (Array.isArray(value)) return value.map((item) => maskField(name, item, mask))
  if (isPlainObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskField(key, item, mask)]))
  }
  if (typeof value !== 'string') return value
  // SWE-agent keeps its settings as JSON text.
  if (name === 'replay_config') {
    const masked = mask.maskSettings(toArgumentsObject(value))
    return masked === null ? value : stringifyJson(masked)
  }
  const masked = mask.maskSettings({ [name]: value })
  return isPlainObject(masked) ? masked[name] : value
}

/** The document with the keys in its settings masked, there and elsewhere. Null when it holds none. */
export function maskDocument(data: unknown, mask: KeyMask): string | null {
  const masked = stringifyJson(mask.scrub(maskField('', data, mask)), 2)
  return masked === stringifyJson(data, 2) ? null : `${masked}\n`
}
