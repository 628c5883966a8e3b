import type { Answer, Input } from '.'

// Names for what the pages read, and for its parts. Components take these, and know nothing of the store.

export type JobList = Answer<'jobs'>
export type ListedEval = Answer<'jobsByEval'>['items'][number]
export type JobSummary = Answer<'job'>
export type JobChange = Input<'editJob'>['edit']
export type JobOverview = Answer<'jobOverview'>
export type LinkedJob = JobOverview['made_from_it'][number]
export type MainCauses = Answer<'mainCauses'>
export type CauseChanges = Answer<'causeChanges'>
export type Destinations = Answer<'destinations'>
export type LiveWorker = Answer<'workers'>[number]
export type AuditChoices = Answer<'auditChoices'>
export type AuditPreview = Answer<'previewAudit'>
export type RubricChoice = AuditChoices['rubrics'][number]

export type TabData = Answer<'jobTab'>
type Tab<Name extends TabData['tab']> = Extract<TabData, { tab: Name }>
export type BrowsedCauses = Tab<'causes'>
export type BrowsedAnnotations = Tab<'labels'>
export type Answers = Omit<Tab<'answers'>, 'tab'>
export type AnswerRow = Answers['items'][number]
export type AnswerCell = AnswerRow['cells'][number]
export type ListedTask = Tab<'pins'>['items'][number]
export type TaskRow = Tab<'tasks'>['items'][number]
export type AttemptMark = TaskRow['attempts'][number]
export type ListedTrial = Tab<'trials'>['items'][number]
export type TextMatch = NonNullable<ListedTrial['match']>
export type FilterChoices = Tab<'trials'>['choices']
export type LoggedEvent = Tab<'events'>['items'][number]

export type TrialDetail = Answer<'trial'>
export type ExecutionDetail = TrialDetail['executions'][number]
export type Neighbours = Answer<'neighbours'>
export type CallSpend = Answer<'calls'>['items'][number]
export type ArtifactPreview = Answer<'artifactPreview'>

export type JobChoices = Answer<'jobChoices'>
export type ComparedJob = Answer<'comparedJobs'>['jobs'][number]
export type OverviewWithChoices = Answer<'comparison'>
export type BenchmarkWithChoices = OverviewWithChoices['benchmarks'][number]
export type Differences = Answer<'differences'>
export type MarkedSide = Differences['items'][number]['candidate']
export type UnlikeTask = Answer<'unlikeTasks'>[number]
export type NeighbouringTasks = Answer<'neighbouringTasks'>
export type AlignedTrial = Answer<'alignedTrial'>
export type PlacedContrast = Answer<'divergence'>

export type BlindGroup = Answer<'reviewQueue'>['groups'][number]
export type JobGroup = Answer<'queueByJob'>['groups'][number]
export type OwnGrade = NonNullable<Answer<'ownGrades'>>['items'][number]
export type ClaimedReviews = Answer<'claimReviews'>
export type Grading = NonNullable<ClaimedReviews['current']>

export type ProjectSettings = NonNullable<Answer<'settings'>>
export type Member = ProjectSettings['members'][number]
export type Invitation = ProjectSettings['invitations'][number]
export type InvitationRequest = Input<'invite'>
export type Token = ProjectSettings['tokens'][number]

export type Session = NonNullable<Answer<'session'>>

// An upload is streamed to a route of its own, so no declaration has its answer.
export type { ImportReport } from '@/lib/store/import/import-runs'
