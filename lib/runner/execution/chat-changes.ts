import type { Message } from '@/lib/domain/trial/episode'
import { fieldsOf, objectsIn, stringifyJson } from '@/lib/values/json'
import type { Fields } from '@/lib/wire/protocol'
import { MAX_REPLY_BYTES } from '../models/exchange'
import { type HttpResponse, readWhole } from '../models/http'
import { withRepairedCalls } from '../models/repair-calls'
import type { ClientCall } from './forwarded-calls'

/** A chat stream tells its usage only when asked, and a chat server may refuse its own model's malformed call. */
export function chatChanges({ request, body }: ClientCall): { messages: Message[]; fields: Fields } {
  const messages = withRepairedCalls(request)
  const fields: Fields = {}
  const isRepaired = (index: number): boolean => messages[index] !== request.messages[index]
  if (messages.some((_, index) => isRepaired(index)))
    fields.messages = objectsIn(body.messages).map((sent, index) =>
      isRepaired(index) ? messages[index] : sent,
    )
  if (request.wantsStream && fieldsOf(body.stream_options).include_usage !== true)
    fields.stream_options = { ...fieldsOf(body.stream_options), include_usage: true }
  return { messages, fields }
}

/** Mistral and Databricks refuse `stream_options`. A call that works as the client wrote it must not fail by our addition. */
export async function sendChanged(
  call: ClientCall,
  fields: Fields,
  options: Parameters<ClientCall['send']>[1],
): Promise<HttpResponse> {
  const changed = Object.keys(fields).length > 0 ? stringifyJson({ ...call.body, ...fields }) : null
  const response = await call.send(changed, options)
  const { stream_options, ...others } = fields
  if (!stream_options || ![400, 422].includes(response.status)) return response
  const refusal = await readWhole(response, MAX_REPLY_BYTES)
  if (/stream_options|include_usage/.test(refusal.body)) return sendChanged(call, others, options)
  return { ...refusal, body: [Buffer.from(refusal.body)] }
}
