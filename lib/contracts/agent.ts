import type { Harness, ReasoningLevel } from './harness'

/** US dollars per million tokens. */
export interface Prices {
  input: number
  output: number
  /** The price of `input` by default. */
  cachedInput?: number
  /** For input that is written to a cache. The price of `input` by default. */
  cacheWrite?: number
}

/** A language model of AI SDK 5, 6 or 7, such as `bedrock('…')`. It brings its own address and key. */
export interface AiSdkModel {
  readonly specificationVersion: 'v2' | 'v3' | 'v4'
  readonly provider: string
  readonly modelId: string
  doGenerate(options: never): PromiseLike<unknown>
}

export interface ModelSettings<Shared = unknown> {
  /**
   * `openai/NAME`, `anthropic/NAME`, `google/NAME`, `azure/DEPLOYMENT` or `openrouter/NAME`. Any compatible server
   * is `openai/NAME` with its address.
   */
  model: string | AiSdkModel
  /** For `openai/…` and `azure/…`. Responses by default at the provider's own address, and chat at any other. */
  api?: 'responses' | 'chat'
  /** A base URL in place of the provider's. A function gets what the eval's `setup` returned. */
  endpoint?: string | ((shared: Shared) => string)
  /** The environment variable that holds the key. An `endpoint` of your own is sent no key without it. */
  keyVariable?: string
  /** For estimates of cost, in place of the built-in price list. */
  prices?: Prices
  temperature?: number
  maxOutputTokens?: number
  /** How hard the model thinks, alike for every provider. Left to the provider by default. */
  reasoning?: ReasoningLevel
  /** More fields for every request, in the provider's own words, such as `service_tier`. */
  extraBody?: Record<string, unknown>
  /**
   * How long one call may take. An Agent's has all its remaining time by default, and a slower one ends the episode.
   * A judge's or a customer's has 300, and is then tried again.
   */
  timeoutSeconds?: number
}

/**
 * Makes what an Agent is given from the Task's input or, with an Environment, from the first observation.
 * In a template, `{{input}}` is the whole of it and `{{city}}` is a field. A function may also return chat messages.
 */
export type Prompt<Input = unknown> = string | { shape(input: Input): unknown }['shape']

interface AgentIdentity<Observation> {
  name: string
  version?: string
  /** Added to the system message, after the Environment's and the eval's instructions. */
  instructions?: string
  prompt?: Prompt<Observation>
  /** The model and its prices are made up, and are labelled so wherever they show. */
  simulated?: boolean
}

/** A model in Trialbook's own tool-calling loop. */
export interface NativeAgent<Shared = unknown, Observation = unknown>
  extends AgentIdentity<Observation>, ModelSettings<Shared> {
  harness?: undefined
  modelFree?: undefined
}

/** Your own code, with or without a model. */
export interface HarnessedAgent<Observation = unknown, Shared = unknown>
  extends AgentIdentity<Observation>, Partial<ModelSettings<Shared>> {
  harness: Harness<Observation>
  /** It calls no model at all, so it costs 0. Otherwise the cost of calls that we did not see is unknown. */
  modelFree?: boolean
}

export type Agent<Observation = unknown, Shared = unknown> =
  NativeAgent<Shared, Observation> | HarnessedAgent<Observation, Shared>

/** A model with settings of its own. Its `name` takes the model's place in the Agent's. */
export type MatrixModel<Observation = unknown, Shared = unknown> = Partial<
  Omit<HarnessedAgent<Observation, Shared>, 'prompt'>
>

/** Prompts by models. Any other setting holds for all of the Agents, unless a model has its own. */
export interface Matrix<Observation = unknown, Shared = unknown> extends Omit<
  MatrixModel<Observation, Shared>,
  'name' | 'model'
> {
  /** By name. */
  prompts: Record<string, Prompt<Observation>>
  models: readonly (ModelSettings['model'] | MatrixModel<Observation, Shared>)[]
}

declare const INPUT: unique symbol

/** A list of Agents. No list has the property: it tells `matrix` the type of the Tasks' input. */
export type Agents<Input, Observation, Shared> = readonly Agent<Observation, Shared>[] & {
  readonly [INPUT]?: Input
}
