import { z } from 'zod'
import { API_ROOT, DEFAULT_BODY_BYTES, type Route } from './route'

type Described = Record<string, unknown>

const BYTES = { '*/*': {} }

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    // A later version may add fields to a reply, so a client must not refuse unknown ones.
    override({ jsonSchema }) {
      if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties
    },
  })
  return described
}

function jsonContent(schema: z.ZodType, io: 'input' | 'output'): Described {
  return { 'application/json': { schema: jsonSchemaOf(schema, io) } }
}

function parametersOf({ path, query }: Route): Described[] {
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query, 'input') : {}
  return [
    ...Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: { type: 'string' },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
    { name: 'X-Project-Id', in: 'header', required: false, schema: { type: 'string' } },
  ]
}

function operationOf(route: Route): Described {
  const { summary, body, upload, reply, events, maxBytes = DEFAULT_BODY_BYTES } = route
  const content = body ? jsonContent(body, 'input') : upload && BYTES
  return {
    summary,
    parameters: parametersOf(route),
    requestBody: content && { description: `At most ${maxBytes} bytes.`, required: true, content },
    responses: {
      200: {
        description: 'Done.',
        content:
          typeof reply === 'string'
            ? { [reply]: { ...(events && { 'x-event-schema': jsonSchemaOf(events, 'output') }) } }
            : jsonContent(reply, 'output'),
      },
      '4XX': { $ref: '#/components/responses/refusal' },
    },
  }
}

export function describeApi(routes: Route[]): Described {
  const health = {
    summary: 'Check the server and its database',
    security: [],
    responses: { 200: { description: 'Both are up.' }, 503: { description: 'The database is not.' } },
  }
  const paths: Record<string, Described> = { '/health': { get: health } }
  for (const route of routes) (paths[route.path] ??= {})[route.method.toLowerCase()] = operationOf(route)
  return {
    openapi: '3.1.0',
    info: { title: 'Trialbook', version: '1' },
    servers: [{ url: API_ROOT }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        refusal: {
          description: 'Refused. `detail` says why.',
          content: jsonContent(z.looseObject({ detail: z.string() }), 'output'),
        },
      },
    },
  }
}
