import { spawnSync } from 'node:child_process'
import { userInfo } from 'node:os'

export function defaultReviewer(): string {
  return spawnSync('git', ['config', 'user.name'], { encoding: 'utf8' }).stdout?.trim() || userInfo().username
}
