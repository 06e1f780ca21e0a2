/** Whether one role's grants allow a node: one must cover it, and none deny it with a leading "-". */
export function isAllowedBy(grants: readonly string[], node: string): boolean {
  const denied = grants.some((grant) => grant.startsWith("-") && covers(grant.slice(1), node));
  return !denied && grants.some((grant) => covers(grant, node));
}

function covers(grant: string, node: string): boolean {
  return grant.endsWith("*") ? node.startsWith(grant.slice(0, -1)) : grant === node;
}
