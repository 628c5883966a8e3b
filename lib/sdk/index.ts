export { z } from 'zod'
export type { PublishedJob } from '@/lib/client/published-job'
export { Studio, type StudioOptions } from '@/lib/client/studio'
export { HostedTracker, type TrackedJob, type TrackerOptions } from '@/lib/client/tracker'
export type { EpisodeRecord, Message, ToolCall } from '@/lib/domain/trial/episode'
export { STOP_REASONS, type StopReason } from '@/lib/domain/trial/execution'
export type { Trajectory, TrajectoryEvent } from '@/lib/domain/trial/trajectory'
export type { Agent, HarnessedAgent, ModelSettings, NativeAgent, Prices } from './agent'
export type { Assert } from './assert'
export { commandHarness, type CommandHarnessOptions } from './command-harness'
export { type Conversation, conversationEnvironment, type Customer } from './conversation'
export { type Action, defineEnvironment, type Environment, type Limits, type Transition } from './environment'
export { defineEval, type Eval } from './eval'
export type {
  Harness,
  HarnessAgent,
  HarnessContext,
  HarnessEnvironment,
  HarnessResult,
  ModelReply,
  ModelRequest,
  StepResult,
  Tool,
} from './harness'
export { httpHarness, type HttpHarnessOptions } from './http-harness'
export { publishJob, type PublishOptions } from './publish-job'
export { readTasks, type TaskColumns } from './read-tasks'
export { type Job, runJob, type RunJobOptions } from './run-job'
export type { GivenTask, Task } from './task'
export { normalizeTrajectory } from './trajectory'
export type { Cost, Evaluation, Tokens, Trial } from './trial'
export type {
  Assertions,
  CheckResult,
  CodeCheck,
  Criterion,
  Evidence,
  HumanVerifier,
  Judge,
  Verifier,
} from './verifier'
export type { View } from './view'
