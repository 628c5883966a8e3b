import type { Agent, Matrix, MatrixModel } from '@/lib/contracts/agent'
import { isPlainObject } from '@/lib/values/json'
import { nameOfModel } from '../models/model'
import type { PathStep } from '../pins/locate'

/** A property, so that it survives a spread. */
const ORIGIN = Symbol.for('trialbook.matrix')

const FOR_ANY_MODEL = ['instructions', 'temperature', 'maxOutputTokens', 'reasoning', 'timeoutSeconds']

/** Those that can be code. */
export type AgentPart = 'prompt' | 'harness' | 'model'

interface MatrixOrigin {
  matrix: Matrix
  promptName: string
  /** Where its code is, within the argument of `matrix`. */
  paths: Record<AgentPart, PathStep[]>
}

export function matrixOriginOf(agent: Agent | undefined): MatrixOrigin | undefined {
  return (agent as { [ORIGIN]?: MatrixOrigin } | undefined)?.[ORIGIN]
}

function settingsOf(entry: Matrix['models'][number]): MatrixModel {
  return (isPlainObject(entry) && !('doGenerate' in entry) ? entry : { model: entry }) as MatrixModel
}

/** A model's provider is left out of its name, unless that alone tells two apart. */
function namesOf(models: readonly MatrixModel[]): string[] {
  const full = models.map(({ model }) => (model ? nameOfModel(model) : ''))
  const short = full.map((name) => name.slice(name.lastIndexOf('/') + 1))
  return short.map(
    (name, index) =>
      models[index]!.name ?? (short.indexOf(name) === short.lastIndexOf(name) ? name : full[index]!),
  )
}

export function agentsOfMatrix(matrix: Matrix): Agent[] {
  const { prompts, models: entries, ...common } = matrix
  const models = entries.map(settingsOf)
  const names = namesOf(models)
  return Object.entries(prompts).flatMap(([promptName, prompt]) =>
    models.map((settings, index) => {
      const model = ['models', { index, of: models.length }]
      const harness = settings.harness ? [...model, 'harness'] : ['harness']
      const origin: MatrixOrigin = {
        matrix,
        promptName,
        paths: { prompt: ['prompts', promptName], harness, model },
      }
      return {
        ...common,
        ...settings,
        name: `${promptName}/${names[index]}`,
        prompt,
        [ORIGIN]: origin,
      } as Agent
    }),
  )
}

/** The Agents of `--model`. A matrix keeps its prompts, and those of its settings that belong to no one model. */
export function agentsOnModels(agents: readonly Agent[], models: readonly string[]): Agent[] {
  const matrices = agents.flatMap((agent) => {
    const origin = matrixOriginOf(agent)
    if (!origin || !agent.prompt) return []
    const shared = Object.entries(origin.matrix).filter(([name]) => FOR_ANY_MODEL.includes(name))
    const prompts = { [origin.promptName]: agent.prompt }
    return [[origin.promptName, { ...Object.fromEntries(shared), prompts, models }] as const]
  })
  if (matrices.length === 0) return models.map((model) => ({ name: model, model }))
  return [...new Map(matrices).values()].flatMap(agentsOfMatrix)
}
