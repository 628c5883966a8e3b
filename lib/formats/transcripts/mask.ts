import { isPlainObject, stringifyJson } from '@/lib/values/json'
import { type KeyMask, mapItems } from '../import/key-mask'
import { toArgumentsObject } from '@/lib/domain/trial/tool-arguments'

/** Messages and actions are not searched for settings: a tool's argument named `key` need not be a secret. */
const CONVERSATION =
  /^(messages?|steps|history|traj(ectory)?|conversations?|input|output|system|content|parts|choices|payload|tools|tool_calls|tool_definitions|submission)$/

function maskField(name: string, value: unknown, mask: KeyMask): unknown {
  if (CONVERSATION.test(name)) return value
  if (typeof value !== 'string') return mapItems(value, (item, key = name) => maskField(key, item, mask))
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
  const masked = mask.scrub(maskField('', data, mask))
  return masked === data ? null : `${stringifyJson(masked, 2)}\n`
}
