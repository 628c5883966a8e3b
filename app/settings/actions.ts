'use server'

import { act, type ActionResult } from '@/app/_lib/act'
import { personOf } from '@/app/_lib/authorize'
import type { Role } from '@/lib/domain/team/access'
import type { Store } from '@/lib/store/store'
import { createInvitation, type InvitationRequest, revokeInvitation } from '@/lib/store/team/invitations'
import { changeRole, type Member, removeMember } from '@/lib/store/team/members'
import { createProject, renameProject } from '@/lib/store/team/projects'
import { createToken, revokeToken } from '@/lib/store/team/tokens'

type Result<Value> = Promise<ActionResult<Value>>

/** Each action names its project, since another tab may have moved the browser to a different one. */
function manage<Value>(
  projectId: string,
  least: Role,
  operation: (store: Store, self: Member) => Promise<Value>,
): Result<Value> {
  return act((store, access) => operation(store, { ...personOf(access), role: access.project.role }), least, {
    required: projectId,
  })
}

export async function createProjectAction(projectId: string, name: string): Result<string> {
  return manage(projectId, 'owner', (store, self) => createProject(store, self.id, { name }))
}

export async function renameProjectAction(projectId: string, name: string): Result<void> {
  return manage(projectId, 'owner', (store) => renameProject(store, { name }))
}

export async function inviteAction(projectId: string, request: InvitationRequest): Result<string> {
  return manage(projectId, 'owner', (store, self) => createInvitation(store, self.id, request))
}

export async function revokeInvitationAction(projectId: string, id: string): Result<void> {
  return manage(projectId, 'owner', (store) => revokeInvitation(store, id))
}

export async function changeRoleAction(projectId: string, userId: string, role: Role): Result<void> {
  return manage(projectId, 'owner', (store) => changeRole(store, userId, role))
}

export async function removeMemberAction(projectId: string, userId: string): Result<void> {
  return manage(projectId, 'owner', (store) => removeMember(store, userId))
}

export async function createTokenAction(projectId: string, name: string): Result<string> {
  return manage(projectId, 'member', (store, self) => createToken(store, self.id, { name }))
}

export async function revokeTokenAction(projectId: string, id: string): Result<void> {
  return manage(projectId, 'member', (store, self) => revokeToken(store, self, id))
}
